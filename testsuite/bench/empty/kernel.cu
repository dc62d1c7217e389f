// Does nothing, to show what a launch costs.

extern "C" __global__ void empty(int unused)
{
}
