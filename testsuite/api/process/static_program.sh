# shellcheck shell=bash
# A statically linked program runs under ptxrun as it does alone, and is told what it cannot have.
cat >static.cu <<'END'
#include <cstdio>
__global__ void say(int *p) { printf("%d\n", p ? *p : 7); }
int main(int count, char **)
{
    say<<<1, 1>>>(count > 1 ? (int *)8 : NULL);
    return cudaDeviceSynchronize() != cudaSuccess;
}
END
ptxcc -Xcompiler -static static.cu -o static
[ "$(./static)" = 7 ]
[ "$(ptxrun ./static)" = 7 ]
not ptxrun ./static fault 2>&1 | grep -F "say(int*)"
not ptxrun --check ./static 2>&1 | grep 'is linked statically'

here=$SOURCE/testsuite/api/process
ptxcc -shared -Xcompiler -fPIC "$here/plugin.cu" -o 1.so
ptxcc -Xcompiler -static -cudart none "$here/host.c" -o host
not ./host o1 a1 2>&1 | grep 'a library that a statically linked program opens'
