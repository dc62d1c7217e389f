// Initialised __constant__ and __device__ variables, symbol copies, and a 3-D grid of 3-D blocks.
#include <stdio.h>

#define NX 10
#define NY 6
#define NZ 8

struct Axis {
    char name;
    int weight;
};

__constant__ struct Axis axes[3] = {{'x', 1}, {'y', 100}, {'z', 10000}};
__constant__ short offsets[2][3] = {{-1, -2, -3}, {4}}; /* the rest is zero */
__device__ int bias = 17;
__device__ signed char pattern[5] = {3, -1, 4, -1, 5};
__device__ signed char *pattern_tail = &pattern[2];
__device__ int volume[NZ][NY][NX];
__device__ unsigned shape;

__global__ void fill(void)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    int z = blockIdx.z * blockDim.z + threadIdx.z;
    int position[3] = {x, y, z};
    int value = bias + offsets[z % 2][x % 3] + pattern_tail[y % 3] + axes[x % 3].name;
    for (int k = 0; k < 3; k++)
        value += axes[k].weight * position[k];
    volume[z][y][x] = value;
    if (x == NX - 1 && y == NY - 1 && z == NZ - 1)
        shape = gridDim.x * 100 + gridDim.y * 10 + gridDim.z;
}

static int run_and_check(int want_bias, const short want_offsets[2][3])
{
    static int got[NZ][NY][NX];
    const int tail[3] = {4, -1, 5};
    unsigned got_shape = 0;
    void *address = NULL;
    cudaGetSymbolAddress(&address, volume);
    cudaMemset(address, 0xa5, sizeof got);
    fill<<<dim3(2, 3, 4), dim3(5, 2, 2)>>>();
    cudaMemcpyFromSymbol(got, volume, sizeof got);
    cudaMemcpyFromSymbol(&got_shape, shape, sizeof got_shape);
    for (int i = 0; i < NX * NY * NZ; i++) {
        int x = i % NX, y = i / NX % NY, z = i / (NX * NY);
        int want = want_bias + want_offsets[z % 2][x % 3] + tail[y % 3] + "xyz"[x % 3];
        want += x + 100 * y + 10000 * z;
        if (got[z][y][x] != want || got_shape != 234) {
            printf("(%d,%d,%d): got %d, want %d, grid %u\n", x, y, z, got[z][y][x], want,
                   got_shape);
            return 0;
        }
    }
    return 1;
}

int main(void)
{
    const short initial[2][3] = {{-1, -2, -3}, {4, 0, 0}};
    if (!run_and_check(17, initial))
        return 1;

    const short updated[2][3] = {{-1, -2, -3}, {-300, 20, 900}};
    int new_bias = -5000;
    cudaMemcpyToSymbol(bias, &new_bias, sizeof new_bias);
    cudaMemcpyToSymbol(offsets, updated[1], sizeof updated[1], sizeof updated[0]);
    if (!run_and_check(new_bias, updated))
        return 1;
    printf("PASS\n");
    return 0;
}
