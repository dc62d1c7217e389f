// expect: out-of-bounds
// The guard lets one thread too many through, and it writes just past a global buffer.
// RUN: %S/../expect-faults %s
#include <cstdio>

constexpr int kCount = 100;

__global__ void scale_reversed(const int *in, int *out, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i <= n) {
    const int value = in[(2 * n - 1 - i) % n];
    out[i] = 2 * value; // <-- here
  }
}

int main() {
  int in[kCount], out[kCount] = {}, *d_in, *d_out;
  for (int i = 0; i < kCount; ++i)
    in[i] = i + 1;
  cudaMalloc(&d_in, sizeof in);
  cudaMalloc(&d_out, sizeof out);
  cudaMemcpy(d_in, in, sizeof in, cudaMemcpyHostToDevice);
  cudaMemset(d_out, 0, sizeof out);
  scale_reversed<<<2, 64>>>(d_in, d_out, kCount);
  cudaError_t status = cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);
  std::printf("%s, out[0] = %d\n", cudaGetErrorString(status), out[0]);
  cudaFree(d_in);
  cudaFree(d_out);
  return status == cudaSuccess ? 0 : 1;
}
