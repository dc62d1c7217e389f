// Aggregates, lists, and the ways of saying "nothing" or "zero".
// RUN: check_language %s
#include "both.h"
#include <initializer_list>

struct Inner {
    int a[2], b;
};
struct Outer {
    Inner inner[2];
    char name[4];
    union {
        int i;
        float f;
    };
};
struct Defaults {
    int a = 3, b = a * 2, c;
};
struct Derived : Inner {
    int own;
};
struct Counted {
    int value;
    BOTH Counted() : value(7) {}
    BOTH Counted(int value) : value(value) {}
};
struct Mixed {
    int plain;
    Counted counted;
};
struct Sum {
    int total = 0;
    BOTH Sum() : total(-1) {}
    BOTH Sum(int a, int b) : total(a * b) {}
    BOTH Sum(std::initializer_list<int> items)
    {
        for (int item : items)
            total += item;
    }
};
struct Holder {
    const int &number;
    int &target;
};
union Either {
    char small;
    long large;
};
struct Tagged {
    union {
        int number = 5;
        float real;
    };
    BOTH Tagged() {}
    BOTH Tagged(float real) : real(real) {}
};

BOTH int pick(Inner inner)
{
    return inner.b;
}
BOTH int pick(const char *)
{
    return -1;
}
BOTH Inner make(int b)
{
    return {{1}, b};
}
template <int N> BOTH int length(const int (&)[N])
{
    return N;
}

TEST(one)
{
    Outer outer = {1, 2, 3, {{4}, one}, "ab", 9};
    CHECK(outer.inner[0].b == 3 && outer.inner[1].a[1] == 0 && outer.inner[1].b == 1);
    CHECK(outer.name[1] == 'b' && outer.name[3] == 0 && outer.i == 9);
    Outer named = {.name = "x", .f = 2.f};
    CHECK(named.f == 2.f && named.inner[1].b == 0 && named.name[0] == 'x');
    Inner copies[] = {outer.inner[0], 5, 6, 7, make(8)};
    CHECK(sizeof copies == 3 * sizeof(Inner) && copies[1].b == 7 && copies[2].a[0] == 1);

    Defaults given{5}, empty{}, made = Defaults();
    CHECK(given.b == 10 && given.c == 0 && empty.b == 6 && made.b == 6 && made.c == 0);
    Derived derived{{{1, 2}, 3}, 4};
    CHECK(derived.a[1] == 2 && derived.own == 4);
    Counted row[4] = {1, {2}}, grid[2][2];
    Mixed mixed{}, valued = Mixed();
    CHECK(row[1].value == 2 && row[3].value == 7 && grid[1][1].value == 7);
    CHECK(mixed.plain == 0 && mixed.counted.value == 7 && valued.plain == 0);

    CHECK(Sum{2, 5}.total == 7 && Sum(2, 5).total == 10 && Sum{}.total == -1 && Sum({}).total == 0);
    std::initializer_list<int> kept = {one, 2, 3};
    auto deduced = {4, 5};
    auto single{6};
    CHECK(kept.size() == 3 && kept.begin()[0] == 1 && deduced.end()[-1] == 5 && single == 6);

    int target = 0;
    Holder holder{one + 40, target};
    holder.target = holder.number;
    CHECK(target == 41);
    Either either = {};
    CHECK(either.small == 0 && Tagged().number == 5 && Tagged(2.f).real == 2.f);
    CHECK(pick({{1, 2}, 3}) == 3 && length({1, 2, 3}) == 3 && int() == 0 && float{} == 0);
    Inner assigned;
    assigned = {7, 8, 9};
    target = {};
    CHECK(assigned.b == 9 && target == 0 && ((Inner){{1, 2}, one}).b == 1);
    assigned = {{assigned.a[1], assigned.a[0]}, 0};
    CHECK(assigned.a[0] == 8 && assigned.a[1] == 7);
}
