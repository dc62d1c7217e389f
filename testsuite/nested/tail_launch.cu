// cudaStreamFireAndForget and cudaStreamTailLaunch. A tail launch starts when its parent and all
// the parent's other children have ended, though it was launched first; tail launches of one grid
// run in order; the next kernel in the host's stream waits for them all.
// RUN: %S/run-everywhere %s
#include "expect.h"

constexpr int ROWS = 5, COLUMNS = 64;

struct Data {
    int table[ROWS][COLUMNS], offsets[ROWS], sums[COLUMNS], errors;
};

__device__ void note_error(Data *data)
{
    if (cudaGetLastError() != cudaSuccess)
        atomicAdd(&data->errors, 1);
}

__global__ void scale_row(int *row, int factor)
{
    row[threadIdx.x] *= factor;
}

__global__ void sum_columns(Data *data)
{
    int sum = 0;
    for (int r = 0; r < ROWS; r++)
        sum += data->table[r][threadIdx.x] + data->offsets[r];
    data->sums[threadIdx.x] = sum;
}

__global__ void append_digit(Data *data, int digit)
{
    data->sums[threadIdx.x] = data->sums[threadIdx.x] * 10 + digit;
}

__global__ void parent(Data *data)
{
    int r = blockIdx.x, c = threadIdx.x;
    if (r == 0 && c == 0) {
        sum_columns<<<1, COLUMNS, 0, cudaStreamTailLaunch>>>(data);
        note_error(data);
        append_digit<<<1, COLUMNS, 0, cudaStreamTailLaunch>>>(data, 7);
        note_error(data);
    }
    data->table[r][c] = r * 100 + c;
    __syncthreads();
    if (c == 0) {
        scale_row<<<1, COLUMNS, 0, cudaStreamFireAndForget>>>(data->table[r], r + 2);
        note_error(data);
        data->offsets[r] = r * r + 1; // After the launches, yet the tail launch sees it.
    }
}

int main()
{
    Data *data, got;
    cudaStream_t stream;
    OK(cudaStreamCreate(&stream));
    OK(cudaMalloc(&data, sizeof got));
    OK(cudaMemsetAsync(data, 0, sizeof got, stream));
    parent<<<ROWS, COLUMNS, 0, stream>>>(data);
    OK(cudaGetLastError());
    append_digit<<<1, COLUMNS, 0, stream>>>(data, 3);
    OK(cudaGetLastError());
    OK(cudaMemcpyAsync(&got, data, sizeof got, cudaMemcpyDeviceToHost, stream));
    OK(cudaStreamSynchronize(stream));

    CHECK(got.errors == 0);
    for (int c = 0; c < COLUMNS; c++) {
        int sum = 0;
        for (int r = 0; r < ROWS; r++) {
            CHECK(got.table[r][c] == (r * 100 + c) * (r + 2) && got.offsets[r] == r * r + 1);
            sum += (r * 100 + c) * (r + 2) + r * r + 1;
        }
        CHECK(got.sums[c] == sum * 100 + 73);
    }
    OK(cudaFree(data));
    OK(cudaStreamDestroy(stream));
    return verdict_of_both();
}
