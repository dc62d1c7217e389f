// Sobel's operator on colour pixels, with bounds tests inside the loops.
// LAUNCH: --grid 4,4 --block 16,16 64 64 BYTES u8[16384]
__device__ int brightness(uchar4 pixel)
{
    return (77 * pixel.x + 150 * pixel.y + 29 * pixel.z) >> 8;
}

extern "C" __global__ void edges(int width, int height, const uchar4 *in, uchar4 *out)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    int kernel[3][3] = {{-1, 0, 1}, {-2, 0, 2}, {-1, 0, 1}}, gx = 0, gy = 0;
    for (int j = -1; j <= 1; j++) {
        for (int i = -1; i <= 1; i++) {
            if (x + i >= 0 && x + i < width && y + j >= 0 && y + j < height) {
                int value = brightness(in[(y + j) * width + x + i]);
                gx += kernel[j + 1][i + 1] * value;
                gy += kernel[i + 1][j + 1] * value;
            }
        }
    }
    unsigned char strength = min(abs(gx) + abs(gy), 255);
    out[y * width + x] = make_uchar4(strength, strength, strength, 255);
}
