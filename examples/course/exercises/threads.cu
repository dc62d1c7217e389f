// The launch is still 16 blocks of 512 threads, but `count` may be any number.
extern "C" __global__ void double_all(int *data, int count)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    data[i] *= 2;
}
