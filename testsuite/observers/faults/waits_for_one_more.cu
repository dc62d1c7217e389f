// expect: deadlock
// A hand-made barrier spins until one more thread has arrived than the block contains.
// RUN: %S/../expect-faults %s
#include <cstdio>

constexpr int kCount = 64;

__device__ unsigned arrived = 0;

__global__ void rotate(const int *in, int *out) {
  __shared__ int cells[kCount];
  cells[threadIdx.x] = in[threadIdx.x];
  __threadfence();
  atomicAdd(&arrived, 1);
  while (atomicAdd(&arrived, 0) <= blockDim.x) { // <-- here
  }
  __threadfence();
  out[threadIdx.x] = cells[(threadIdx.x + 1) % kCount];
}

int main() {
  int in[kCount], out[kCount] = {}, *d_in, *d_out;
  for (int i = 0; i < kCount; ++i)
    in[i] = i + 1;
  cudaMalloc(&d_in, sizeof in);
  cudaMalloc(&d_out, sizeof out);
  cudaMemcpy(d_in, in, sizeof in, cudaMemcpyHostToDevice);
  cudaMemset(d_out, 0, sizeof out);
  rotate<<<1, kCount>>>(d_in, d_out);
  cudaError_t status = cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);
  std::printf("%s, out[0] = %d\n", cudaGetErrorString(status), out[0]);
  cudaFree(d_in);
  cudaFree(d_out);
  return status == cudaSuccess ? 0 : 1;
}
