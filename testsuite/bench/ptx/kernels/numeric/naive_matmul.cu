// The first matrix product of every course, summing in memory.
// LAUNCH: --grid 4,4 --block 16,16 64 FLOATS FLOATS f32[4096]
extern "C" __global__ void naive_matmul(int n, const float *a, const float *b, float *c)
{
    int row = blockIdx.y * blockDim.y + threadIdx.y, col = blockIdx.x * blockDim.x + threadIdx.x;
    if (row < n && col < n) {
        c[row * n + col] = 0;
        for (int k = 0; k < n; k++)
            c[row * n + col] += a[row * n + k] * b[k * n + col];
    }
}
