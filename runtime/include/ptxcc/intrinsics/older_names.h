/* Names from CUDA's first releases, which nvcc still declares. */
#ifndef __PTXCC_INTRINSICS_OLDER_NAMES_H
#define __PTXCC_INTRINSICS_OLDER_NAMES_H

#include "device_types.h"
#include "floating.h"
#include "synchronisation.h"

__PTXCC_DEVICE int syncthreads_count(bool holds) { return __syncthreads_count(holds); }
__PTXCC_DEVICE bool syncthreads_and(bool holds) { return __syncthreads_and(holds); }
__PTXCC_DEVICE bool syncthreads_or(bool holds) { return __syncthreads_or(holds); }

/* These take their rounding mode as an argument. */
#define __PTXCC_WITH_MODE(Result, name, usual, arguments, ...)                                     \
    __PTXCC_DEVICE Result name(__VA_ARGS__, cudaRoundMode mode = cudaRound##usual)                 \
    {                                                                                              \
        return mode == cudaRoundZero     ? __##name##_rz arguments                                 \
               : mode == cudaRoundPosInf ? __##name##_ru arguments                                 \
               : mode == cudaRoundMinInf ? __##name##_rd arguments                                 \
                                         : __##name##_rn arguments;                                \
    }
__PTXCC_WITH_MODE(double, dadd, Nearest, (x, y), double x, double y)
__PTXCC_WITH_MODE(double, dsub, Nearest, (x, y), double x, double y)
__PTXCC_WITH_MODE(double, dmul, Nearest, (x, y), double x, double y)
__PTXCC_WITH_MODE(int, double2int, Zero, (x), double x)
__PTXCC_WITH_MODE(unsigned, double2uint, Zero, (x), double x)
__PTXCC_WITH_MODE(long long, double2ll, Zero, (x), double x)
__PTXCC_WITH_MODE(unsigned long long, double2ull, Zero, (x), double x)
__PTXCC_WITH_MODE(double, ll2double, Nearest, (x), long long x)
__PTXCC_WITH_MODE(double, ull2double, Nearest, (x), unsigned long long x)
__PTXCC_DEVICE double int2double(int x, cudaRoundMode = cudaRoundNearest) { return x; }
__PTXCC_DEVICE double uint2double(unsigned x, cudaRoundMode = cudaRoundNearest) { return x; }
__PTXCC_DEVICE double float2double(float x, cudaRoundMode = cudaRoundNearest) { return x; }

/* The profiler's events and counters. */
#define __prof_trigger(event) asm volatile("pmevent %0;" ::"n"(event))
#define __PTXCC_COUNTER(name)                                                                      \
    __PTXCC_DEVICE unsigned __##name()                                                             \
    {                                                                                              \
        unsigned count;                                                                            \
        asm volatile("mov.u32 %0, %%" #name ";" : "=r"(count));                                    \
        return count;                                                                              \
    }
__PTXCC_COUNTER(pm0)
__PTXCC_COUNTER(pm1)
__PTXCC_COUNTER(pm2)
__PTXCC_COUNTER(pm3)

#endif
