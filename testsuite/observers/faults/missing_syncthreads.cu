// expect: race
// A block reads shared cells that other warps write, with no barrier in between.
// RUN: %S/../expect-faults %s
#include <cstdio>

constexpr int kCount = 128;

__global__ void reverse(const int *in, int *out) {
  __shared__ int cells[kCount];
  const int t = threadIdx.x;
  cells[t] = 0;
  __syncthreads();
  cells[t] += in[t];
  out[t] = cells[kCount - 1 - t]; // <-- here
}

int main() {
  int in[kCount], out[kCount] = {}, *d_in, *d_out;
  for (int i = 0; i < kCount; ++i)
    in[i] = i + 1;
  cudaMalloc(&d_in, sizeof in);
  cudaMalloc(&d_out, sizeof out);
  cudaMemcpy(d_in, in, sizeof in, cudaMemcpyHostToDevice);
  cudaMemset(d_out, 0, sizeof out);
  reverse<<<1, kCount>>>(d_in, d_out);
  cudaError_t status = cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);
  std::printf("%s, out[0] = %d\n", cudaGetErrorString(status), out[0]);
  cudaFree(d_in);
  cudaFree(d_out);
  return status == cudaSuccess ? 0 : 1;
}
