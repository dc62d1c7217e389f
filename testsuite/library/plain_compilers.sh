# shellcheck shell=bash
# The headers that host code shares with kernels also work in plain C and C++, without warnings.
options=(-Wall -Wextra -Wpedantic -Werror -I"$SOURCE/runtime/include")

cat >plain.c <<'END'
#include <cuComplex.h>
#include <device_launch_parameters.h>
#include <math_constants.h>

int main(void)
{
    dim3 extent = {1, 2, 3};
    return !(cuCimagf(cuCmulf(make_cuComplex(1, 2), make_float2(3, 4))) == 10 && extent.z == 3);
}
END
gcc -std=c99 "${options[@]}" plain.c -o plain -lm
./plain

cat >plain.cpp <<'END'
#include <cooperative_groups.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp4.h>
#include <cuda_occupancy.h>
#include <curand_kernel.h>

int main()
{
    half sum = __float2half(2048) + half(3);
    curandState state;
    curand_init(0, 0, 0, &state);
    return !(__half2float(sum) == 2052 && float(nv_bfloat16(257)) == 256 && curand(&state) == 0xbd7f03b6);
}
END
g++ -std=c++11 "${options[@]}" plain.cpp -o plain
./plain
