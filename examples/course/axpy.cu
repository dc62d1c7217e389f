extern "C" __global__ void axpy(float a, const float *x, float *y)
{
    y[threadIdx.x] += a * x[threadIdx.x];
}
