// Math with constant arguments, which should shed the general cases, and some rarer functions.
// LAUNCH: --grid 2 --block 64 FLOATS f32[512]
extern "C" __global__ void rare_math(const float *in, float *out)
{
    int id = blockIdx.x * blockDim.x + threadIdx.x;
    float x = in[id];
    out[id] = pow((double)x, 2.0) + pow(2.0, 0.75) * powf(x + 2, 1.5f);
    out[id + 128] = cbrtf(x) * cbrtf(5.0f);
    out[id + 256] = lgammaf(x + 3) - lgammaf(4.5f);
    out[id + 384] = erfinvf(0.9f * x);
}
