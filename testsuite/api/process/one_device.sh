# shellcheck shell=bash
# All copies of the runtime in a process share one device, whichever of them starts first.
here=$SOURCE/testsuite/api/process
plugin() { ptxcc -shared -Xcompiler -fPIC "$here/plugin.cu" "$@"; }
echo '{ global: start; allocate; increment; work; reset; local: *; };' >exports
plugin -o 1.so
plugin -o 2.so -Xlinker --version-script=exports,--gc-sections,-s
plugin -o 3.so -cudart shared
cat >driver.c <<'END'
#include <cuda.h>
int increment(int *number)
{
    CUcontext context;
    int value = -1;
    cuInit(0), cuDevicePrimaryCtxRetain(&context, 0), cuCtxSetCurrent(context);
    cuMemcpyDtoH(&value, (CUdeviceptr)number, sizeof value);
    return cuMemsetD32((CUdeviceptr)number, ++value, 1) ? -1 : value;
}
END
ptxcc -shared -Xcompiler -fPIC driver.c -lcuda -cudart none -o 4.so
ptxcc -cudart none "$here/host.c" -o plain
ptxcc -x cu "$here/host.c" -o static
ptxcc -x cu "$here/host.c" -cudart shared -o shared

for host in ./plain ./static ./shared 'ptxrun ./static'; do
    for first in 1 2 3; do
        [ "$($host o1 o2 o3 o4 a$first i1 i2 i3 i4)" = '1 2 3 4 end' ]
    done
    # The first to start is closed, one resets the device under the others, and one comes after that.
    [ "$($host o1 o2 a1 i2 c1 i2)" = '1 2 end' ]
    [ "$($host o1 o2 o3 a1 i2 r1 a2 i1 r2 a3 i2)" = '1 1 1 end' ]
    [ "$host" = ./plain ] || [ "$($host o1 o2 o3 s1 s2 s3)" = '42 42 42 end' ]
done

# The executor's own libcuda.so.1, opened by its path, cannot join another copy.
cat >second.cu <<'END'
#include <dlfcn.h>
int main(int, char **arguments)
{
    cudaFree(0);
    if (dlerror())
        return 2;
    return ((int (*)(int))dlsym(dlopen(arguments[1], RTLD_NOW), "cuInit"))(0) != 0;
}
END
ptxcc second.cu -o second
not ./second "$BUILD/lib/ptxcc/lib/executor/libcuda.so.1" 2>&1 | grep 'may have only one'
./second "$BUILD/lib/ptxcc/lib/libcuda.so.1"
