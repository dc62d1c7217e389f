// The host's rounding mode, flushing and traps change nothing that the device reads, computes or
// prints, and are as they were afterwards.
// RUN: ptxcc %s -o program
// RUN: for runner in '' 'ptxrun --check --profile'; do $runner ./program | diff - <(echo 0.1; echo PASS); done
#include "../runtime/expect.h"

#include <fenv.h>
#ifdef __x86_64__
#include <xmmintrin.h>
#endif

__device__ unsigned results[5];

__global__ void compute(float zero, float three)
{
    float *out = (float *)results;
    asm("mov.f32 %0, 0.7;" : "=f"(out[0]));
    asm("mov.f32 %0, 1e-40;" : "=f"(out[1]));
    asm("add.f32 %0, 1.0, 1e-10;" : "=f"(out[2]));
    out[3] = 1 / zero;
    out[4] = 25 / three;
    printf("%.1f\n", 0.11);
}

int main()
{
    const int traps = FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW | FE_UNDERFLOW | FE_INEXACT;
    fesetround(FE_UPWARD);
    feclearexcept(FE_ALL_EXCEPT);
    feenableexcept(traps);
    int enabled = fegetexcept();
#ifdef __x86_64__
    _mm_setcsr(_mm_getcsr() | 0x8040);
    unsigned control = _mm_getcsr();
#endif

    const unsigned wanted[] = {0x3f333333, 0x116c2, 0x3f800000, 0x7f800000, 0x41055555};
    unsigned got[5];
    cudaEvent_t start = new_event(), end = new_event();
    float time;
    OK(cudaEventRecord(start));
    compute<<<1, 1>>>(0, 3);
    OK(cudaEventRecord(end));
    OK(cudaMemcpyFromSymbol(got, results, sizeof got));
    OK(cudaEventElapsedTime(&time, start, end));
    CHECK(memcmp(got, wanted, sizeof got) == 0);
    CHECK(fegetround() == FE_UPWARD && fegetexcept() == enabled && !fetestexcept(FE_ALL_EXCEPT));
#ifdef __x86_64__
    CHECK(_mm_getcsr() == control);
#endif
    return verdict();
}
