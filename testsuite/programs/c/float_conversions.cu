// Float <-> integer conversions: truncation, ties to even, unsigned ranges and NaN comparisons.
#include <math.h>
#include <stdio.h>

#define COUNT 24

__global__ void convert(const float *f, const double *d, const long long *n, double *out)
{
    out[0] = (int)f[0];
    out[1] = (int)f[1];
    out[2] = (unsigned)f[2];
    out[3] = (double)(long long)f[3];
    out[4] = (unsigned char)f[4];
    out[5] = (short)f[0];
    out[6] = __float2int_rn(f[1]);
    out[7] = __float2int_rd(f[0]);
    out[8] = __float2int_ru(f[1]);
    out[9] = (unsigned)d[0];
    out[10] = (double)((unsigned long long)d[1] >> 32);
    out[11] = (float)d[2];
    out[12] = (float)(int)n[0];
    out[13] = (float)(int)n[1];
    out[14] = (float)(unsigned)n[2];
    out[15] = (float)(unsigned long long)n[2];
    out[16] = (float)(signed char)n[3];
    out[17] = (float)n[4]; /* going through double would round twice */
    out[18] = (double)n[4];
    out[19] = f[5] < f[0];
    out[20] = !(f[5] >= f[0]);
    out[21] = f[5] != f[5];
    out[22] = f[6] ? 1 : 2; /* negative zero is false */
    int scaled = (int)n[3];
    scaled *= f[0]; /* computed in float, then truncated */
    out[23] = scaled;
}

int main(void)
{
    const float f[] = {-2.75f, 2.5f, 3.0e9f, -0x1.8p40f, 200.9f, NAN, -0.0f};
    const double d[] = {4294967295.75, 0x1.8p63, 1.0 + 0x1p-24 + 0x1p-50};
    const long long n[] = {16777217, 16777219, -1, 201, (1LL << 60) + (1LL << 36) + 1};
    const double want[COUNT] = {-2,
                                2,
                                3.0e9,
                                -0x1.8p40,
                                200,
                                -2,
                                2,
                                -3,
                                3,
                                4294967295.0,
                                3221225472.0,
                                1.0 + 0x1p-23,
                                16777216,
                                16777220,
                                0x1p32,
                                0x1p64,
                                -55,
                                0x1p60 + 0x1p37,
                                0x1p60 + 0x1p36,
                                0,
                                1,
                                1,
                                2,
                                -552};
    double out[COUNT] = {0};

    float *d_f;
    double *d_d, *d_out;
    long long *d_n;
    cudaMalloc((void **)&d_f, sizeof f);
    cudaMalloc((void **)&d_d, sizeof d);
    cudaMalloc((void **)&d_n, sizeof n);
    cudaMalloc((void **)&d_out, sizeof out);
    cudaMemcpy(d_f, f, sizeof f, cudaMemcpyHostToDevice);
    cudaMemcpy(d_d, d, sizeof d, cudaMemcpyHostToDevice);
    cudaMemcpy(d_n, n, sizeof n, cudaMemcpyHostToDevice);
    cudaMemset(d_out, 0xff, sizeof out);
    convert<<<1, 1>>>(d_f, d_d, d_n, d_out);
    cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);

    for (int i = 0; i < COUNT; i++) {
        if (out[i] != want[i]) {
            printf("conversion %d: got %.17g, want %.17g\n", i, out[i], want[i]);
            return 1;
        }
    }
    printf("PASS\n");
    return 0;
}
