// Does nothing, to show what a launch costs.

__kernel void empty(int unused)
{
}
