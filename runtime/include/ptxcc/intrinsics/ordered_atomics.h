/* __nv_atomic_load, __nv_atomic_fetch_add and so on: atomics with C++'s memory orders and
 * CUDA's scopes.
 *
 *     __nv_atomic_fetch_add(p, 1, __NV_ATOMIC_RELEASE, __NV_THREAD_SCOPE_BLOCK)
 *
 * is `atom.add.release.cta`. The order and the scope are constants, so the choice among the
 * instructions folds away. Sequential consistency is a fence before the access (PTX ISA, "Memory
 * Consistency Model").
 */
#ifndef __PTXCC_INTRINSICS_ORDERED_ATOMICS_H
#define __PTXCC_INTRINSICS_ORDERED_ATOMICS_H

#define __CUDACC_DEVICE_ATOMIC_BUILTINS__ 1

enum {
    __NV_ATOMIC_RELAXED,
    __NV_ATOMIC_CONSUME,
    __NV_ATOMIC_ACQUIRE,
    __NV_ATOMIC_RELEASE,
    __NV_ATOMIC_ACQ_REL,
    __NV_ATOMIC_SEQ_CST
};
enum {
    __NV_THREAD_SCOPE_THREAD,
    __NV_THREAD_SCOPE_BLOCK,
    __NV_THREAD_SCOPE_CLUSTER,
    __NV_THREAD_SCOPE_DEVICE,
    __NV_THREAD_SCOPE_SYSTEM
};

#if defined __CUDA_ARCH__ && !defined __PTXCC_WITHOUT_ACCESS_MODES /* see device.h */
#include "atomic_instructions.h"

namespace __ptxcc
{

#define __PTXCC_IN_ORDER(order, scope) Instruction::template run<order, scope>(operands...)

/* Before sm_90, the device stands for a cluster. */
template <class Instruction, const char *order, class... Operands>
__PTXCC_DEVICE auto in_scope(int scope, Operands... operands)
    -> decltype(__PTXCC_IN_ORDER(order, word::gpu))
{
#if __CUDA_ARCH__ >= 900
    if (scope == __NV_THREAD_SCOPE_CLUSTER)
        return __PTXCC_IN_ORDER(order, word::cluster);
#endif
    return scope <= __NV_THREAD_SCOPE_BLOCK    ? __PTXCC_IN_ORDER(order, word::cta)
           : scope <= __NV_THREAD_SCOPE_DEVICE ? __PTXCC_IN_ORDER(order, word::gpu)
                                               : __PTXCC_IN_ORDER(order, word::sys);
}

/* The words are what the instruction has for acquiring, for releasing and for both. */
template <class Instruction, const char *acquire = word::acquire,
          const char *release = word::release, const char *both = word::acq_rel, class... Operands>
__PTXCC_DEVICE auto ordered(int order, int scope, Operands... operands)
    -> decltype(__PTXCC_IN_ORDER(both, word::gpu))
{
    if (order == __NV_ATOMIC_SEQ_CST)
        in_scope<Fence, word::relaxed>(scope);
    return order == __NV_ATOMIC_RELAXED   ? in_scope<Instruction, word::relaxed>(scope, operands...)
           : order == __NV_ATOMIC_RELEASE ? in_scope<Instruction, release>(scope, operands...)
           : order == __NV_ATOMIC_ACQ_REL ? in_scope<Instruction, both>(scope, operands...)
                                          : in_scope<Instruction, acquire>(scope, operands...);
}

template <class Type, const char *operation, const char *kind>
__PTXCC_DEVICE Type update(volatile Type *p, const Type &value, int order, int scope)
{
    return __builtin_bit_cast(
        Type, (ordered<Update<operation, kind>>(order, scope, (__PTXCC_ATOMIC_BITS(Type) *)p,
                                                bits_of(value))));
}

__PTXCC_DEVICE bool are_same(unsigned long long a, unsigned long long b) { return a == b; }
__PTXCC_DEVICE bool are_same(ulonglong2 a, ulonglong2 b) { return a.x == b.x && a.y == b.y; }

} // namespace __ptxcc

#define __PTXCC_LIKE(Type) typename __ptxcc::Same<Type>::Itself
#define __PTXCC_ORDER_AND_SCOPE int order, int scope = __NV_THREAD_SCOPE_SYSTEM

template <class Type>
__PTXCC_DEVICE Type __nv_atomic_load_n(const volatile Type *p, __PTXCC_ORDER_AND_SCOPE)
{
    return __builtin_bit_cast(
        Type,
        (__ptxcc::ordered<__ptxcc::Load, __ptxcc::word::acquire, __ptxcc::word::relaxed,
                          __ptxcc::word::acquire>(order, scope, (__PTXCC_ATOMIC_BITS(Type) *)p)));
}

template <class Type>
__PTXCC_DEVICE void __nv_atomic_store_n(volatile Type *p, __PTXCC_LIKE(Type) value,
                                        __PTXCC_ORDER_AND_SCOPE)
{
    __ptxcc::ordered<__ptxcc::Store, __ptxcc::word::relaxed, __ptxcc::word::release,
                     __ptxcc::word::release>(order, scope, (__PTXCC_ATOMIC_BITS(Type) *)p,
                                             __ptxcc::bits_of(value));
}

