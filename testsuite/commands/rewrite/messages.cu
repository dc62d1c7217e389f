// The host compiler's messages point at the user's own lines, whatever was rewritten above them.
//
// RUN: not ptxcc -c -DTYPOS %s 2>&1 | FileCheck %s --check-prefix=TYPOS
// RUN: not ptxcc -c -O2 -DCALL %s 2>&1 | FileCheck %s --check-prefix=CALL
// RUN: not ptxcc -c -DCHEVRON %s 2>&1 | FileCheck %s --check-prefix=CHEVRON
// RUN: not ptxcc -c -DHOST %s 2>&1 | FileCheck %s --check-prefix=HOST
// RUN: ptxcc %s -o program && ! ./program 2>messages && FileCheck %s --check-prefix=PLAIN <messages
#include <assert.h>

__device__ int on_device(int x)
{
    assert(x > 0);
    return x;
}

__global__ void kernel(int *out)
{
    *out = on_device(*out);
}

// clang-format off
int main()
{
#if defined(TYPOS)
    first_typo(); // TYPOS: messages.cu:[[@LINE]]:5: error: {{.*}}first_typo
    kernel
        <<<1,
           second_typo>>> // TYPOS: messages.cu:[[@LINE]]:12: error: {{.*}}second_typo
        (third_typo); // TYPOS: messages.cu:[[@LINE]]:10: error: {{.*}}third_typo
    kernel<<<1, 1>>>(1.5); // TYPOS: messages.cu:[[@LINE]]:22: error: cannot convert
#elif defined(CALL)
    return on_device(1); // CALL: messages.cu:[[@LINE]]:{{.*}} cannot call a __device__ function
#elif defined(CHEVRON)
    kernel<<<1, 1>>(0); // CHEVRON: messages.cu:[[@LINE]]:11: error: a launch has the form
#elif defined(HOST)
    void forgetful(int);
    forgetful<<<1, 1>>>(0); // HOST: messages.cu:[[@LINE]]:5: error: 'forgetful' is not a kernel
#else
    kernel(0); // PLAIN: kernel 'kernel' was called without <<<grid, block>>>
#endif
}
