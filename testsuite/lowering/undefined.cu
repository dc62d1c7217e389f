// A missing definition matters only if a kernel needs it, and under -rdc it is the linker's
// business.
// RUN: not ptxcc -ptx %s 2>&1 | FileCheck %s --implicit-check-not=error:
// RUN: ptxcc -ptx -rdc=true %s -o - | FileCheck %s --check-prefix=RDC
// clang-format off
__device__ int missing(int);
__device__ int also_missing();
__device__ int unused() { return also_missing(); }

__global__ void kernel(int *out) { *out = missing(1); }
// CHECK: [[@LINE-1]]:{{[0-9]+}}: error: 'int missing(int)' is not defined in this file
// CHECK: note: if another file defines it, compile both with -rdc=true
// RDC: .extern .func {{.*}} _Z7missingi
