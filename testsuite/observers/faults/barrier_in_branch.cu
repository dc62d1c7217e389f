// expect: barrier-divergence
// Part of a block waits at a barrier inside a branch while the rest waits at a later one.
// RUN: %S/../expect-faults %s
#include <cstdio>

constexpr int kCount = 64;

__global__ void smooth(const int *in, int limit, int *out) {
  __shared__ int cells[kCount];
  const int t = threadIdx.x;
  int value = in[t];
  if (t < limit) {
    cells[t] = value;
    __syncthreads(); // <-- here
    value += cells[(t + 1) % limit];
  }
  out[t] = value;
  __syncthreads();
  if (t == 0)
    out[0] += out[kCount - 1];
}

int main() {
  int in[kCount], out[kCount] = {}, *d_in, *d_out;
  for (int i = 0; i < kCount; ++i)
    in[i] = i + 1;
  cudaMalloc(&d_in, sizeof in);
  cudaMalloc(&d_out, sizeof out);
  cudaMemcpy(d_in, in, sizeof in, cudaMemcpyHostToDevice);
  cudaMemset(d_out, 0, sizeof out);
  smooth<<<1, kCount>>>(d_in, 20, d_out);
  cudaError_t status = cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);
  std::printf("%s, out[0] = %d\n", cudaGetErrorString(status), out[0]);
  cudaFree(d_in);
  cudaFree(d_out);
  return status == cudaSuccess ? 0 : 1;
}
