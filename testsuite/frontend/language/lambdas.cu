// Closures, and what they capture.
// RUN: check_language %s
#include "both.h"

template <class F> BOTH int twice(F f, int x)
{
    return f(f(x));
}
template <int N> struct Number {
    static constexpr int value = N;
    BOTH constexpr operator int() const { return N; }
};
template <int N, class F> BOTH void repeat(F &&f)
{
    if constexpr (N > 0) {
        repeat<N - 1>(f);
        f(Number<N - 1>{});
    }
}
template <class... Ts> BOTH int later(Ts... values)
{
    return [=] { return (values + ...); }();
}
BOTH auto adder(int n)
{
    return [n](int x) { return x + n; };
}
template <class A, class B> struct Either : A, B {
    using A::operator();
    using B::operator();
};

struct Counter {
    int count = 1;
    BOTH int step() const { return 10; }
    BOTH int run()
    {
        auto by_pointer = [=] { return count += step(); };
        auto by_copy = [*this]() mutable { return [&] { return ++count; }(); };
        by_pointer();
        return by_copy() * 100 + [this] { return this->count; }();
    }
};

TEST(one)
{
    int a = one, b = 2, row[2] = {3, 4};
    auto copies = [=] { return a + row[1]; };
    auto refers = [&] { return ++a + row[1]; };
    auto mixed = [&, b](int a) -> long { return row[0] = a + b; };
    row[1] = 40;
    b = 20;
    CHECK(copies() == 5 && refers() == 42 && a == 2 && mixed(5) == 7 && row[0] == 7);
    auto counts = [n = one * 10, &total = b]() mutable { return total += n++; };
    counts();
    CHECK(counts() == 41 && b == 41 && twice(adder(3), 1) == 7 && later(1, 2, one) == 4);
    CHECK([&] { return [=] { return a + b; }(); }() == 43 && Counter().run() == 211);

    [&] { HAS_TYPE(a, int); }();

    const int size = 3;
    constexpr float scale = 0.5f;
    CHECK([] {
        int cells[size] = {};
        return sizeof cells * scale;
    }() == 6);
    int (*plain)(int) = [](int x) { return x * x; };
    int (*generic)(int) = [](auto x) { return x + 1; };
    CHECK(plain(3) == 9 && generic(3) == 4 && (+[] { return 5; })() == 5);

    auto larger = [](const auto &x, auto y) { return x > y ? x : y; };
    auto count = [](auto &&...items) { return sizeof...(items); };
    auto factorial = [](auto self, int n) -> int { return n ? n * self(self, n - 1) : 1; };
    CHECK(larger(1, 2.5) == 2.5 && larger('b', 'a') == 'b' && count(1, a, "") == 3);
    CHECK(factorial(factorial, 5 * one) == 120);
    int total = 0;
    repeat<3>([&](auto i) {
        char bytes[decltype(i)::value + 1];
        total += sizeof bytes * Number<i>::value;
    });
    CHECK(total == 8);
    auto integer = [](int) { return 1; };
    auto real = [](double) { return 2; };
    Either<decltype(integer), decltype(real)> either{integer, real};
    constexpr auto square = [](int x) { return x * x; };
    static_assert(square(4) == 16, "");
    CHECK(either(1) == 1 && either(1.) == 2);
}
