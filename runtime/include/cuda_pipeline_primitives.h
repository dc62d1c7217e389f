/* Copies from global to shared memory that go on while the thread does other work.
 *
 * Before sm_80 there is no such instruction, and a GPU makes each copy at once. A missing wait is a
 * bug all the same. So the instructions are then written in comments that only the executor reads,
 * for `ptxrun --check`.
 */
#ifndef _CUDA_PIPELINE_PRIMITIVES_H_
#define _CUDA_PIPELINE_PRIMITIVES_H_

#include "cuda_runtime.h"

#ifdef __CUDACC_RTC__
#include "ptxcc/rtc_integers.h"
#else
#include <stdint.h>
#endif

#ifdef __CUDA_ARCH__

#if __CUDA_ARCH__ >= 800
#define __PTXCC_PIPELINE(text) text
#else
#define __PTXCC_PIPELINE(text) "//executor: " text "\n"

/* Returns whether the copy has been started. */
template <int __size>
__PTXCC_DEVICE bool __ptxcc_start_copy(void *to, const void *from, unsigned read)
{
    unsigned has_started = 0;
    if (__isShared(to) && __isGlobal(from))
        asm volatile(
            __PTXCC_PIPELINE("cp.async.ca.shared.global [%1], [%2], %3, %4; mov.u32 %0, 1;")
            : "+r"(has_started)
            : "r"((unsigned)__cvta_generic_to_shared(to)), "l"(__cvta_generic_to_global(from)),
              "n"(__size), "r"(read)
            : "memory");
    return has_started;
}
#endif

/* The size is 4, 8 or 16, and is the alignment too. The last `zero_count` bytes are not read. */
__PTXCC_DEVICE void __pipeline_memcpy_async(void *to, const void *from, size_t size,
                                            size_t zero_count = 0)
{
#if __CUDA_ARCH__ >= 800
    if (size == 4)
        __nv_memcpy_async_shared_global_4(to, from, size - zero_count);
    else if (size == 8)
        __nv_memcpy_async_shared_global_8(to, from, size - zero_count);
    else if (size == 16)
        __nv_memcpy_async_shared_global_16(to, from, size - zero_count);
#else
    if (size == 4   ? __ptxcc_start_copy<4>(to, from, size - zero_count)
        : size == 8 ? __ptxcc_start_copy<8>(to, from, size - zero_count)
                    : size == 16 && __ptxcc_start_copy<16>(to, from, size - zero_count))
        return;
    for (size_t i = 0; zero_count == 0 && i < size / 4; i++)
        ((unsigned *)to)[i] = ((const unsigned *)from)[i];
    for (size_t i = 0; zero_count > 0 && i < size; i++)
        ((char *)to)[i] = i < size - zero_count ? ((const char *)from)[i] : 0;
#endif
}

/* Closes a batch of copies. */
__PTXCC_DEVICE void __pipeline_commit()
{
    asm volatile(__PTXCC_PIPELINE("cp.async.commit_group;")::: "memory");
}

/* Waits for all batches but the last `count`, of which it leaves at most 8. */
__PTXCC_DEVICE void __pipeline_wait_prior(size_t count)
{
#define __PTXCC_WAIT(left)                                                                         \
    if (count == left || (left == 8 && count > 8))                                                 \
    asm volatile(__PTXCC_PIPELINE("cp.async.wait_group " #left ";")::: "memory")
    __PTXCC_WAIT(0);
    __PTXCC_WAIT(1);
    __PTXCC_WAIT(2);
    __PTXCC_WAIT(3);
    __PTXCC_WAIT(4);
    __PTXCC_WAIT(5);
    __PTXCC_WAIT(6);
    __PTXCC_WAIT(7);
    __PTXCC_WAIT(8);
#undef __PTXCC_WAIT
}

#endif
#endif
