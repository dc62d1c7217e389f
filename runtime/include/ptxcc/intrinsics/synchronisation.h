/* Barriers, fences, and the functions by which the lanes of a warp exchange values.
 *
 * The assembly here is volatile, which tells the optimiser that it matters which threads arrive
 * together. A "memory" clobber also keeps loads and stores on their own side.
 */
#ifndef __PTXCC_INTRINSICS_SYNCHRONISATION_H
#define __PTXCC_INTRINSICS_SYNCHRONISATION_H

#include "ptxcc/instructions.h"

__PTXCC_DEVICE void __syncthreads() { __ptxcc_barrier(); }
__PTXCC_DEVICE void __syncwarp(unsigned mask = 0xffffffff)
{
    asm volatile("bar.warp.sync %0;" ::"rn"(mask) : "memory");
}
__PTXCC_DEVICE void __barrier_sync(unsigned id)
{
    asm volatile("barrier.sync %0;" ::"r"(id) : "memory");
}
__PTXCC_DEVICE void __barrier_sync_count(unsigned id, unsigned count)
{
    asm volatile("barrier.sync %0, %1;" ::"r"(id), "r"(count) : "memory");
}
__PTXCC_DEVICE void __threadfence_block() { asm volatile("membar.cta;" ::: "memory"); }
__PTXCC_DEVICE void __threadfence() { asm volatile("membar.gl;" ::: "memory"); }
__PTXCC_DEVICE void __threadfence_system() { asm volatile("membar.sys;" ::: "memory"); }
__PTXCC_DEVICE void __nanosleep(unsigned time)
{
    asm volatile("nanosleep.u32 %0;" ::"r"(time) : "memory");
}
__PTXCC_DEVICE void __trap() { __builtin_trap(); }
__PTXCC_DEVICE void __brkpt() { asm volatile("brkpt;"); }

/* Programmatic dependent launch. A kernel that may start before the one ahead of it has ended
 * waits here for that one's results. The kernel ahead says when such a one may start. */
#if __CUDA_ARCH__ >= 900
__PTXCC_DEVICE void cudaGridDependencySynchronize()
{
    asm volatile("griddepcontrol.wait;" ::: "memory");
}
__PTXCC_DEVICE void cudaTriggerProgrammaticLaunchCompletion()
{
    asm volatile("griddepcontrol.launch_dependents;");
}
#endif

/* Assembly that starts with operand 1 in the predicate p, and may leave its result there. */
#define __PTXCC_FROM_PREDICATE(text) "{ .reg .pred p; setp.ne.s32 p, %1, 0; " text " }"
#define __PTXCC_THROUGH_PREDICATE(text) __PTXCC_FROM_PREDICATE(text " selp.s32 %0, 1, 0, p;")

#define __PTXCC_COUNTING_BARRIER(name, text)                                                       \
    __PTXCC_DEVICE int name(int predicate)                                                         \
    {                                                                                              \
        int result;                                                                                \
        asm volatile(text : "=r"(result) : "r"(predicate) : "memory");                             \
        return result;                                                                             \
    }
__PTXCC_COUNTING_BARRIER(__syncthreads_count, __PTXCC_FROM_PREDICATE("bar.red.popc.u32 %0, 0, p;"))
__PTXCC_COUNTING_BARRIER(__syncthreads_and, __PTXCC_THROUGH_PREDICATE("bar.red.and.pred p, 0, p;"))
__PTXCC_COUNTING_BARRIER(__syncthreads_or, __PTXCC_THROUGH_PREDICATE("bar.red.or.pred p, 0, p;"))

__PTXCC_DEVICE unsigned __activemask()
{
    unsigned mask;
    asm volatile("activemask.b32 %0;" : "=r"(mask));
    return mask;
}

/* Votes and shuffles also have their names from before CUDA 9, without _sync and without a mask.
 * Those take whichever lanes are running together. */
