/* What a __device__ lambda in a host function becomes once ptxcc has rewritten it. Programs never
 * name any of this themselves. It holds no CUDA keyword, so that it can be precompiled.
 *
 * The lambda's type describes it, for the device side to read in a kernel's mangled name. An object
 * is one pointer, for the host's use, and then a copy of each captured variable, the last first.
 */
#ifndef __PTXCC_HOST_LAMBDAS_H__
#define __PTXCC_HOST_LAMBDAS_H__
#if defined(__CUDACC__) && __cplusplus >= 201103L

/* Each of these three tells what one name means. A number stands for the name. */
template <unsigned __name, class __T> struct __ptxcc_type;
template <unsigned __name, class __T, __T __value> struct __ptxcc_value;
template <unsigned __name, class __T, bool __is_known = false, unsigned long long __bits = 0>
struct __ptxcc_copy;

template <class... __Meanings> struct __ptxcc_arguments_of;
template <class __Signature> struct __ptxcc_host_call;
/* `__guessed` is 0 if the result is written out, and else the lambda's number plus 1. */
template <class __Result, unsigned long __guessed> struct __ptxcc_no_call;

namespace
{
/* `__Class` is that of the function around the lambda, or void. */
template <unsigned __number, class __Call, class __Class, class __Arguments, class... __Copies>
struct __ptxcc_lambda;
} // namespace

/* CUDA's three traits, which are bits of this value. */
template <class __T> struct __ptxcc_lambda_kind {
    static const int __value = 0;
};
template <class __T> struct __ptxcc_lambda_kind<const __T> : __ptxcc_lambda_kind<__T> {
};
template <class __T> struct __ptxcc_lambda_kind<volatile __T> : __ptxcc_lambda_kind<__T> {
};
template <class __T> struct __ptxcc_lambda_kind<const volatile __T> : __ptxcc_lambda_kind<__T> {
};
template <unsigned __number, class __Signature, class __Class, class __Arguments, class... __Copies>
struct __ptxcc_lambda_kind<
    __ptxcc_lambda<__number, __ptxcc_host_call<__Signature>, __Class, __Arguments, __Copies...>> {
    static const int __value = 1;
};
template <unsigned __number, class __Result, unsigned long __guessed, class __Class,
          class __Arguments, class... __Copies>
struct __ptxcc_lambda_kind<__ptxcc_lambda<__number, __ptxcc_no_call<__Result, __guessed>, __Class,
                                          __Arguments, __Copies...>> {
    static const int __value = __guessed ? 2 : 6;
};

#define __PTXCC_LAMBDA_IS(bit, ...) ((::__ptxcc_lambda_kind<__VA_ARGS__>::__value & bit) != 0)
#define __nv_is_extended_host_device_lambda_closure_type(...) __PTXCC_LAMBDA_IS(1, __VA_ARGS__)
#define __nv_is_extended_device_lambda_closure_type(...) __PTXCC_LAMBDA_IS(2, __VA_ARGS__)
#define __nv_is_extended_device_lambda_with_preserved_return_type(...)                             \
    __PTXCC_LAMBDA_IS(4, __VA_ARGS__)

#ifndef __CUDA_ARCH__

template <unsigned __name, class, class __T> __ptxcc_type<__name, __T> *__ptxcc_describe();
template <unsigned __name, class __T, __T __value>
__ptxcc_value<__name, __T, __value> *__ptxcc_describe();

template <class __T> __T __ptxcc_decayed(__T __value) { return __value; }

/* The closure captures each name by reference, and g++ leaves out those that are not locals. */
template <unsigned __count, class __Closure> void __ptxcc_expect_locals(const __Closure &)
{
    static_assert(sizeof(__Closure) >= __count * sizeof(void *),
                  "cannot tell what a __device__ lambda captures: a statement before it looks like "
                  "the declaration of a name that it uses; put that statement in parentheses");
}

/* The value of a constant: an integer's bits, or those of a double. Other types have none. */
template <class __T, bool = __is_class(__T) || __is_union(__T)> struct __ptxcc_number {
    static constexpr unsigned long long __of(__T __value) { return (unsigned long long)__value; }
};
template <class __T> struct __ptxcc_number<__T, true> {
    static unsigned long long __of(const volatile __T &) { return 0; }
};
template <class __T> struct __ptxcc_number<__T *, false> {
    static unsigned long long __of(__T *) { return 0; }
};
template <class __T, class __Class> struct __ptxcc_number<__T __Class::*, false> {
    static unsigned long long __of(__T __Class::*) { return 0; }
};
template <> struct __ptxcc_number<double> {
    static constexpr unsigned long long __of(double __value)
    {
        return __builtin_bit_cast(unsigned long long, __value);
    }
};
template <> struct __ptxcc_number<float> : __ptxcc_number<double> {
};
template <> struct __ptxcc_number<long double> : __ptxcc_number<double> {
};
template <class __T> constexpr unsigned long long __ptxcc_bits(const __T &__value)
{
    return __ptxcc_number<__decltype(__ptxcc_decayed(__value))>::__of(__value);
}

/* The host's part of a __host__ __device__ lambda: the closure, whose type has no name that the
 * device side could read. */
