// A step of a D2Q9 lattice Boltzmann flow, with tables and a local array.
// LAUNCH: --grid 2,2 --block 16,16 32 32 1.2 FLOATS f32[9216]
extern "C" __global__ void lattice(int nx, int ny, float omega, const float *in, float *out)
{
    const int cx[9] = {0, 1, 0, -1, 0, 1, -1, -1, 1}, cy[9] = {0, 0, 1, 0, -1, 1, 1, -1, -1};
    const float weight[9] = {4.f / 9,  1.f / 9,  1.f / 9,  1.f / 9, 1.f / 9,
                             1.f / 36, 1.f / 36, 1.f / 36, 1.f / 36};
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    float f[9], density = 0, ux = 0, uy = 0;
    for (int i = 0; i < 9; i++) {
        f[i] = 2 + in[(i * ny + (y - cy[i] + ny) % ny) * nx + (x - cx[i] + nx) % nx];
        density += f[i];
        ux += cx[i] * f[i];
        uy += cy[i] * f[i];
    }
    ux /= density;
    uy /= density;
    for (int i = 0; i < 9; i++) {
        float along = 3 * (cx[i] * ux + cy[i] * uy);
        float balance =
            weight[i] * density * (1 + along + 0.5f * along * along - 1.5f * (ux * ux + uy * uy));
        out[(i * ny + y) * nx + x] = f[i] + omega * (balance - f[i]);
    }
}
