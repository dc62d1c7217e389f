// One warp should add up the first `count` values, where `count` is at most 32.
extern "C" __global__ void sum(int *total, const int *values, int count)
{
    if (threadIdx.x < count) {
        int value = values[threadIdx.x];
        for (int distance = 16; distance > 0; distance /= 2)
            value += __shfl_down_sync(0xffffffff, value, distance);
        if (threadIdx.x == 0)
            *total = value;
    }
}
