// expect: uninitialized
// A kernel adds to a global buffer that was allocated but never written.
// RUN: %S/../expect-faults %s
#include <cstdio>

constexpr int kRows = 32, kColumns = 4, kCount = kRows * kColumns;

__global__ void add_rows(const int *in, int *sums, int *out) {
  const int row = threadIdx.x;
  int total = 0;
  for (int c = 0; c < kColumns; ++c)
    total += in[row * kColumns + c];
  sums[row] += total; // <-- here
  out[row] = sums[row];
}

int main() {
  int in[kCount], out[kRows] = {}, *d_in, *d_out;
  for (int i = 0; i < kCount; ++i)
    in[i] = i + 1;
  cudaMalloc(&d_in, sizeof in);
  cudaMalloc(&d_out, sizeof out);
  cudaMemcpy(d_in, in, sizeof in, cudaMemcpyHostToDevice);
  cudaMemset(d_out, 0, sizeof out);
  int *d_sums;
  cudaMalloc(&d_sums, kRows * sizeof(int));
  add_rows<<<1, kRows>>>(d_in, d_sums, d_out);
  cudaError_t status = cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);
  std::printf("%s, out[0] = %d\n", cudaGetErrorString(status), out[0]);
  cudaFree(d_in);
  cudaFree(d_out);
  return status == cudaSuccess ? 0 : 1;
}
