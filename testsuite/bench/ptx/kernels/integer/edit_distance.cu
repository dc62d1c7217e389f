// Dynamic programming along the diagonals of a shared table.
// LAUNCH: --grid 8 --block 32 BYTES BYTES s32[8]
#define N 32

extern "C" __global__ void edit_distance(const char *a, const char *b, int *distances)
{
    __shared__ int table[N + 1][N + 1];
    int t = threadIdx.x;
    a += blockIdx.x * N;
    b += blockIdx.x * N + 5;
    table[0][t + 1] = table[t + 1][0] = t + 1;
    if (t == 0)
        table[0][0] = 0;
    __syncthreads();
    for (int diagonal = 0; diagonal < 2 * N - 1; diagonal++) {
        int i = t + 1, j = diagonal - t + 1;
        if (j >= 1 && j <= N) {
            int replace = table[i - 1][j - 1] + (a[i - 1] != b[j - 1]);
            table[i][j] = min(replace, min(table[i - 1][j], table[i][j - 1]) + 1);
        }
        __syncthreads();
    }
    if (t == 0)
        distances[blockIdx.x] = table[N][N];
}
