// C's designators, which g++ mostly refuses, so the host side must never see them.
// RUN: check_language %s
#include <cstdio>

struct Point {
    int x, y;
};
__device__ int sparse[6] = {[4] = 7, 8, [1] = 2};
__constant__ Point corners[2] = {[1] = {.y = 4, .x = 3}}, origin = {.y = 1};
__device__ int rows[][3] = {{1, [2] = 6}, {[1] = 7}};
static_assert(sizeof rows == 6 * sizeof(int), "");
__managed__ bool is_right;

__global__ void kernel()
{
    Point local[] = {[2].y = 5, [0] = {1, 2}};
    is_right = sparse[0] == 0 && sparse[1] == 2 && sparse[5] == 8 && corners[1].x == 3 &&
               origin.y == 1 && sizeof local == 3 * sizeof(Point) && local[2].y == 5 &&
               local[1].x == 0 && rows[0][2] == 6 && rows[1][1] == 7;
}

int main()
{
    kernel<<<1, 1>>>();
    puts(cudaDeviceSynchronize() == cudaSuccess && is_right ? "PASS" : "FAIL");
}
