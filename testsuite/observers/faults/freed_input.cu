// expect: use-after-free
// The input buffer is freed after the first kernel although the second still reads it.
// RUN: %S/../expect-faults %s
#include <cstdio>

constexpr int kCount = 64;

__global__ void square(const int *in, int *out) {
  out[threadIdx.x] = in[threadIdx.x] * in[threadIdx.x];
}

__global__ void add_input(const int *in, int *out) {
  const int value = in[threadIdx.x]; // <-- here
  out[threadIdx.x] += value;
}

int main() {
  int in[kCount], out[kCount] = {}, *d_in, *d_out;
  for (int i = 0; i < kCount; ++i)
    in[i] = i + 1;
  cudaMalloc(&d_in, sizeof in);
  cudaMalloc(&d_out, sizeof out);
  cudaMemcpy(d_in, in, sizeof in, cudaMemcpyHostToDevice);
  cudaMemset(d_out, 0, sizeof out);
  square<<<1, kCount>>>(d_in, d_out);
  cudaDeviceSynchronize();
  cudaFree(d_in);
  add_input<<<1, kCount>>>(d_in, d_out);
  cudaError_t status = cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);
  std::printf("%s, out[0] = %d\n", cudaGetErrorString(status), out[0]);
  cudaFree(d_out);
  return status == cudaSuccess ? 0 : 1;
}
