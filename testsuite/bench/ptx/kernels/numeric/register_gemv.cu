// Four rows of a matrix times a vector for each thread, with unsigned indices.
// LAUNCH: --grid 1 --block 32 100 FLOATS FLOATS f32[128]
extern "C" __global__ void register_gemv(unsigned columns, const float *__restrict__ matrix,
                                         const float *__restrict__ x, float *__restrict__ y)
{
    unsigned first = 4 * (blockIdx.x * blockDim.x + threadIdx.x);
    float sums[4] = {0};
    for (unsigned k = 0; k < columns; k++) {
        for (unsigned r = 0; r < 4; r++)
            sums[r] += matrix[(first + r) * columns + k] * x[k];
    }
    for (unsigned r = 0; r < 4; r++)
        y[first + r] = sums[r];
}
