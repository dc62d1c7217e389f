// Host code is not parsed, but a fault in it must not hide the kernel after it.
// RUN: not ptxcc -ptx %s 2>&1 | FileCheck %s
void helper(int *data)

// CHECK: [[@LINE+1]]:1: error: the declaration before this kernel does not end; is a ';' missing?
__global__ void kernel(int *data) { *data = 1; }
