/* Loads and stores that say how to use the caches, and questions about state spaces. */
#ifndef __PTXCC_INTRINSICS_MEMORY_H
#define __PTXCC_INTRINSICS_MEMORY_H

#include "ptxcc/c_library.h"
#include "ptxcc/instructions.h"
#include "vector_types.h"

template <class Type> __PTXCC_DEVICE Type __ldg(const Type *p) { return __ptxcc_load_read_only(p); }

namespace __ptxcc
{

/* Keeps a parameter out of template argument deduction, so that its argument is converted. */
template <class Type> struct Same {
    typedef Type Itself;
};

/* What one instruction moves, by its size in bytes. */
template <int size> struct Access;
template <> struct Access<1> {
    typedef unsigned char Bits;
};
template <> struct Access<2> {
    typedef unsigned short Bits;
};
template <> struct Access<4> {
    typedef unsigned Bits;
};
template <> struct Access<8> {
    typedef unsigned long long Bits;
};
template <> struct Access<16> {
    typedef uint4 Bits;
};

} // namespace __ptxcc

#define __PTXCC_BITS_OF(Type) typename __ptxcc::Access<sizeof(Type)>::Bits

#define __PTXCC_LOAD_SCALAR(policy, Bits, Held, type, register)                                    \
    __PTXCC_DEVICE Bits load_##policy(const Bits *p)                                               \
    {                                                                                              \
        Held v;                                                                                    \
        asm volatile("ld.global." #policy type " %0, [%1];"                                        \
                     : "=" register(v)                                                             \
                     : "l"(p)                                                                      \
                     : "memory");                                                                  \
        return v;                                                                                  \
    }
