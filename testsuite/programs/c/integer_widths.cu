// Integer promotions, 8/16/64-bit arithmetic, signed division, shifts and mul-hi on edge values.
#include <stdio.h>

#define N 12
#define OPS 16

__global__ void arithmetic(const long long *in, long long *out)
{
    long long a = in[blockIdx.x], b = in[threadIdx.x];
    long long *r = out + (blockIdx.x * N + threadIdx.x) * OPS;
    signed char s8 = (signed char)a;
    unsigned char u8 = (unsigned char)b;
    short s16 = (short)a;
    unsigned short u16 = (unsigned short)b;
    int x = (int)a, y = (int)b;
    r[0] = s8 * u8;
    r[1] = (unsigned char)(u8 + s8) >> 1;
    r[2] = ~u8;
    r[3] = (short)(s16 - u16);
    r[4] = x + (unsigned)y; /* unsigned sum, then zero-extended */
    r[5] = x / y;
    r[6] = x % y;
    r[7] = x / 8;
    r[8] = x % 7;
    r[9] = x >> (y & 31);
    r[10] = a >> (b & 63);
    r[11] = a / b;
    r[12] = (long long)((unsigned long long)a % (unsigned long long)b);
    r[13] = __mulhi(x, y);
    r[14] = __mul64hi(a, b);
    r[15] = (long long)__umul64hi((unsigned long long)a, (unsigned long long)b);
}

/* The reference works in 128 bits and narrows explicitly. */
static __int128 zext(__int128 v, int bits)
{
    return v & (((__int128)1 << bits) - 1);
}

static __int128 sext(__int128 v, int bits)
{
    return zext(v, bits) - (zext(v, bits) >> (bits - 1) << bits);
}

int main(void)
{
    const long long in[N] = {1,
                             -1,
                             -7,
                             127,
                             128,
                             255,
                             -32768,
                             65535,
                             2147483647,
                             -2147483647,
                             0x7fffffffffffff85LL,
                             -0x123456789abcdef1LL};
    static long long out[N][N][OPS];
    long long *d_in, *d_out;
    cudaMalloc((void **)&d_in, sizeof in);
    cudaMalloc((void **)&d_out, sizeof out);
    cudaMemcpy(d_in, in, sizeof in, cudaMemcpyHostToDevice);
    cudaMemset(d_out, 0xa5, sizeof out);
    arithmetic<<<N, N>>>(d_in, d_out);
    cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);

    for (int i = 0; i < N; i++) {
        for (int j = 0; j < N; j++) {
            __int128 a = in[i], b = in[j], x = sext(a, 32), y = sext(b, 32);
            unsigned __int128 ua = zext(a, 64), ub = zext(b, 64);
            __int128 want[OPS] = {sext(a, 8) * zext(b, 8),
                                  zext(a + b, 8) / 2,
                                  -1 - zext(b, 8),
                                  sext(a - b, 16),
                                  zext(a + b, 32),
                                  x / y,
                                  x % y,
                                  x / 8,
                                  x % 7,
                                  x >> zext(b, 5),
                                  a >> zext(b, 6),
                                  a / b,
                                  sext(ua % ub, 64),
                                  x * y >> 32,
                                  a * b >> 64,
                                  sext(ua * ub >> 64, 64)};
            for (int op = 0; op < OPS; op++) {
                if (out[i][j][op] != want[op]) {
                    printf("op %d on %lld, %lld: got %lld, want %lld\n", op, in[i], in[j],
                           out[i][j][op], (long long)want[op]);
                    return 1;
                }
            }
        }
    }
    printf("PASS\n");
    return 0;
}
