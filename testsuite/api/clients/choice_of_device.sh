# shellcheck shell=bash
# A program takes NVIDIA's driver if that finds a device, and otherwise the executor.
mkdir nvidia
gcc -shared -fPIC -I"$SOURCE" "$SOURCE/testsuite/api/clients/mock_driver.c" -o nvidia/libcuda.so.1
cat >program.cu <<'END'
#include <stdio.h>
extern "C" __global__ void show(int value)
{
    if (blockIdx.x + threadIdx.x + threadIdx.y == 0)
        printf("executor: %d\n", value);
}
int main()
{
    show<<<2, dim3(3, 4), 8>>>(42);
    return cudaDeviceSynchronize() != cudaSuccess;
}
END
on_gpu='mock: context of device 0
mock: PTX for sm_75
mock: kernel show
mock: launch 2x1x1 of 3x4x1, 8 shared, argument 42
mock: wait'
unset PTXCC_DEVICE

# A Makefile's needless -lcuda changes nothing.
for options in '' '-cudart shared' '-lcuda -lcudart'; do
    # shellcheck disable=SC2086
    ptxcc $options program.cu -o program
    export LD_LIBRARY_PATH=$PWD/nvidia MOCK_DEVICES=x
    [ "$(./program)" = "$on_gpu" ]
    [ "$(PTXCC_DEVICE=gpu ./program)" = "$on_gpu" ]
    [ "$(PTXCC_DEVICE=cpu ./program)" = 'executor: 42' ]
    [ "$(ptxrun ./program)" = 'executor: 42' ]
    [ "$(LD_LIBRARY_PATH=$BUILD/lib/ptxcc/lib64:$PWD/nvidia ./program)" = "$on_gpu" ]

    # A GPU that is too old is passed over, with one message, unless it is asked for.
    for first in '' "$BUILD/lib/ptxcc/lib64:"; do
        [ "$(LD_LIBRARY_PATH=$first$PWD/nvidia MOCK_CAPABILITY=61 ./program 2>said)" = 'executor: 42' ]
        [ "$(grep -c 'the GPU has compute capability 6.1.*running on the CPU' said)" = 1 ]
    done
    MOCK_CAPABILITY=61 PTXCC_DEVICE=gpu ./program 2>&1 | grep 'the GPU is sm_61'

    MOCK_DEVICES=
    [ "$(./program)" = 'executor: 42' ]
    PTXCC_DEVICE=gpu not ./program 2>&1 | grep 'no NVIDIA driver found a GPU'
    PTXCC_DEVICE=tpu not ./program 2>&1 | grep "must be cpu or gpu, not 'tpu'"
done

# The driver's log is shown when it refuses a module, a library or a link.
MOCK_DEVICES=x
echo '__managed__ int m; int main() { return m; }' >managed.cu
for arguments in program.cu '-rdc=true program.cu' managed.cu; do
    # shellcheck disable=SC2086
    ptxcc -arch=sm_90 $arguments -o program
    ./program 2>said || true
    grep 'mock: this GPU is too old for the PTX' said
    grep 'for sm_90, the GPU is sm_86, and the driver is for CUDA 12.0' said
done

# A program that calls the Driver API gets the same choice.
cat >name.cu <<'END'
#include <cuda.h>
#include <stdio.h>
int main()
{
    char name[64];
    if (cuDeviceGetName(name, sizeof name, 0) != CUDA_ERROR_NOT_INITIALIZED)
        return 2;
    return cuInit(0) || cuDeviceGetName(name, sizeof name, 0) || puts(name) < 0;
}
END
ptxcc name.cu -lcuda -o name
export LD_LIBRARY_PATH=$BUILD/lib/ptxcc/lib64:$PWD/nvidia
[ "$(./name)" = 'mock 0' ]
[ "$(PTXCC_DEVICE=gpu ./name)" = 'mock 0' ]
[ "$(PTXCC_DEVICE=cpu ./name)" = 'ptxcc executor' ]
[ "$(MOCK_DEVICES='' ./name)" = 'ptxcc executor' ]
MOCK_DEVICES='' PTXCC_DEVICE=gpu not ./name 2>&1 | grep 'no NVIDIA driver found a GPU'

# The driver is also found beside its management library, in a folder that the loader does not list.
gcc -shared -x c /dev/null -o nvidia/libnvidia-ml.so.1 -Wl,-soname,libnvidia-ml.so.1
echo 'void *companion;' | gcc -shared -x c - -o libneeds.so -x none -Wl,--no-as-needed,-rpath,"$PWD/nvidia" nvidia/libnvidia-ml.so.1
ptxcc name.cu -lcuda -Xlinker --no-as-needed "$PWD/libneeds.so" -o name
[ "$(LD_LIBRARY_PATH='' ./name)" = 'mock 0' ]

# Both of our libraries export the same names.
exports() { nm -D --defined-only "$BUILD/lib/ptxcc/lib/$1" | awk '{ print $3 }'; }
diff <(exports libcuda.so.1) <(exports executor/libcuda.so.1)
