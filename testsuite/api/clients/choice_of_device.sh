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

    MOCK_DEVICES=
    [ "$(./program)" = 'executor: 42' ]
    PTXCC_DEVICE=gpu not ./program 2>&1 | grep 'no NVIDIA driver found a GPU'
    PTXCC_DEVICE=tpu not ./program 2>&1 | grep "must be cpu or gpu, not 'tpu'"
done
