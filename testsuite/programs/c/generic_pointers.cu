// One pointer that names global, dynamic shared or local memory at run time; 2-D local arrays.
#include <stdio.h>

#define THREADS 48
#define ROW 4

__device__ __noinline__ void running_sum(int *row, int n)
{
    for (int *p = row + 1; p < row + n; p++)
        *p += p[-1];
}

__global__ void pick_space(const int *choice, int *global, int *out)
{
    extern __shared__ int shared[];
    int local[3][ROW];
    int t = threadIdx.x;
    for (int k = 0; k < ROW; k++) {
        global[t * ROW + k] = 1000 + t + k;
        shared[t * ROW + k] = 2000 + t + k;
        for (int r = 0; r < 3; r++)
            local[r][k] = 3000 + 1000 * r + t + k;
    }

    int c = choice[t];
    int *p = c == 0 ? &global[t * ROW] : &shared[t * ROW];
    if (c >= 2)
        p = local[c - 2];
    running_sum(p, ROW);
    p[t % ROW] += 7;
    __syncthreads();

    /* Read back through the arrays' own names; the shared row is the neighbour's. */
    out[t * 5] = global[t * ROW + t % ROW];
    out[(t + 1) % THREADS * 5 + 1] = shared[(t + 1) % THREADS * ROW + (t + 1) % ROW];
    for (int r = 0; r < 3; r++)
        out[t * 5 + 2 + r] = local[r][t % ROW];
}

int main(void)
{
    int choice[THREADS], out[THREADS][5] = {{0}};
    for (int t = 0; t < THREADS; t++)
        choice[t] = (t * 7 + 3) % 5;

    int *d_choice, *d_global, *d_out;
    size_t row_bytes = THREADS * ROW * sizeof(int);
    cudaMalloc((void **)&d_choice, sizeof choice);
    cudaMalloc((void **)&d_global, row_bytes);
    cudaMalloc((void **)&d_out, sizeof out);
    cudaMemcpy(d_choice, choice, sizeof choice, cudaMemcpyHostToDevice);
    cudaMemset(d_out, 0xa5, sizeof out);
    pick_space<<<1, THREADS, row_bytes>>>(d_choice, d_global, d_out);
    cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);

    for (int t = 0; t < THREADS; t++) {
        for (int space = 0; space < 5; space++) {
            int first = 1000 * (space + 1) + t, k = t % ROW;
            int want = space == choice[t] ? first * (k + 1) + k * (k + 1) / 2 + 7 : first + k;
            if (out[t][space] != want) {
                printf("thread %d, space %d: got %d, want %d\n", t, space, out[t][space], want);
                return 1;
            }
        }
    }
    printf("PASS\n");
    return 0;
}
