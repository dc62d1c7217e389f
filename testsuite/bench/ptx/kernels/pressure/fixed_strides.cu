// Block-strided loops whose stride is a constant. With a branch or a math call in them, unrolling
// only adds code.
// LAUNCH: --grid 4 --block 64 300 FLOATS FLOATS f32[1200]
enum { THREADS = 64 };

extern "C" __global__ void fixed_strides(int length, const float *scores, const float *gates,
                                         float *out)
{
    int row = blockIdx.x * length;
    float total = 0;
    for (int i = threadIdx.x; i < length; i += THREADS) {
        if (gates[row + i] > 0)
            total += scores[row + i];
    }
    for (int i = threadIdx.x; i < length; i += THREADS)
        out[row + i] = expf(scores[row + i] - total);
    for (int i = threadIdx.x; i < length; i += THREADS) {
        if (scores[row + i] < 0)
            out[row + i] *= logf(2 + gates[row + i]);
    }
}
