// A bitonic sort of each block's 256 keys.
// LAUNCH: --grid 4 --block 256 INTS
extern "C" __global__ void bitonic(int *keys)
{
    __shared__ int sorted[256];
    unsigned t = threadIdx.x;
    sorted[t] = keys[blockIdx.x * 256 + t];
    __syncthreads();
    for (unsigned size = 2; size <= 256; size *= 2) {
        for (unsigned stride = size / 2; stride > 0; stride /= 2) {
            unsigned partner = t ^ stride;
            if (partner > t && (sorted[t] > sorted[partner]) == ((t & size) == 0)) {
                int kept = sorted[t];
                sorted[t] = sorted[partner];
                sorted[partner] = kept;
            }
            __syncthreads();
        }
    }
    keys[blockIdx.x * 256 + t] = sorted[t];
}