template <class Type>
__PTXCC_DEVICE Type __nv_atomic_exchange_n(volatile Type *p, __PTXCC_LIKE(Type) value,
                                           __PTXCC_ORDER_AND_SCOPE)
{
    return __ptxcc::update<Type, __ptxcc::word::exch, __ptxcc::word::b>(p, value, order, scope);
}

/* It never fails spuriously, and has the stronger of its two orders either way. */
template <class Type>
__PTXCC_DEVICE bool __nv_atomic_compare_exchange_n(volatile Type *p, Type *expected,
                                                   __PTXCC_LIKE(Type) value, bool, int on_success,
                                                   __PTXCC_ORDER_AND_SCOPE)
{
    typedef __PTXCC_ATOMIC_BITS(Type) Bits;
    if (on_success == __NV_ATOMIC_RELEASE && order != __NV_ATOMIC_RELAXED)
        on_success = __NV_ATOMIC_ACQ_REL;
    Bits wanted = __ptxcc::bits_of(*expected);
    Bits old = __ptxcc::ordered<__ptxcc::CompareAndSwap>(
        on_success > order ? on_success : order, scope, (Bits *)p, wanted, __ptxcc::bits_of(value));
    if (__ptxcc::are_same(old, wanted))
        return true;
    *expected = __builtin_bit_cast(Type, old);
    return false;
}

/* The same four, with their values in memory. */
template <class Type>
__PTXCC_DEVICE void __nv_atomic_load(const volatile Type *p, __PTXCC_LIKE(Type) * result,
                                     __PTXCC_ORDER_AND_SCOPE)
{
    *result = __nv_atomic_load_n(p, order, scope);
}

template <class Type>
__PTXCC_DEVICE void __nv_atomic_store(volatile Type *p, const __PTXCC_LIKE(Type) * value,
                                      __PTXCC_ORDER_AND_SCOPE)
{
    __nv_atomic_store_n(p, *value, order, scope);
}

template <class Type>
__PTXCC_DEVICE void __nv_atomic_exchange(volatile Type *p, const __PTXCC_LIKE(Type) * value,
                                         __PTXCC_LIKE(Type) * old, __PTXCC_ORDER_AND_SCOPE)
{
    *old = __nv_atomic_exchange_n(p, *value, order, scope);
}

template <class Type>
__PTXCC_DEVICE bool __nv_atomic_compare_exchange(volatile Type *p, Type *expected,
                                                 const __PTXCC_LIKE(Type) * value, bool is_weak,
                                                 int on_success, __PTXCC_ORDER_AND_SCOPE)
{
    return __nv_atomic_compare_exchange_n(p, expected, *value, is_weak, on_success, order, scope);
}

/* Each has a form that returns the old value, and one that returns nothing. */
#define __PTXCC_ORDERED_ARITHMETIC(name, operation, kind, operand, takes_floats)                   \
    template <class Type>                                                                          \
    __PTXCC_DEVICE Type __nv_atomic_fetch_##name(volatile Type *p, __PTXCC_LIKE(Type) value,       \
                                                 __PTXCC_ORDER_AND_SCOPE)                          \
    {                                                                                              \
        static_assert((sizeof(Type) == 4 || sizeof(Type) == 8) &&                                  \
                          (takes_floats || Type(0.5) == 0),                                        \
                      "__nv_atomic_" #name " does not take this type");                            \
        return __ptxcc::update<Type, __ptxcc::word::operation, kind>(p, operand, order, scope);    \
    }                                                                                              \
    template <class Type>                                                                          \
    __PTXCC_DEVICE void __nv_atomic_##name(volatile Type *p, __PTXCC_LIKE(Type) value,             \
                                           __PTXCC_ORDER_AND_SCOPE)                                \
    {                                                                                              \
        __nv_atomic_fetch_##name(p, value, order, scope);                                          \
    }
__PTXCC_ORDERED_ARITHMETIC(add, add, (Type(0.5) == 0 ? __ptxcc::word::u : __ptxcc::word::f), value,
                           true)
__PTXCC_ORDERED_ARITHMETIC(sub, add, (Type(0.5) == 0 ? __ptxcc::word::u : __ptxcc::word::f), -value,
                           true)
__PTXCC_ORDERED_ARITHMETIC(min, min, (Type(-1) < 0 ? __ptxcc::word::s : __ptxcc::word::u), value,
                           false)
__PTXCC_ORDERED_ARITHMETIC(max, max, (Type(-1) < 0 ? __ptxcc::word::s : __ptxcc::word::u), value,
                           false)
__PTXCC_ORDERED_ARITHMETIC(and, and_, __ptxcc::word::b, value, false)
__PTXCC_ORDERED_ARITHMETIC(or, or_, __ptxcc::word::b, value, false)
__PTXCC_ORDERED_ARITHMETIC(xor, xor_, __ptxcc::word::b, value, false)

/* Like nvcc's, it is the strongest fence whatever the order. */
__PTXCC_DEVICE void __nv_atomic_thread_fence(int, int scope = __NV_THREAD_SCOPE_SYSTEM)
{
    __ptxcc::in_scope<__ptxcc::Fence, __ptxcc::word::relaxed>(scope);
}
#endif

#endif
