# shellcheck shell=bash
# Without -rdc, each file has its own variables, and its own copy of a template kernel.
cat >shared.h <<'END'
__device__ int own = VALUE;
template <class T> __global__ void add(T *sum) { *sum += own; }
END
cat >first.cu <<'END'
#define VALUE 1
#include "shared.h"
template __global__ void add<long>(long *);
void first(int *sum) { add<<<1, 1>>>(sum); }
END
cat >second.cu <<'END'
#define VALUE 20
#include "shared.h"
void second(int *sum) { add<<<1, 1>>>(sum); }
END
cat >main.cu <<'END'
#include <stdio.h>
template <class T> __global__ void add(T *sum);
void first(int *), second(int *);
__managed__ int sum;
__managed__ long declared_only;
int main()
{
    first(&sum);
    second(&sum);
    add<<<1, 1>>>(&declared_only);
    cudaDeviceSynchronize();
    printf("%d %ld\n", sum, declared_only);
}
END
[ "$(ptxcc -run first.cu second.cu main.cu)" = '21 1' ]
[ "$(ptxcc -run -O2 -g -Xcompiler -fPIC first.cu second.cu main.cu)" = '21 1' ]
