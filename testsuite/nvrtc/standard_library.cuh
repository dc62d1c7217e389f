/* Facts about the standard headers, which hold for libstdc++'s and for our freestanding ones. */
#include <array>
#include <cassert>
#include <cfloat>
#include <climits>
#include <cmath>
#include <cstdarg>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <initializer_list>
#include <iterator>
#include <limits>
#include <new>
#include <type_traits>
#include <utility>

using namespace std;
#define SAME(...) static_assert(is_same_v<__VA_ARGS__>)

struct Base {
    int x, y;
};
struct Derived : Base {
    Derived(const Derived &) = delete;
};
enum class Small : char {};

static_assert(offsetof(Base, y) == 4 && alignof(std::max_align_t) == 16 &&
              sizeof(std::size_t) == 8);
static_assert(to_integer<int>(~(byte{1} << 2 | byte{1})) == 250);
static_assert(sizeof(std::uint_least16_t) == 2 && sizeof(std::intptr_t) == 8 && int8_t(-1) < 0);
static_assert(INT64_MIN == LLONG_MIN && UINT32_MAX == UINT_MAX && UINT64_C(1) << 63 > 0 &&
              SIZE_MAX == ULONG_MAX);

template <class T> using Limits = numeric_limits<T>;
static_assert(Limits<int>::min() == INT_MIN && Limits<const short>::max() == SHRT_MAX &&
              Limits<uint64_t>::max() == UINT64_MAX && Limits<bool>::max() &&
              Limits<unsigned>::lowest() == 0);
static_assert(Limits<long>::digits10 == 18 && Limits<uint8_t>::digits == 8 &&
              !Limits<Base>::is_specialized);
static_assert(Limits<float>::lowest() == -3.40282347e38f && Limits<float>::max() == FLT_MAX &&
              Limits<float>::epsilon() == FLT_EPSILON && FLT_EPSILON == 1.0f / (1 << 23) &&
              Limits<float>::min() == FLT_MIN && Limits<float>::min_exponent == FLT_MIN_EXP);
static_assert(Limits<double>::denorm_min() == DBL_TRUE_MIN && Limits<double>::max() == DBL_MAX &&
              Limits<double>::infinity() == INFINITY && Limits<double>::digits == DBL_MANT_DIG);

SAME(decay_t<const int &>, int);
SAME(decay_t<int[3]>, int *);
SAME(decay_t<int(char)>, int (*)(char));
SAME(remove_cv_t<const volatile int>, int);
SAME(remove_pointer_t<int *const>, int);
SAME(add_lvalue_reference_t<void>, void);
SAME(add_rvalue_reference_t<int>, int &&);
SAME(make_unsigned_t<const long long>, const unsigned long long);
SAME(make_signed_t<unsigned char>, signed char);
SAME(common_type_t<char, short, float>, float);
SAME(underlying_type_t<Small>, char);
SAME(conditional_t<false, int, enable_if_t<true>>, void);
SAME(make_index_sequence<3>, index_sequence<0, 1, 2>);
SAME(iterator_traits<const int *>::value_type, int);
static_assert(is_integral_v<const char> && !is_integral_v<Small> && is_enum_v<Small> &&
              is_scalar_v<Small>);
static_assert(is_signed_v<float> && is_unsigned_v<bool> && !is_signed_v<int *> &&
              !is_unsigned_v<Base>);
static_assert(is_pointer_v<void *const> && !is_pointer_v<int[1]> && is_array_v<int[]> &&
              is_function_v<void()>);
static_assert(is_base_of_v<Base, Derived> && is_convertible_v<Derived *, Base *> &&
              is_trivially_copyable_v<Base> && is_nothrow_move_assignable_v<Base> &&
              !is_copy_constructible_v<Derived>);
static_assert(conjunction_v<true_type, negation<false_type>> &&
              !disjunction_v<false_type, is_void<int>>);

__device__ int second(int count, ...)
{
    std::va_list list;
    va_start(list, count);
    va_arg(list, double);
    int value = va_arg(list, int);
    va_end(list);
    return value;
}

/* Gives 1234. */
extern "C" __global__ void k(int *out)
{
    array digits = {1, 2, 0};
    pair<int, float> both = make_pair(3, 0.0);
    std::memcpy(&digits.back(), &both.first, sizeof(int));
    for (int digit : digits)
        *out = 10 * *out + digit;
    assert(both == decltype(both)(3, 0) && std::isnan(NAN));
    *out = 10 * *out + std::sqrt(second(2, M_PI, std::abs(-16)));
}
