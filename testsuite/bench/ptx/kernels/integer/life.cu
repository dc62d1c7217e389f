// The game of life on a torus of bytes.
// LAUNCH: --grid 4,4 --block 16,16 64 64 BYTES u8[4096]
extern "C" __global__ void life(int width, int height, const unsigned char *in, unsigned char *out)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    int neighbours = 0;
    for (int dy = -1; dy <= 1; dy++) {
        for (int dx = -1; dx <= 1; dx++) {
            if (dx == 0 && dy == 0)
                continue;
            neighbours += in[(y + dy + height) % height * width + (x + dx + width) % width] > 127;
        }
    }
    bool alive = in[y * width + x] > 127;
    out[y * width + x] = neighbours == 3 || (alive && neighbours == 2) ? 255 : 0;
}