#define __PTXCC_STORE_SCALAR(policy, Bits, Held, type, register)                                   \
    __PTXCC_DEVICE void store_##policy(Bits *p, Held v)                                            \
    {                                                                                              \
        asm volatile("st.global." #policy type " [%0], %1;" ::"l"(p), register(v) : "memory");     \
    }
#define __PTXCC_SCALAR_ACCESSES(ACCESS, policy)                                                    \
    ACCESS(policy, unsigned char, unsigned short, ".u8", "h")                                      \
    ACCESS(policy, unsigned short, unsigned short, ".b16", "h")                                    \
    ACCESS(policy, unsigned, unsigned, ".b32", "r")                                                \
    ACCESS(policy, unsigned long long, unsigned long long, ".b64", "l")

#define __PTXCC_LOAD(policy)                                                                       \
    namespace __ptxcc                                                                              \
    {                                                                                              \
    __PTXCC_SCALAR_ACCESSES(__PTXCC_LOAD_SCALAR, policy)                                           \
    __PTXCC_DEVICE uint4 load_##policy(const uint4 *p)                                             \
    {                                                                                              \
        uint4 v;                                                                                   \
        asm volatile("ld.global." #policy ".v4.b32 {%0, %1, %2, %3}, [%4];"                        \
                     : "=r"(v.x), "=r"(v.y), "=r"(v.z), "=r"(v.w)                                  \
                     : "l"(p)                                                                      \
                     : "memory");                                                                  \
        return v;                                                                                  \
    }                                                                                              \
    }                                                                                              \
    template <class Type> __PTXCC_DEVICE Type __ld##policy(const Type *p)                          \
    {                                                                                              \
        return __builtin_bit_cast(Type, __ptxcc::load_##policy((const __PTXCC_BITS_OF(Type) *)p)); \
    }

#define __PTXCC_STORE(policy)                                                                      \
    namespace __ptxcc                                                                              \
    {                                                                                              \
    __PTXCC_SCALAR_ACCESSES(__PTXCC_STORE_SCALAR, policy)                                          \
    __PTXCC_DEVICE void store_##policy(uint4 *p, uint4 v)                                          \
    {                                                                                              \
        asm volatile("st.global." #policy ".v4.b32 [%0], {%1, %2, %3, %4};" ::"l"(p), "r"(v.x),    \
                     "r"(v.y), "r"(v.z), "r"(v.w)                                                  \
                     : "memory");                                                                  \
    }                                                                                              \
    }                                                                                              \
    template <class Type>                                                                          \
    __PTXCC_DEVICE void __st##policy(Type *p, typename __ptxcc::Same<Type>::Itself value)          \
    {                                                                                              \
        typedef __PTXCC_BITS_OF(Type) Bits;                                                        \
        __ptxcc::store_##policy((Bits *)p, __builtin_bit_cast(Bits, value));                       \
    }

/* The policies are in the PTX ISA, under "Cache Operators". */
#ifndef __PTXCC_WITHOUT_ACCESS_MODES /* see device.h */
__PTXCC_LOAD(ca)
__PTXCC_LOAD(cg)
__PTXCC_LOAD(cs)
__PTXCC_LOAD(lu)
__PTXCC_LOAD(cv)
__PTXCC_STORE(wb)
__PTXCC_STORE(cg)
__PTXCC_STORE(cs)
__PTXCC_STORE(wt)
#endif

#define __PTXCC_IS_IN_SPACE(test, space)                                                           \
    __PTXCC_INSTRUCTION(u32, test(const void *p),                                                  \
                        "{ .reg .pred p; isspacep." space " p, %1; selp.u32 %0, 1, 0, p; }",       \
                        "l"(p))
#define __PTXCC_FROM_GENERIC(name, space)                                                          \
    __PTXCC_DEVICE size_t __cvta_generic_to_##name(const void *p)                                  \
    {                                                                                              \
        size_t address;                                                                            \
        asm("cvta.to." space ".u64 %0, %1;" : "=l"(address) : "l"(p));                             \
        return address;                                                                            \
    }
#define __PTXCC_STATE_SPACE(test, name, space)                                                     \
    __PTXCC_IS_IN_SPACE(test, space)                                                               \
    __PTXCC_DEVICE void *__cvta_##name##_to_generic(size_t address)                                \
    {                                                                                              \
        void *p;                                                                                   \
        asm("cvta." space ".u64 %0, %1;" : "=l"(p) : "l"(address));                                \
        return p;                                                                                  \
    }
__PTXCC_STATE_SPACE(__isGlobal, global, "global")
__PTXCC_STATE_SPACE(__isShared, shared, "shared")
__PTXCC_STATE_SPACE(__isConstant, constant, "const")
__PTXCC_STATE_SPACE(__isLocal, local, "local")
__PTXCC_STATE_SPACE(__isGridConstant, grid_constant, "param")
__PTXCC_FROM_GENERIC(global, "global")
__PTXCC_FROM_GENERIC(constant, "const")
__PTXCC_FROM_GENERIC(local, "local")
__PTXCC_FROM_GENERIC(grid_constant, "param")

/* Tile copies convert dozens of neighbouring addresses, so the optimiser must see through this. */
__PTXCC_DEVICE size_t __cvta_generic_to_shared(const void *p)
{
    return __ptxcc_shared_offset((void *)p);
}

__PTXCC_DEVICE unsigned __isCtaShared(const void *p) { return __isShared(p); }
#if __CUDA_ARCH__ >= 900
__PTXCC_IS_IN_SPACE(__isClusterShared, "shared::cluster")
#endif

#if __CUDA_ARCH__ >= 800
/* The last `bytes - read` bytes become zeros. */
#define __PTXCC_ASYNC_COPY(bytes, cache)                                                           \
    __PTXCC_DEVICE void __nv_memcpy_async_shared_global_##bytes(void *to, const void *from,        \
                                                                unsigned read)                     \
    {                                                                                              \
        asm volatile("cp.async." cache ".shared.global [%0], [%1], " #bytes                        \
                     ", %2;" ::"r"((unsigned)__cvta_generic_to_shared(to)),                        \
                     "l"(__cvta_generic_to_global(from)), "r"(read)                                \
                     : "memory");                                                                  \
    }
__PTXCC_ASYNC_COPY(4, "ca")
__PTXCC_ASYNC_COPY(8, "ca")
__PTXCC_ASYNC_COPY(16, "cg")

/* Advice for the L2 cache, which we do not pass on. */
__PTXCC_DEVICE void *__nv_associate_access_property(const void *p, unsigned long long)
{
    return (void *)p;
}
#endif

/* Only a hint, which the optimiser does not use. */
__PTXCC_DEVICE void *__ptxcc_builtin_assume_aligned(const void *p, size_t, size_t = 0)
{
    return (void *)p;
}

#endif
