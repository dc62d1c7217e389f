// Switch fall-through, an irreducible loop, short-circuit side effects, phi swap and lost copy.
#include <stdio.h>

#define N 36

__device__ int note(int *trace, int digit, int value)
{
    *trace = *trace * 10 + digit;
    return value;
}

__global__ void flow(const int *in, int *out)
{
    int n = in[threadIdx.x];
    int *r = out + threadIdx.x * 5;

    int sum = 0;
    switch (n % 6) {
    case 4:
        sum += 1; /* fall through */
    case 0:
        sum += 10;
        break;
    default:
        sum += 100; /* fall through */
    case 2:
        sum += 1000;
    }
    r[0] = sum;

    int left = n, cost = 0;
    if (n & 1)
        goto second; /* the loop has two entries */
first:
    cost += 3;
    left--;
second:
    cost += 50;
    if (--left > 0)
        goto first;
    r[1] = cost;

    int trace = 0;
    int taken = (note(&trace, 1, n & 1) && note(&trace, 2, n & 2)) || note(&trace, 3, n & 4);
    r[2] = taken ? trace : -trace;

    int a = n, b = -7;
    for (int i = 0; i < n; i++) {
        int old = a;
        a = b;
        b = old;
    }
    r[3] = a * 100 + b;

    int x = 1, previous;
    do {
        previous = x;
        x = 2 * x + 1;
    } while (x < n);
    r[4] = previous * 1000 + x;
}

int main(void)
{
    const int sums[6] = {10, 1100, 1000, 1100, 11, 1100};
    const int traces[8] = {-13, -123, -13, 12, 13, 123, 13, 12};
    int in[N], out[N][5] = {{0}}, *d_in, *d_out;
    for (int t = 0; t < N; t++)
        in[t] = t * 5 % N + 1;
    cudaMalloc((void **)&d_in, sizeof in);
    cudaMalloc((void **)&d_out, sizeof out);
    cudaMemcpy(d_in, in, sizeof in, cudaMemcpyHostToDevice);
    cudaMemset(d_out, 0xa5, sizeof out);
    flow<<<1, N>>>(d_in, d_out);
    cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);

    for (int t = 0; t < N; t++) {
        int n = in[t], top = n <= 3 ? 3 : n <= 7 ? 7 : n <= 15 ? 15 : n <= 31 ? 31 : 63;
        int want[5] = {sums[n % 6], n / 2 * 53 + n % 2 * 50, traces[n % 8],
                       n % 2 ? n - 700 : n * 100 - 7, top / 2 * 1000 + top};
        for (int k = 0; k < 5; k++) {
            if (out[t][k] != want[k]) {
                printf("n = %d, part %d: got %d, want %d\n", n, k, out[t][k], want[k]);
                return 1;
            }
        }
    }
    printf("PASS\n");
    return 0;
}
