// expect: misaligned
// An int4 is loaded from an address that is in bounds but only 4-byte aligned.
// optimised only: without that, ptxcc loads the members one by one.
// RUN: %S/../expect-faults %s
#include <cstdio>

constexpr int kThreads = 16, kCount = 4 * kThreads + 4;

__global__ void sum_quads(const int *in, int skip, int *out) {
  const int4 *quads = reinterpret_cast<const int4 *>(in + skip);
  const int4 q = quads[threadIdx.x]; // <-- here
  out[threadIdx.x] = q.x + q.y + q.z + q.w;
}

int main() {
  int in[kCount], out[kThreads] = {}, *d_in, *d_out;
  for (int i = 0; i < kCount; ++i)
    in[i] = i + 1;
  cudaMalloc(&d_in, sizeof in);
  cudaMalloc(&d_out, sizeof out);
  cudaMemcpy(d_in, in, sizeof in, cudaMemcpyHostToDevice);
  cudaMemset(d_out, 0, sizeof out);
  sum_quads<<<1, kThreads>>>(d_in, 1, d_out);
  cudaError_t status = cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);
  std::printf("%s, out[0] = %d\n", cudaGetErrorString(status), out[0]);
  cudaFree(d_in);
  cudaFree(d_out);
  return status == cudaSuccess ? 0 : 1;
}
