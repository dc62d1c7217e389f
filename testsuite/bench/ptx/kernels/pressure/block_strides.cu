// Block-strided loops with a branch or a math call. They run a few times, so unrolling only adds
// code.
// LAUNCH: --grid 4 --block 64 300 FLOATS FLOATS f32[1200]
extern "C" __global__ void block_strides(int length, const float *scores, const float *gates,
                                         float *out)
{
    int row = blockIdx.x * length;
    float total = 0;
    for (int i = threadIdx.x; i < length; i += blockDim.x) {
        if (gates[row + i] > 0)
            total += scores[row + i];
    }
    for (int i = threadIdx.x; i < length; i += blockDim.x)
        out[row + i] = expf(scores[row + i] - total);
    for (int i = threadIdx.x; i < length; i += blockDim.x) {
        if (scores[row + i] < 0)
            out[row + i] *= logf(2 + gates[row + i]);
    }
}
