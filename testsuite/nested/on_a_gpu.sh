# shellcheck shell=bash
# We have no cudadevrt for a GPU, so a program that needs one says so, and takes the executor.
mkdir nvidia
gcc -shared -fPIC -I"$SOURCE" "$SOURCE/testsuite/api/clients/mock_driver.c" -o nvidia/libcuda.so.1
export LD_LIBRARY_PATH=$PWD/nvidia MOCK_DEVICES=x
unset PTXCC_DEVICE

for options in '' '-cudart shared'; do
    # shellcheck disable=SC2086
    ptxcc -rdc=true $options "$SOURCE/testsuite/nested/recursion.cu" -o program
    for first in '' "$BUILD/lib/ptxcc/lib64:"; do
        [ "$(LD_LIBRARY_PATH=$first$PWD/nvidia ./program 2>said)" = PASS ]
        [ "$(grep -c "warning: running on the CPU.*NVIDIA's cudadevrt" said)" = 1 ]
    done
    [ "$(PTXCC_DEVICE=cpu ./program 2>&1)" = PASS ]
    [ "$(MOCK_DEVICES='' ./program 2>&1)" = PASS ]
done

# If the GPU is asked for, its refusal is explained. Other relocatable code stays on it.
cat >small.cu <<'END'
__global__ void child() {}
__global__ void parent() { BODY; }
int main() { parent<<<1, 1>>>(); }
END
ptxcc -rdc=true '-DBODY=child<<<1\,1>>>()' small.cu -o small
PTXCC_DEVICE=gpu ./small 2>&1 | grep "note: .*NVIDIA's cudadevrt"
ptxcc -rdc=true -DBODY= small.cu -o small
./small >said 2>&1
grep 'mock: context of device 0' said
not grep cudadevrt said
