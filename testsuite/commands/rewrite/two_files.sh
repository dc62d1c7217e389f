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

# With -rdc, an explicit instantiation serves other files, whether or not it repeats the qualifier.
cat >templates.h <<'END'
template <class T> __device__ T twice(T x);
template <class T> struct Box { __host__ __device__ T get(); T on_host(); };
END
cat >instances.cu <<'END'
#include "templates.h"
#include <vector>
template <class T> __device__ T twice(T x) { return x + x; }
template <class T> __host__ __device__ T Box<T>::get() { return 7; }
template <class T> T Box<T>::on_host() { return std::vector<T>(1)[0]; }
template __device__ int twice<int>(int);
template long twice(long);
template struct Box<int>;
template class std::vector<Box<int>>;
END
cat >user.cu <<'END'
#include "templates.h"
#include <stdio.h>
__global__ void show() { printf("%d %ld %d\n", twice(1), twice(2L), Box<int>().get()); }
int main() { show<<<1, 1>>>(); return cudaDeviceSynchronize(); }
END
[ "$(ptxcc -run -rdc=true instances.cu user.cu)" = '2 4 7' ]
