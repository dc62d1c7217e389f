// What ptxcc does not compile is named.
// RUN: not ptxcc -ptx %s 2>&1 | FileCheck %s
struct Base {
    int field;
};
struct Diamond : virtual Base {
};

// CHECK: error: the tensor core library (wmma) is not supported
__global__ void multiplies() { nvcuda::wmma::fill_fragment(0, 0); }
// CHECK: error: virtual base classes are not supported in device code
__global__ void inherits() { Diamond diamond; }
// CHECK: error: device code cannot throw exceptions
__global__ void throws() { throw 1; }
// CHECK: error: device code has no run-time type information
__global__ void asks(Base *p) { dynamic_cast<Base *>(p); }
typedef int Lanes __attribute__((vector_size(16)));
// CHECK: error: the attribute 'vector_size' is not supported in device code
__global__ void measures(int *p) { *p = sizeof(Lanes); }
// CHECK: error: an __int128 is not supported here in device code
__global__ void chooses(__int128 *p) { switch (*p) {} }
