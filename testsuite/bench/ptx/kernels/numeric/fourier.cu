// A radix-2 transform of 256 points in shared memory.
// LAUNCH: --grid 8 --block 128 FLOATS
__device__ float2 times(float2 a, float2 b)
{
    return make_float2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

extern "C" __global__ void fourier(float2 *data)
{
    __shared__ float2 points[256];
    int t = threadIdx.x;
    data += blockIdx.x * 256;
    points[__brev(t) >> 24] = data[t];
    points[__brev(t + 128) >> 24] = data[t + 128];
    for (int half = 1; half < 256; half *= 2) {
        __syncthreads();
        int k = t % half, first = t / half * 2 * half + k;
        float angle = -3.14159265f * k / half;
        float2 a = points[first],
               b = times(points[first + half], make_float2(cosf(angle), sinf(angle)));
        points[first] = make_float2(a.x + b.x, a.y + b.y);
        points[first + half] = make_float2(a.x - b.x, a.y - b.y);
    }
    __syncthreads();
    data[t] = points[t];
    data[t + 128] = points[t + 128];
}
