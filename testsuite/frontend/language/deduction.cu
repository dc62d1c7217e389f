// Class templates whose arguments come from an initialiser, packs of bases, and noexcept.
// RUN: check_language --expt-relaxed-constexpr %s
#include "both.h"

#include <array>
#include <utility>

template <class T, int N = 1> class Box
{
public:
    BOTH Box(T value) : value(value) {}
    BOTH Box(const T (&row)[N], int index) : value(row[index]) {}
    template <class U> BOTH Box(T *pointer, U extra) : value(*pointer + extra) {}
    T value;
};

template <class... Functions> struct Overloaded : Functions... {
    using Functions::operator()...;
};
template <class... Functions> BOTH Overloaded(Functions...)->Overloaded<Functions...>;

template <class T = int> struct Tag {
};

BOTH void may_throw() {}
template <class T> BOTH void small(T) noexcept(sizeof(T) < 8) {}

template <class T, T... Values> struct Sequence {
};
template <int... Values> using Numbers = Sequence<int, Values...>;
template <int First, int... Rest> BOTH int head_and_count(Numbers<First, Rest...>)
{
    return 10 * First + sizeof...(Rest);
}

template <auto Value> struct Constant {
    BOTH operator decltype(Value)() const { return Value; }
};

template <class T> struct Anything {
};
Anything(...)->Anything<int>;

// The second would try itself without end, if too few arguments did not rule it out first.
template <bool... Flags> BOTH int count_flags(Tag<>)
{
    return sizeof...(Flags);
}
template <bool... Flags, class First, class... Rest>
BOTH auto count_flags(First tag, bool, Rest... rest)
    -> decltype(count_flags<Flags..., true>(tag, rest...))
{
    return count_flags<Flags..., true>(tag, rest...);
}

TEST(one)
{
    CHECK(head_and_count(Numbers<4, 5, 6>()) == 42 && Constant<'a'>() + one == 'b');
    const short row[3] = {4, 5, 6};
    Box real(1.5), other(2.5);
    const Box chosen{row, one};
    Box copy = chosen;
    auto sum = Box(&one, 2.0);
    HAS_TYPE(real, Box<double>);
    HAS_TYPE(chosen, const Box<short, 3>);
    HAS_TYPE(copy, Box<short, 3>);
    HAS_TYPE(sum, Box<int>);
    HAS_TYPE(Tag(), Tag<int>);
    CHECK(real.value + other.value == 4 && copy.value == 5 && sum.value == 3);

    std::pair pair{one, 'a'};
    std::array array{1.f, 2.f, 3.f};
    HAS_TYPE(pair, std::pair<int, char>);
    CHECK(pair.second == 'a' && array.size() == 3);

    Overloaded kind{[](int) { return 1; }, [](double) { return 2; }};
    CHECK(kind(one) == 1 && kind(0.5) == 2);

    static_assert(noexcept(one + 1) &&noexcept(small(1)) &&noexcept(Tag<>()), "");
    static_assert(!noexcept(may_throw()) && !noexcept((small(1), small(1.0))), "");
    static_assert(noexcept(sizeof(head_and_count(Numbers<1>()))), "");

    Anything anything = {};
    HAS_TYPE(anything, Anything<int>);
    CHECK(count_flags(Tag<>(), true) == 1);
}
