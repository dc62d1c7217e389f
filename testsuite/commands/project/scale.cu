// Nothing on the host refers to this file, so only device code can pull it out of an archive.
__device__ int factor = 3;
static __device__ int calls;

__device__ int scale(int x)
{
    calls++;
    return factor * x;
}
