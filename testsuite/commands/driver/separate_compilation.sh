# shellcheck shell=bash
# Device code links across objects and archives, and its faults are named.
project=$SOURCE/testsuite/commands/project
ptxcc -dc "$project/apply.cu" "$project/scale.cu" "$project/main.cpp"
ptxcc -run main.o apply.o scale.o | grep -x PASS

ptxcc -lib scale.o apply.o -o libkernels.a
ptxcc -run -lkernels -L. main.o | grep -x PASS
ptxcc -dlink main.o -L. -lkernels -o link.o
g++ main.o link.o libkernels.a -L"$BUILD/lib/ptxcc/lib" -lcudart_static -lpthread -ldl -o by_hand
./by_hand | grep -x PASS

not ptxcc -dlink apply.o -o undefined.o 2>message
grep -F "undefined device symbol 'scale(int)'" message
grep -F "undefined device symbol 'factor'" message
[ ! -e undefined.o ]
not ptxcc main.o apply.o 2>&1 | grep 'undefined reference to .scale(int)'

cp scale.o again.o
not ptxcc -dlink apply.o scale.o again.o 2>&1 | grep 'multiple definition of .scale(int)'
not ptxcc main.o apply.o scale.o again.o 2>&1 | grep 'multiple definition of .factor'

not ptxcc -c "$project/apply.cu" 2>&1 | grep 'error.*scale'

# A file that has never seen a class deletes its objects as that class says.
cat >base.h <<'END'
struct Other {
    __device__ virtual int other() { return 1; }
};
struct Base {
    __device__ virtual ~Base() {}
};
__device__ void discard(Base *object);
END
echo '#include "base.h"
__device__ void discard(Base *object) { delete object; }' >discard.cu
cat >pooled.cu <<'END'
#include "base.h"
#include <cstdio>
__device__ long long pool[4];
struct Pooled : Other, Base {
    int mark = 7;
    __device__ ~Pooled() { printf("destroyed %d, ", mark); }
    __device__ static void *operator new(size_t) { return pool; }
    __device__ static void operator delete(void *block) { printf("released %d\n", block == pool); }
};
__global__ void kernel()
{
    discard(new Base);
    discard(new Pooled);
}
int main()
{
    kernel<<<1, 1>>>();
    return cudaDeviceSynchronize();
}
END
ptxcc -rdc=true discard.cu pooled.cu -o pooled
ptxrun --check ./pooled | grep -x 'destroyed 7, released 1'

# No file need define a system call.
ptxcc -rdc=true "$SOURCE/testsuite/library/builtins.cu" -o builtins
[ "$(./builtins)" = PASS ]
