#ifdef AS_TYPE
typedef int a;
#else
__device__ int a, b;
#endif

__global__ void kernel()
{
    a * b;
}
