/* Thrust and CUB before 2.0 ask the standard library what a __device__ lambda returns, and would
 * compute in `int` unless that is written out. This stops them, as later versions stop themselves.
 */
#if !defined(__PTXCC_LAMBDA_RESULTS_H__) && defined(__PTXCC_HOST_LAMBDAS_H__) &&                   \
    defined(__CUDACC__) && !defined(__CUDA_ARCH__)
#define __PTXCC_LAMBDA_RESULTS_H__

#include <type_traits>

template <class __Lambda> struct __ptxcc_unknown_result {
    static_assert(sizeof(__Lambda) == 0,
                  "the host needs to know what this __device__ lambda returns: write its type "
                  "after '->', or make the lambda __host__ __device__");
    typedef int type;
};

#define __PTXCC_LAMBDA __ptxcc_lambda<__number, __ptxcc_no_call<int, false>, __Rest...>
#define __PTXCC_REFUSE(...)                                                                        \
    template <unsigned __number, class... __Rest, class... __Arguments>                            \
    struct std::__VA_ARGS__ : __ptxcc_unknown_result<__PTXCC_LAMBDA> {                             \
    }
#if __cplusplus >= 201703L
__PTXCC_REFUSE(invoke_result<__PTXCC_LAMBDA, __Arguments...>);
#else
__PTXCC_REFUSE(result_of<__PTXCC_LAMBDA(__Arguments...)>);
#endif
#undef __PTXCC_REFUSE
#undef __PTXCC_LAMBDA

#endif
