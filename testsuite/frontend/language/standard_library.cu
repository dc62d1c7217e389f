// The parts of the host's standard library that need nothing but the language.
// RUN: check_language --expt-relaxed-constexpr %s
// RUN: check_program -std=c++20 --expt-relaxed-constexpr -w %s
#include "both.h"
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>

using namespace std;

struct Plain {
    int a;
};
struct Fancy : Plain {
    BOTH Fancy(int) {}
    BOTH virtual ~Fancy() {}
};
enum class Small : uint8_t {};

template <class T> BOTH enable_if_t<is_integral<T>::value, int> sort_of(T)
{
    return 1;
}
template <class T> BOTH enable_if_t<is_floating_point_v<T>, int> sort_of(T)
{
    return 2;
}
template <size_t... Is> BOTH size_t total(index_sequence<Is...>)
{
    return (Is + ...);
}
template <class F, class... Ts> BOTH auto forward_to(F &&f, Ts &&...values)
{
    return f(std::forward<Ts>(values)...);
}

BOTH void traits()
{
    static_assert(is_same_v<remove_cv_t<const int>, int> && is_same_v<decay_t<int(&)[2]>, int *>);
    static_assert(is_same_v<conditional_t<false, int, char>, char> &&
                  is_same_v<make_unsigned_t<int>, unsigned>);
    static_assert(is_same_v<common_type_t<int, float, short>, float> &&
                  is_same_v<underlying_type_t<Small>, uint8_t>);
    static_assert(is_signed_v<float> && is_unsigned_v<size_t> && is_arithmetic_v<bool> &&
                  is_pointer_v<int *>);
    static_assert(is_base_of_v<Plain, Fancy> && is_convertible_v<int, Fancy> &&
                  !is_convertible_v<Plain, int>);
    static_assert(is_trivially_copyable_v<Plain> && !is_trivially_copyable_v<Fancy> &&
                  is_polymorphic_v<Fancy>);
    static_assert(is_default_constructible_v<Plain> && !is_default_constructible_v<Fancy> &&
                  is_enum_v<Small>);
    static_assert(is_copy_assignable_v<Plain> && is_move_constructible_v<Fancy> &&
                  is_destructible_v<Fancy>);
    static_assert(is_same_v<invoke_result_t<int (*)(char), int>, int> && is_function_v<int(char)>);
    static_assert(extent_v<int[3]> == 3 && alignment_of<double>::value == 8 &&
                  conjunction_v<true_type, is_void<void>>);
    static_assert(is_standard_layout_v<Plain> && is_class_v<Plain> && !is_empty_v<Plain> &&
                  is_const_v<const int>);
}

BOTH void alternatives(int &failures, int one)
{
    std::variant<int, float> number = 2.5f * one;
    CHECK(number.index() == 1 && std::get<float>(number) == 2.5f && !std::get_if<int>(&number));
    CHECK(std::visit([](auto x) { return int(2 * x); }, number) == 5);
    std::optional<int> some = one, none;
    CHECK(some.value() == 1 && none.value_or(7) == 7 && std::array<int, 2>{4, 5}.at(one) == 5);
}

BOTH void sequences(int &failures, int one)
{
    auto joined = tuple_cat(make_tuple(one, 2.5), make_pair('a', 4));
    CHECK(get<1>(joined) == 2.5 && get<3>(joined) == 4);
#if __cplusplus >= 202002L
    array<int, 4> cells = {4, 3, one, 2};
    sort(cells.begin(), cells.end());
    copy_backward(cells.begin(), cells.end() - 1, cells.end());
    CHECK(cells == array{1, 1, 2, 3});
    copy(cells.begin() + 1, cells.end(), cells.begin());
    CHECK(cells == array{1, 2, 3, 3} && cells != array{1, 2, 3, 4});
#endif
}

TEST(one)
{
    alternatives(failures, one);
    sequences(failures, one);
    traits();
    CHECK(sort_of(one) == 1 && sort_of(1.f) == 2 && total(make_index_sequence<4>{}) == 6);
    CHECK(numeric_limits<int>::max() == 2147483647 && numeric_limits<float>::infinity() > 1e38f);
    CHECK(numeric_limits<double>::epsilon() == 0x1p-52 && numeric_limits<float>::lowest() < 0);
    CHECK(isnan(numeric_limits<float>::quiet_NaN()) && std::isinf(1.f / (one - 1)) &&
          std::signbit(-0.0));
    CHECK(std::sqrt(4.f * one) == 2 && std::abs(-1.5 * one) == 1.5 && std::pow(2.f, 3 * one) == 8 &&
          sqrt(9 * one) == 3);
    CHECK(std::floor(1.5f * one) == 1 && std::fmax(1, 2.5) == 2.5 && abs(-one) == 1 &&
          std::exp(0.f * one) == 1);
    HAS_TYPE(std::sqrt(1.f), float);
    HAS_TYPE(std::sqrt(1), double);
    CHECK(std::min(one, 2) == 1 && std::max({1, 5 * one, 3}) == 5 &&
          std::clamp(9 * one, 0, 4) == 4);
    CHECK(forward_to(plus<int>(), one, 2) == 3 && less<>()(1, 2.5));

    pair<int, float> both = make_pair(one, 2.5f);
    auto [first, second] = both;
    array<int, 3> cells = {4, 5, std::move(one)};
    int sum = 0;
    for (int cell : cells)
        sum += cell;
    auto [x, y, z] = cells;
    CHECK(first == 1 && second == 2.5f && sum == 10 && cells.size() == 3 && cells[1] == 5 &&
          y == 5);
    tuple three = {one, 'a', 0.5};
    auto [i, c, d] = three;
    CHECK(get<2>(three) == 0.5 && c == 'a' && get<0>(make_tuple(7, 8)) == 7);
}
