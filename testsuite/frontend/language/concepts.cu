// Constraints choose among overloads and specialisations.
// RUN: check_language -std=c++20 %s
#include "both.h"
#include <concepts>

template <class T>
concept Sized = requires(const T &t)
{
    typename T::Item;
    {
        t.size()
        } -> std::convertible_to<int>;
    requires sizeof(T) > 1;
};
template <class T>
concept Number = std::integral<T> || std::floating_point<T>;

struct Row {
    using Item = int;
    int cells[3];
    BOTH int size() const { return 3; }
    BOTH bool operator==(const Row &other) const { return cells[0] == other.cells[0]; }
};

template <class T> BOTH int kind(T)
{
    return 0;
}
template <Number T> BOTH int kind(T)
{
    return 1;
}
template <std::signed_integral T> BOTH int kind(T)
{
    return 2;
}
template <class T>
requires Sized<T> &&(sizeof(T) > 4) BOTH int kind(T)
{
    return 3;
}
template <std::same_as<int>... Ts> BOTH int total(Ts... values) requires(sizeof...(Ts) > 1)
{
    return (values + ...);
}
BOTH int total(...)
{
    return -1;
}

template <class T> struct Box {
    T value;
    BOTH explicit(!Number<T>) Box(T value) : value(value) {}
    BOTH int get() const requires Number<T> { return value; }
    BOTH int get() const { return -1; }
};
template <Sized T> struct Box<T> {
    enum { special = 1 };
};
BOTH consteval int twice(int n)
{
    return 2 * n;
}

template <std::integral T> __global__ void constrained(T *p)
{
    *p = 1;
}
template __global__ void constrained(int *);

template <class T> struct Span {
    BOTH auto end() const { return 1.5; }
    BOTH int end() const requires std::integral<T> { return 2; }
};

TEST(one)
{
    CHECK(Span<int>().end() == 2 && Span<float>().end() == 1.5);
    static_assert(Sized<Row> && !Sized<int> && std::default_initializable<Row> &&
                  std::copyable<Row>);
    CHECK(kind(&one) == 0 && kind(1.f) == 1 && kind(1u) == 1 && kind(one) == 2 && kind(Row()) == 3);
    CHECK(total(1, one) == 2 && total(one) == -1 && total(1, 2.) == -1);
    Box<int> box = one;
    CHECK(box.get() == 1 && Box<int *>(&one).get() == -1 && Box<Row>::special);
    CHECK(!std::convertible_to<int *, Box<int *>> && Row{{1}} != Row{{2}});
    std::integral auto number = twice(2);
    auto has_size = []<class T>(T t) {
        return requires
        {
            t.size();
        };
    };
    CHECK(number == 4 && has_size(Row()) && !has_size(1));
}
