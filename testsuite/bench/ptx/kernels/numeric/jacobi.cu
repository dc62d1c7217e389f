// A seven-point stencil in double precision, marching along z.
// LAUNCH: --grid 2,2 --block 16,16 32 32 16 DOUBLES f64[16384]
#define AT(x, y, z) (((z)*ny + (y)) * nx + (x))

extern "C" __global__ void jacobi(int nx, int ny, int nz, const double *in, double *out)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < 1 || y < 1 || x >= nx - 1 || y >= ny - 1)
        return;
    for (int z = 1; z < nz - 1; z++) {
        out[AT(x, y, z)] = (in[AT(x - 1, y, z)] + in[AT(x + 1, y, z)] + in[AT(x, y - 1, z)] +
                            in[AT(x, y + 1, z)] + in[AT(x, y, z - 1)] + in[AT(x, y, z + 1)]) /
                               6 -
                           0.1 * in[AT(x, y, z)];
    }
}
