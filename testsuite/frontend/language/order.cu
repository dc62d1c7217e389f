// What is evaluated, and in which order (C++17), and which object a name means.
// RUN: check_language %s
#include "both.h"

struct Counter {
    int calls = 0;
    enum { LIMIT = 7 };
    static BOTH int twice(int x) { return 2 * x; }
    static BOTH int pick(int) { return 1; }
    static BOTH int pick(float) { return 2; }
    BOTH Counter &next() { return calls++, *this; }
};

struct Length {
    BOTH operator int() const { return 1; }
    BOTH operator float() const { return 2.5f; }
    BOTH float sum() const { return operator int() + operator float() + Length::operator float(); }
};
struct Longer : Length {
    BOTH operator long() const { return 10; }
    BOTH float all() const { return operator float() + operator long(); }
};

BOTH int *advance(int &index, int *array)
{
    return index++, array;
}

struct Point {
    int x, y;
};

BOTH void constants_in_lambdas(int &failures)
{
    const int size = 3;
    constexpr Point corner = {1, 2};
    auto address = [&] {
        int sized[size] = {};
        return &size + sized[0];
    };
    auto named = [&corner] { return &corner; };
    auto nested = [&] { return [&] { return &size; }(); };
    CHECK(address() == &size && named() == &corner && nested() == &size);
    auto copied = [size, corner](const int *outer) {
        static_assert(size + corner.y == 5, "");
        return &size != outer;
    };
    CHECK(copied(&size));
}

TEST(one)
{
    int index = one, values[4] = {10, 11, 12, 13};
    CHECK((index + 0)[advance(index, values)] == 11 && index == 2);
    (index + 0)[advance(index, values)] += 5;
    CHECK(values[2] == 17 && 3 [values] == 13);

    Counter counter;
    int (*function)(int) = &counter.next().twice;
    int (*chosen)(float) = counter.next().pick;
    int (&referred)(int) = counter.next().pick;
    auto deduced = counter.next().twice;
    CHECK(function(2) == 4 && chosen(0) == 2 && referred(0) == 1 && deduced(1) == 2);
    CHECK(counter.next().LIMIT == 7 && counter.next().twice(1) == 2 && counter.calls == 6);

    CHECK(Length().sum() == 6 && Longer().all() == 12.5f && Longer().operator int() == 1);
    constants_in_lambdas(failures);
}
