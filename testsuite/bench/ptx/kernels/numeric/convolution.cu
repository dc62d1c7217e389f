// A square filter of any radius, with clamping at the border.
// LAUNCH: --grid 4,4 --block 16,16 64 64 2 FLOATS FLOATS f32[4096]
extern "C" __global__ void convolution(int width, int height, int radius,
                                       const float *__restrict__ in,
                                       const float *__restrict__ filter, float *__restrict__ out)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height)
        return;
    float sum = 0;
    for (int dy = -radius; dy <= radius; dy++) {
        for (int dx = -radius; dx <= radius; dx++) {
            int column = min(max(x + dx, 0), width - 1), row = min(max(y + dy, 0), height - 1);
            sum +=
                in[row * width + column] * filter[(dy + radius) * (2 * radius + 1) + dx + radius];
        }
    }
    out[y * width + x] = sum;
}
