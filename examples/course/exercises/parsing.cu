// Without touching the kernel, make it store -3 when FIRST is defined, and 7 when it is not.
#ifdef FIRST
// One declaration of `t` goes here,
#else
// and another here.
#endif

extern "C" __global__ void kernel(int *out)
{
    *out = (t) - 3;
}
