// Tiles with a bounds check on each load, in a loop, so that their indexes have many terms.
// LAUNCH: --grid 2,2 --block 8,8 61 59 3 FLOATS f32[256]
extern "C" __global__ void guarded_layers(int width, int height, int layers, const float *image,
                                          float *pooled)
{
    int column = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y * blockDim.y + threadIdx.y;
    float peak = 0;
    for (int layer = 0; layer < layers; layer++) {
        float tile[6][6];
#pragma unroll
        for (int j = 0; j < 6; j++) {
#pragma unroll
            for (int i = 0; i < 6; i++) {
                int x = 4 * column + i, y = 4 * row + j;
                tile[j][i] = x < width && y < height ? image[(layer * height + y) * width + x] : 0;
            }
        }
        for (int j = 1; j < 5; j++) {
            for (int i = 1; i < 5; i++)
                peak = fmaxf(peak, tile[j - 1][i - 1] * tile[j + 1][i + 1] - tile[j][i]);
        }
    }
    pooled[row * gridDim.x * blockDim.x + column] = peak;
}
