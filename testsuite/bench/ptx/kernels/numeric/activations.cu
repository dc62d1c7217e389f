// The math library in both precisions, in a grid-stride loop with size_t indices.
// LAUNCH: --grid 4 --block 128 4096 FLOATS f32[4096] f64[4096]
extern "C" __global__ void activations(size_t n, const float *in, float *singles, double *doubles)
{
    for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
        float x = 3 * in[i];
        singles[i] = 0.5f * x * (1 + tanhf(0.7978846f * (x + 0.044715f * x * x * x))) +
                     powf(fabsf(x), 1.7f) + erff(x);
        doubles[i] = log(1 + exp((double)x)) + sin((double)x);
    }
}
