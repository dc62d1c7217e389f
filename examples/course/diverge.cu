extern "C" __global__ void lanes(unsigned *before, unsigned *inside, unsigned *after)
{
    before[threadIdx.x] = __activemask();
    if (threadIdx.x % 2)
        inside[threadIdx.x] = __activemask();
    __syncwarp(0xf);
    after[threadIdx.x] = __activemask();
}
