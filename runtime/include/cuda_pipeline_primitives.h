/* Copies from global to shared memory that go on while the thread does other work. Before sm_80
 * there is no such instruction, and a copy is made at once. */
#ifndef _CUDA_PIPELINE_PRIMITIVES_H_
#define _CUDA_PIPELINE_PRIMITIVES_H_

#include "cuda_runtime.h"

#include <stdint.h>

#ifdef __CUDA_ARCH__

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
    for (size_t i = 0; zero_count == 0 && i < size / 4; i++)
        ((unsigned *)to)[i] = ((const unsigned *)from)[i];
    for (size_t i = 0; zero_count > 0 && i < size; i++)
        ((char *)to)[i] = i < size - zero_count ? ((const char *)from)[i] : 0;
#endif
}

/* Closes a batch of copies. */
__PTXCC_DEVICE void __pipeline_commit()
{
#if __CUDA_ARCH__ >= 800
    asm volatile("cp.async.commit_group;" ::: "memory");
#endif
}

/* Waits for all batches but the last `count`. The instruction needs a constant, and to wait for
 * more is always safe. */
__PTXCC_DEVICE void __pipeline_wait_prior(size_t count)
{
#if __CUDA_ARCH__ >= 800
    if (count == 0)
        asm volatile("cp.async.wait_group 0;" ::: "memory");
    else if (count == 1)
        asm volatile("cp.async.wait_group 1;" ::: "memory");
    else if (count == 2)
        asm volatile("cp.async.wait_group 2;" ::: "memory");
    else
        asm volatile("cp.async.wait_group 3;" ::: "memory");
#endif
}

#endif
#endif
