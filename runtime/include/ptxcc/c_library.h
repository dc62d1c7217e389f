/* The part of the C and C++ libraries that device code has, math aside. */
#ifndef __PTXCC_C_LIBRARY_H
#define __PTXCC_C_LIBRARY_H

#include "qualifiers.h"

#ifndef __CUDACC_RTC__
#include "c_macros.h"
#endif

/* The driver supplies these. The compiler turns a call of printf into one of vprintf. */
extern "C" __device__ int printf(const char *format, ...);
extern "C" __device__ void *malloc(size_t size);
extern "C" __device__ void *__cuda_syscall_aligned_malloc(size_t size, size_t alignment);
extern "C" __device__ void free(void *block);
extern "C" __device__ void __assertfail(const char *text, const char *file, unsigned line,
                                        const char *function, size_t character_size);
extern "C" __device__ void cudaGraphSetConditional(unsigned long long handle, unsigned value);

__PTXCC_DEVICE void *__nv_aligned_device_malloc(size_t size, size_t alignment)
{
    return __cuda_syscall_aligned_malloc(size, alignment);
}

/* What the system's `assert` calls. */
__PTXCC_DEVICE void __assert_fail(const char *text, const char *file, unsigned line,
                                  const char *function)
{
    __assertfail(text, file, line, function, 1);
}

__PTXCC_DEVICE void *memcpy(void *target, const void *source, size_t size)
{
    for (size_t i = 0; i < size; i++)
        ((unsigned char *)target)[i] = ((const unsigned char *)source)[i];
    return target;
}

__PTXCC_DEVICE void *memset(void *target, int value, size_t size)
{
    for (size_t i = 0; i < size; i++)
        ((unsigned char *)target)[i] = (unsigned char)value;
    return target;
}

/* The host's <algorithm> and <string_view> are written in these three. */
__PTXCC_DEVICE void *__ptxcc_builtin_memmove(void *target, const void *source, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        size_t at = target < source ? i : size - 1 - i;
        ((unsigned char *)target)[at] = ((const unsigned char *)source)[at];
    }
    return target;
}

__PTXCC_DEVICE constexpr int __ptxcc_builtin_memcmp(const void *a, const void *b, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        if (int difference = ((const unsigned char *)a)[i] - ((const unsigned char *)b)[i])
            return difference;
    }
    return 0;
}

__PTXCC_DEVICE constexpr size_t __ptxcc_builtin_strlen(const char *text)
{
    size_t length = 0;
    while (text[length])
        length++;
    return length;
}

/* What <stdarg.h> is written in. The arguments lie in a row, each at its own alignment. */
struct __builtin_va_list {
    size_t next;
};
template <class Type> __PTXCC_DEVICE Type __ptxcc_next_argument(__builtin_va_list &list)
{
    list.next = (list.next + alignof(Type) - 1 & -alignof(Type)) + sizeof(Type);
    return ((Type *)list.next)[-1];
}
#define __builtin_va_start(list, last) (void)((list).next = (size_t)__ptxcc_other_arguments())
#define __builtin_va_arg(list, ...) __ptxcc_next_argument<__VA_ARGS__>(list)
#define __builtin_va_copy(to, from) (void)((to) = (from))
#define __builtin_va_end(list) (void)(list)

__PTXCC_DEVICE long long clock64()
{
    long long cycles;
    asm volatile("mov.u64 %0, %%clock64;" : "=l"(cycles)::"memory");
    return cycles;
}

__PTXCC_DEVICE clock_t clock() { return clock64(); }

/* There are no exceptions on the device: when the heap is full, `new` gives a null pointer. */
__PTXCC_DEVICE void *operator new(size_t size) { return malloc(size); }
__PTXCC_DEVICE void *operator new[](size_t size) { return operator new(size); }
__PTXCC_DEVICE void *operator new(size_t, void *place) noexcept { return place; }
__PTXCC_DEVICE void *operator new[](size_t, void *place) noexcept { return place; }
__PTXCC_DEVICE void operator delete(void *block) { free(block); }
__PTXCC_DEVICE void operator delete[](void *block) { operator delete(block); }
__PTXCC_DEVICE void operator delete(void *block, size_t) { operator delete(block); }
__PTXCC_DEVICE void operator delete[](void *block, size_t) { operator delete[](block); }

namespace __PTXCC_STD
{
using ::clock;
using ::clock_t;
using ::free;
using ::malloc;
using ::memcpy;
using ::memset;
using ::printf;
} // namespace __PTXCC_STD

#endif
