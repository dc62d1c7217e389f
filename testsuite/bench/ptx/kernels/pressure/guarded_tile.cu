// A tile whose loads each have a bounds check, so that none dominates its neighbours.
// LAUNCH: --grid 2,2 --block 8,8 61 59 FLOATS f32[256]
extern "C" __global__ void guarded_tile(int width, int height, const float *image, float *pooled)
{
    int column = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y * blockDim.y + threadIdx.y;
    float tile[6][6];
#pragma unroll
    for (int j = 0; j < 6; j++) {
#pragma unroll
        for (int i = 0; i < 6; i++) {
            int x = 4 * column + i - 1, y = 4 * row + j - 1;
            tile[j][i] = x >= 0 && x < width && y >= 0 && y < height ? image[y * width + x] : 0;
        }
    }
    float peak = 0;
    for (int j = 1; j < 5; j++) {
        for (int i = 1; i < 5; i++)
            peak = fmaxf(peak, tile[j - 1][i - 1] * tile[j + 1][i + 1] - tile[j][i]);
    }
    pooled[row * gridDim.x * blockDim.x + column] = peak;
}
