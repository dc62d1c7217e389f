// These compile, with a warning each.
// RUN: ptxcc -ptx %s -o out.ptx 2>&1 | FileCheck %s --implicit-check-not=warning:
// RUN: ptxcc -w -ptx %s -o out.ptx 2>&1 | not grep .

// CHECK: warning: 'forgets' never returns its value
__device__ int forgets() {}

__global__ void kernel(float *data, size_t n)
{
    // CHECK: warning: narrowing from 'unsigned long' to 'int' inside braces
    int narrow[] = {n, sizeof n, 'a'};
    float fits[] = {0.1, 1};
    // CHECK: warning: '%d' cannot print a 'unsigned long'
    // CHECK: warning: '%5d' cannot print a 'float'
    // CHECK: warning: there is no argument for '%s'
    printf("%d %5d %s", n, data[0]);
    printf("%zu %.2f %% %p %c %*hd", n, data[0], data, 'c', 2, 1);
    // CHECK: warning: division by zero
    data[0] = narrow[0] / 0 + fits[0];
    // CHECK: warning: C++ needs a cast to turn a function into 'void *'
    void *code = forgets;
}
