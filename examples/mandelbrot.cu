// Draws the Mandelbrot set in characters, with one thread for each.
//
//     ptxcc -run mandelbrot.cu
#include <stdio.h>

const int WIDTH = 78, HEIGHT = 23, LIMIT = 200;

__device__ int steps_to_escape(float real, float imaginary)
{
    float x = 0, y = 0;
    int steps = 0;
    for (; steps < LIMIT && x * x + y * y < 4; steps++) {
        float next_x = x * x - y * y + real;
        y = 2 * x * y + imaginary;
        x = next_x;
    }
    return steps;
}

__global__ void draw(char *picture)
{
    int column = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (column >= WIDTH || row >= HEIGHT)
        return;
    int steps = steps_to_escape(2.8f * column / WIDTH - 2.1f, 2.3f * (row - HEIGHT / 2) / HEIGHT);
    picture[row * WIDTH + column] = steps == LIMIT ? '#' : "  .,:;=+*%"[min(steps / 2, 9)];
}

int main()
{
    char *picture;
    cudaMallocManaged(&picture, WIDTH * HEIGHT);
    dim3 block(16, 8);
    dim3 grid((WIDTH + block.x - 1) / block.x, (HEIGHT + block.y - 1) / block.y);
    draw<<<grid, block>>>(picture);
    cudaDeviceSynchronize();
    cudaError_t status = cudaGetLastError();
    if (status != cudaSuccess) {
        fprintf(stderr, "CUDA error: %s\n", cudaGetErrorString(status));
        return 1;
    }

    for (int row = 0; row < HEIGHT; row++)
        printf("%.*s\n", WIDTH, picture + row * WIDTH);
    cudaDeviceProp device;
    cudaGetDeviceProperties(&device, 0);
    printf("Drawn by %u threads on: %s\n", grid.x * grid.y * block.x * block.y, device.name);
    cudaFree(picture);
    return 0;
}