#define __PTXCC_VOTE(Result, name, text)                                                           \
    __PTXCC_DEVICE Result name##_sync(unsigned mask, int predicate)                                \
    {                                                                                              \
        Result result;                                                                             \
        asm volatile(text : "=r"(result) : "rn"(predicate), "rn"(mask));                           \
        return result;                                                                             \
    }                                                                                              \
    __PTXCC_DEVICE Result name(int predicate) { return name##_sync(__activemask(), predicate); }
__PTXCC_VOTE(unsigned, __ballot, __PTXCC_FROM_PREDICATE("vote.sync.ballot.b32 %0, p, %2;"))
__PTXCC_VOTE(int, __all, __PTXCC_THROUGH_PREDICATE("vote.sync.all.pred p, p, %2;"))
__PTXCC_VOTE(int, __any, __PTXCC_THROUGH_PREDICATE("vote.sync.any.pred p, p, %2;"))
__PTXCC_VOTE(int, __uni, __PTXCC_THROUGH_PREDICATE("vote.sync.uni.pred p, p, %2;"))

/* The instruction's third operand has the lane bits that name a segment in bits 8 to 12, and below
 * them the last lane that may be read: the segment's first when shuffling up, else its last. */
#define __PTXCC_SHUFFLE_WORD(Type, register, input, name, Lane, mode, limit)                       \
    __PTXCC_DEVICE Type name##_sync(unsigned mask, Type value, Lane lane, int width = 32)          \
    {                                                                                              \
        Type result;                                                                               \
        asm volatile("shfl.sync." mode ".b32 %0, %1, %2, %3, %4;"                                  \
                     : "=" register(result)                                                        \
                     : input(value), "rn"(lane), "rn"((32 - width) << 8 | limit), "rn"(mask));     \
        return result;                                                                             \
    }
#define __PTXCC_SHUFFLE_WIDE(Type, name, Lane)                                                     \
    __PTXCC_DEVICE Type name##_sync(unsigned mask, Type value, Lane lane, int width = 32)          \
    {                                                                                              \
        return __builtin_bit_cast(                                                                 \
            Type, name##_sync(mask, __builtin_bit_cast(unsigned long long, value), lane, width));  \
    }
#define __PTXCC_SHUFFLE(name, Lane, mode, limit)                                                   \
    __PTXCC_SHUFFLE_WORD(int, "r", "rn", name, Lane, mode, limit)                                  \
    __PTXCC_SHUFFLE_WORD(unsigned, "r", "rn", name, Lane, mode, limit)                             \
    __PTXCC_SHUFFLE_WORD(float, "f", "f", name, Lane, mode, limit)                                 \
    __PTXCC_DEVICE unsigned long long name##_sync(unsigned mask, unsigned long long value,         \
                                                  Lane lane, int width = 32)                       \
    {                                                                                              \
        unsigned long long high = name##_sync(mask, (unsigned)(value >> 32), lane, width);         \
        return high << 32 | name##_sync(mask, (unsigned)value, lane, width);                       \
    }                                                                                              \
    __PTXCC_SHUFFLE_WIDE(long, name, Lane)                                                         \
    __PTXCC_SHUFFLE_WIDE(unsigned long, name, Lane)                                                \
    __PTXCC_SHUFFLE_WIDE(long long, name, Lane)                                                    \
    __PTXCC_SHUFFLE_WIDE(double, name, Lane)                                                       \
    template <class Type> __PTXCC_DEVICE Type name(Type value, Lane lane, int width = 32)          \
    {                                                                                              \
        return name##_sync(__activemask(), value, lane, width);                                    \
    }
__PTXCC_SHUFFLE(__shfl, int, "idx", 31)
__PTXCC_SHUFFLE(__shfl_up, unsigned, "up", 0)
__PTXCC_SHUFFLE(__shfl_down, unsigned, "down", 31)
__PTXCC_SHUFFLE(__shfl_xor, int, "bfly", 31)

/* Which lanes hold the same bits as this one, and whether all do. */
#define __PTXCC_MATCH(Type, size, register)                                                        \
    __PTXCC_DEVICE unsigned __match_any_sync(unsigned mask, Type value)                            \
    {                                                                                              \
        unsigned lanes;                                                                            \
        asm volatile("match.any.sync." size " %0, %1, %2;"                                         \
                     : "=r"(lanes)                                                                 \
                     : register(value), "r"(mask));                                                \
        return lanes;                                                                              \
    }                                                                                              \
    __PTXCC_DEVICE unsigned __match_all_sync(unsigned mask, Type value, int *all_match)            \
    {                                                                                              \
        unsigned lanes;                                                                            \
        asm volatile("match.all.sync." size " %0, %1, %2;"                                         \
                     : "=r"(lanes)                                                                 \
                     : register(value), "r"(mask));                                                \
        *all_match = lanes != 0;                                                                   \
        return lanes;                                                                              \
    }
__PTXCC_MATCH(int, "b32", "r")
__PTXCC_MATCH(unsigned, "b32", "r")
__PTXCC_MATCH(float, "b32", "f")
__PTXCC_MATCH(long, "b64", "l")
__PTXCC_MATCH(unsigned long, "b64", "l")
__PTXCC_MATCH(long long, "b64", "l")
__PTXCC_MATCH(unsigned long long, "b64", "l")
__PTXCC_MATCH(double, "b64", "d")

#if __CUDA_ARCH__ >= 800
#define __PTXCC_REDUCE(Type, operation, type)                                                      \
    __PTXCC_DEVICE Type __reduce_##operation##_sync(unsigned mask, Type value)                     \
    {                                                                                              \
        Type result;                                                                               \
        asm volatile("redux.sync." #operation type " %0, %1, %2;"                                  \
                     : "=r"(result)                                                                \
                     : "rn"(value), "rn"(mask));                                                   \
        return result;                                                                             \
    }
__PTXCC_REDUCE(int, add, ".s32")
__PTXCC_REDUCE(int, min, ".s32")
__PTXCC_REDUCE(int, max, ".s32")
__PTXCC_REDUCE(unsigned, add, ".u32")
__PTXCC_REDUCE(unsigned, min, ".u32")
__PTXCC_REDUCE(unsigned, max, ".u32")
__PTXCC_REDUCE(unsigned, and, ".b32")
__PTXCC_REDUCE(unsigned, or, ".b32")
__PTXCC_REDUCE(unsigned, xor, ".b32")
#endif

#endif