template <class __Result, class... __Parameters>
struct __ptxcc_host_call<__Result(__Parameters...)> {
    struct __any {
        virtual ~__any() {}
        virtual __any *__clone() const = 0;
        virtual __Result __call(__Parameters &&...) = 0;
    };
    template <class __Closure> struct __holder : __any {
        __Closure __closure;
        explicit __holder(const __Closure &__from) : __closure(__from) {}
        __any *__clone() const override { return new __holder(__closure); }
        __Result __call(__Parameters &&...__values) override
        {
            return __closure(static_cast<__Parameters &&>(__values)...);
        }
    };
    __any *__held;

    template <class __Closure>
    __ptxcc_host_call(int, const __Closure &__closure) : __held(new __holder<__Closure>(__closure))
    {
    }
    __ptxcc_host_call(const __ptxcc_host_call &__from) : __held(__from.__held->__clone()) {}
    void operator=(const __ptxcc_host_call &) = delete;
    ~__ptxcc_host_call() { delete __held; }
    __Result operator()(__Parameters... __values) const
    {
        return __held->__call(static_cast<__Parameters &&>(__values)...);
    }
};

/* Leaves a symbol in the assembly, by which ptxcc knows that host code relied on a guess. */
template <unsigned long __guessed> struct __ptxcc_asked {
    __attribute__((used)) static void __mark() {}
};
template <class __Result, unsigned long __guessed, class...>
struct __ptxcc_answer : __ptxcc_asked<__guessed> {
    typedef __Result __type;
};

/* The host's part of a __device__ lambda. */
template <class __Result, unsigned long __guessed> struct __ptxcc_no_call {
    void *__unused;
    template <class __Closure> __ptxcc_no_call(int, const __Closure &) : __unused() {}
    template <class... __Parameters>
    typename __ptxcc_answer<__Result, __guessed, __Parameters...>::__type
    operator()(__Parameters &&...) const
    {
        __ptxcc_device_only("<lambda>");
    }
};

template <class __Result, class __Closure, class... __Parameters>
__ptxcc_host_call<__Result(__Parameters...)>
__ptxcc_call_of(__Result (__Closure::*)(__Parameters...) const);
template <class __Result, class __Closure, class... __Parameters>
__ptxcc_host_call<__Result(__Parameters...)>
    __ptxcc_call_of(__Result (__Closure::*)(__Parameters...));

/* The rewrite spells the host's part, or gives void where it is the closure's to tell. */
template <class __Call, class __Closure> struct __ptxcc_call_for {
    typedef __Call __type;
};
template <class __Closure> struct __ptxcc_call_for<void, __Closure> {
    typedef __decltype(__ptxcc_call_of(&__Closure::operator())) __type;
};

template <class __T> struct __ptxcc_stored {
    __T __value;
    __ptxcc_stored(const __T &__from) : __value(__from) {}
};
template <class __T, size_t __count> struct __ptxcc_stored<__T[__count]> {
    alignas(__T) char __bytes[sizeof(__T[__count])];
    __ptxcc_stored(const __T (&__from)[__count])
    {
        __builtin_memcpy(__bytes, (const void *)__from, sizeof __bytes);
    }
};
template <class __T> struct __ptxcc_referent {
    typedef __T __type;
};
template <class __T> struct __ptxcc_referent<__T &> : __ptxcc_referent<__T> {
};
template <class __T> struct __ptxcc_referent<__T &&> : __ptxcc_referent<__T> {
};

/* A derived class reuses its base's tail padding, so these lie like the fields of one class. */
template <class __Call, class... __Copies> struct __ptxcc_copies : __Call {
    template <class __Closure>
    __ptxcc_copies(int, const __Closure &__closure) : __Call(0, __closure)
    {
    }
};
template <class __Call, unsigned __name, class __T, bool __is_known, unsigned long long __bits,
          class... __Rest>
struct __ptxcc_copies<__Call, __ptxcc_copy<__name, __T, __is_known, __bits>, __Rest...>
    : __ptxcc_copies<__Call, __Rest...> {
    __ptxcc_stored<typename __ptxcc_referent<__T>::__type> __copy;
    template <class __Closure, class __First, class... __Values>
    __ptxcc_copies(int, const __Closure &__closure, const __First &__first,
                   const __Values &...__values)
        : __ptxcc_copies<__Call, __Rest...>(0, __closure, __values...), __copy(__first)
    {
    }
};

/* Two files may have lambdas of one number, so each keeps what is instantiated on its own. */
namespace
{
template <unsigned __number, class __Call, class __Class, class __Arguments, class... __Copies>
struct __ptxcc_lambda : __ptxcc_copies<__Call, __Copies...> {
    using __ptxcc_copies<__Call, __Copies...>::__ptxcc_copies;
};

template <unsigned __number, class __Call, class __Class, class __Arguments, class... __Copies>
struct __ptxcc_maker {
    template <class __Closure, class... __Values,
              class __Pick = __ptxcc_call_for<__Call, __Closure>>
    static __ptxcc_lambda<__number, typename __Pick::__type, __Class, __Arguments, __Copies...>
    __make(const __Closure &__closure, const __Values &...__values)
    {
        return {0, __closure, __values...};
    }
};
} // namespace

#endif
#endif
#endif
