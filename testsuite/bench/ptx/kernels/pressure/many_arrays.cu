// One size_t index into many arrays. A pointer of its own for each would take two registers.
// LAUNCH: --grid 2 --block 64 500 FLOATS FLOATS FLOATS FLOATS FLOATS FLOATS FLOATS FLOATS FLOATS
extern "C" __global__ void many_arrays(int count, const float *force_x, const float *force_y,
                                       const float *force_z, float *speed_x, float *speed_y,
                                       float *speed_z, float *x, float *y, float *z)
{
    const float step = 0.125f;
    for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x) {
        speed_x[i] += step * force_x[i];
        speed_y[i] += step * force_y[i];
        speed_z[i] += step * force_z[i];
        x[i] += step * speed_x[i];
        y[i] += step * speed_y[i];
        z[i] += step * speed_z[i];
    }
}
