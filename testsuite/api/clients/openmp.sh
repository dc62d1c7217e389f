# shellcheck shell=bash
# REQUIRES: x86_64-linux-gnu-accel-nvptx-none-gcc-12
# GCC's OpenMP offloading takes our driver for a GPU's. If it did not, it would silently use the host.
cat >program.c <<'END'
#include <math.h>
#include <omp.h>
#include <stdio.h>

int main(void)
{
    long sum = 0;
    int on_host = 0;
#pragma omp target teams distribute parallel for simd reduction(+ : sum) map(on_host)
    for (int i = 0; i < 10000; i++) {
        sum += (long)sqrt((double)i * i);
        if (omp_is_initial_device())
            on_host = 1;
    }
#pragma omp target
    printf("%ld, on the host: %d\n", sum, on_host);
}
END
gcc-12 -O2 -fopenmp -no-pie -foffload=nvptx-none -foffload-options=-lm \
    '-foffload-options=nvptx-none=-misa=sm_80 -Wa,--no-verify' program.c -lm -o program
[ "$(ptxrun ./program)" = '49995000, on the host: 0' ]
