// A row to each warp, reduced by shuffles.
// LAUNCH: --grid 8 --block 128 500 FLOATS f32[16000]
extern "C" __global__ void softmax(int columns, const float *in, float *out)
{
    int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32, lane = threadIdx.x % 32;
    const float *x = in + (size_t)row * columns;
    float *y = out + (size_t)row * columns;
    float largest = -1e30f, sum = 0;
    for (int i = lane; i < columns; i += 32)
        largest = fmaxf(largest, x[i]);
    for (int offset = 16; offset > 0; offset >>= 1)
        largest = fmaxf(largest, __shfl_xor_sync(0xffffffff, largest, offset));
    for (int i = lane; i < columns; i += 32) {
        y[i] = expf(x[i] - largest);
        sum += y[i];
    }
    for (int offset = 16; offset > 0; offset >>= 1)
        sum += __shfl_xor_sync(0xffffffff, sum, offset);
    for (int i = lane; i < columns; i += 32)
        y[i] /= sum;
}
