/* The atomic instructions, with any ordering and scope, on the bits of a value of each size.
 *
 *     Update<word::add, word::u>::run<word::release, word::cta>(p, 1U)
 *
 * is `atom.add.release.cta.u32`. The words go in through the constraint "C".
 */
#ifndef __PTXCC_INTRINSICS_ATOMIC_INSTRUCTIONS_H
#define __PTXCC_INTRINSICS_ATOMIC_INSTRUCTIONS_H

#include "memory.h"

namespace __ptxcc
{

namespace word
{
constexpr char relaxed[] = ".relaxed", acquire[] = ".acquire", release[] = ".release",
               acq_rel[] = ".acq_rel";
constexpr char cta[] = ".cta", cluster[] = ".cluster", gpu[] = ".gpu", sys[] = ".sys";
constexpr char add[] = ".add", min[] = ".min", max[] = ".max", exch[] = ".exch";
constexpr char and_[] = ".and", or_[] = ".or", xor_[] = ".xor";
constexpr char b[] = ".b", u[] = ".u", s[] = ".s", f[] = ".f";
} // namespace word

/* The bits of a type. 128 are in two registers, and are joined for the instruction. */
template <int size> struct Atomic : Access<size> {
};
template <> struct Atomic<16> {
    typedef ulonglong2 Bits;
};
#define __PTXCC_ATOMIC_BITS(Type) typename __ptxcc::Atomic<sizeof(Type)>::Bits

#define __PTXCC_RUN(Result, ...)                                                                   \
    template <const char *order, const char *scope> static __PTXCC_DEVICE Result run(__VA_ARGS__)
#define __PTXCC_AT(p) "l"(p), "C"(order), "C"(scope)

#define __PTXCC_ORDERED_LOAD(unused, Bits, Held, type, register)                                   \
    __PTXCC_RUN(Bits, Bits *p)                                                                     \
    {                                                                                              \
        Held v;                                                                                    \
        asm volatile("ld%2%3" type " %0, [%1];" : "=" register(v) : __PTXCC_AT(p) : "memory");     \
        return v;                                                                                  \
    }
struct Load {
    __PTXCC_SCALAR_ACCESSES(__PTXCC_ORDERED_LOAD, )
    __PTXCC_RUN(ulonglong2, ulonglong2 *p)
    {
        ulonglong2 v;
        asm volatile("{ .reg .b128 v; ld%3%4.b128 v, [%2]; mov.b128 {%0, %1}, v; }"
                     : "=l"(v.x), "=l"(v.y)
                     : __PTXCC_AT(p)
                     : "memory");
        return v;
    }
};

#define __PTXCC_ORDERED_STORE(unused, Bits, Held, type, register)                                  \
    __PTXCC_RUN(void, Bits *p, Held v)                                                             \
    {                                                                                              \
        asm volatile("st%1%2" type " [%0], %3;" ::__PTXCC_AT(p), register(v) : "memory");          \
    }
struct Store {
    __PTXCC_SCALAR_ACCESSES(__PTXCC_ORDERED_STORE, )
    __PTXCC_RUN(void, ulonglong2 *p, ulonglong2 v)
    {
        asm volatile("{ .reg .b128 v; mov.b128 v, {%3, %4}; st%1%2.b128 [%0], v; }" ::__PTXCC_AT(p),
                     "l"(v.x), "l"(v.y)
                     : "memory");
    }
};

#define __PTXCC_ORDERED_UPDATE(Bits, register)                                                     \
    __PTXCC_RUN(Bits, Bits *p, Bits v)                                                             \
    {                                                                                              \
        Bits old;                                                                                  \
        asm volatile("atom%4%2%3%5%6 %0, [%1], %7;"                                                \
                     : "=" register(old)                                                           \
                     : __PTXCC_AT(p), "C"(operation), "C"(kind), "n"(8 * sizeof v), register(v)    \
                     : "memory");                                                                  \
        return old;                                                                                \
    }
template <const char *operation, const char *kind> struct Update {
    __PTXCC_ORDERED_UPDATE(unsigned, "r")
    __PTXCC_ORDERED_UPDATE(unsigned long long, "l")
    __PTXCC_RUN(ulonglong2, ulonglong2 *p, ulonglong2 v)
    {
        asm volatile("{ .reg .b128 v; mov.b128 v, {%0, %1}; atom%5%3%4.b128 v, [%2], v; "
                     "mov.b128 {%0, %1}, v; }"
                     : "+l"(v.x), "+l"(v.y)
                     : __PTXCC_AT(p), "C"(operation)
                     : "memory");
        return v;
    }
};

#define __PTXCC_ORDERED_SWAP(Bits, type, register)                                                 \
    __PTXCC_RUN(Bits, Bits *p, Bits expected, Bits v)                                              \
    {                                                                                              \
        Bits old;                                                                                  \
        asm volatile("atom.cas%2%3" type " %0, [%1], %4, %5;"                                      \
                     : "=" register(old)                                                           \
                     : __PTXCC_AT(p), register(expected), register(v)                              \
                     : "memory");                                                                  \
        return old;                                                                                \
    }
struct CompareAndSwap {
    __PTXCC_ORDERED_SWAP(unsigned short, ".b16", "h")
    __PTXCC_ORDERED_SWAP(unsigned, ".b32", "r")
    __PTXCC_ORDERED_SWAP(unsigned long long, ".b64", "l")
    __PTXCC_RUN(ulonglong2, ulonglong2 *p, ulonglong2 expected, ulonglong2 v)
    {
        asm volatile("{ .reg .b128 e, v; mov.b128 e, {%5, %6}; mov.b128 v, {%0, %1}; "
                     "atom.cas%3%4.b128 v, [%2], e, v; mov.b128 {%0, %1}, v; }"
                     : "+l"(v.x), "+l"(v.y)
                     : __PTXCC_AT(p), "l"(expected.x), "l"(expected.y)
                     : "memory");
        return v;
    }
};

struct Fence {
    __PTXCC_RUN(void) { asm volatile("fence.sc%0;" ::"C"(scope) : "memory"); }
};

/* Of a value that may be volatile, or aligned to less than its size. */
template <class Type> __PTXCC_DEVICE __PTXCC_ATOMIC_BITS(Type) bits_of(const volatile Type &value)
{
    return __builtin_bit_cast(__PTXCC_ATOMIC_BITS(Type), const_cast<const Type &>(value));
}

} // namespace __ptxcc

#endif
