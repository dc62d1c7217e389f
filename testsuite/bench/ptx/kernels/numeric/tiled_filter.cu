// A 5 by 5 filter over a shared tile with a halo.
// LAUNCH: --grid 4,4 --block 16,16 64 64 FLOATS f32[4096]
#define TILE 16
#define HALO 2
__constant__ float weights[25] = {1,  4, 6, 4,  1,  4,  16, 24, 16, 4, 6, 24, 36,
                                  24, 6, 4, 16, 24, 16, 4,  1,  4,  6, 4, 1};

extern "C" __global__ void tiled_filter(int width, int height, const float *in, float *out)
{
    __shared__ float tile[TILE + 2 * HALO][TILE + 2 * HALO];
    int left = blockIdx.x * TILE - HALO, top = blockIdx.y * TILE - HALO;
    for (int i = threadIdx.y * TILE + threadIdx.x; i < (TILE + 2 * HALO) * (TILE + 2 * HALO);
         i += TILE * TILE) {
        int row = i / (TILE + 2 * HALO), column = i % (TILE + 2 * HALO);
        int x = left + column, y = top + row;
        tile[row][column] = x >= 0 && x < width && y >= 0 && y < height ? in[y * width + x] : 0.0f;
    }
    __syncthreads();
    float sum = 0;
    for (int j = 0; j < 5; j++) {
        for (int i = 0; i < 5; i++)
            sum += weights[j * 5 + i] * tile[threadIdx.y + j][threadIdx.x + i];
    }
    out[(top + HALO + threadIdx.y) * width + left + HALO + threadIdx.x] = sum / 256;
}
