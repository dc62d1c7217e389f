// A wide stencil of doubles. Later loops use its index expressions again, and keeping them all
// until then costs more than computing them twice.
// LAUNCH: --grid 2,2 --block 4,4 16 256 3 DOUBLES DOUBLES f64[12288]
__device__ double cross(const double *field, int at, int pitch, int plane)
{
    double sum = 0;
#pragma unroll
    for (int d = 1; d <= 4; d++) {
        sum += (field[at + d] - field[at - d] + field[at + d * pitch] - field[at - d * pitch] +
                field[at + d * plane] - field[at - d * plane]) *
               (1.0 / (d * d));
    }
    return sum;
}

extern "C" __global__ void wide_stencil(int pitch, int plane, int fields, const double *density,
                                        const double *speeds, double *out)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x + 4,
        y = blockIdx.y * blockDim.y + threadIdx.y + 4;
    int at = 4 * plane + y * pitch + x, volume = 9 * plane;
    double slope = cross(density, at, pitch, plane), flux = 0;
    for (int field = 0; field < fields; field++)
        flux += slope * cross(speeds + field * volume, at, pitch, plane);
    for (int field = 0; field < fields; field++)
        out[field * volume + at] = flux - cross(density + field * volume, at, pitch, plane);
}
