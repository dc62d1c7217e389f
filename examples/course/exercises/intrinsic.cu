// Bit n of x becomes bit 2n of the result, and bit n of y becomes bit 2n + 1.
extern "C" __global__ void morton(unsigned *out, const unsigned *x, const unsigned *y)
{
    out[threadIdx.x] = __zip(x[threadIdx.x], y[threadIdx.x]);
}
