// Functions whose result is `auto`, which is known only once the body has been checked.
// RUN: check_language %s
#include "both.h"

BOTH auto digits(int high, int low)
{
    return high * 10 + low;
}
BOTH auto half(int x)
{
    return x * 0.5;
}
BOTH auto point(float t)
{
    return make_float2(t, 2 * t);
}
BOTH auto nothing(int &x)
{
    x++;
}
BOTH decltype(auto) first(int *items)
{
    return items[0];
}
BOTH auto &&same(int &x)
{
    return x;
}
BOTH auto declared_first(int x);
BOTH auto declared_first(int x)
{
    return make_int3(x, x + 1, x + 2);
}
BOTH auto triangle(int n)
{
    if (n == 0)
        return 0L;
    return n + triangle(n - 1);
}

struct Counted {
    int *copies;
    BOTH explicit Counted(int *copies) : copies(copies) {}
    BOTH Counted(const Counted &other) : copies(other.copies) { ++*copies; }
};
BOTH auto counted(int *copies)
{
    return Counted(copies);
}

struct Scale {
    int factor;
    BOTH auto applier()
    {
        return [this](int v) { return v * factor; };
    }
    BOTH auto later() const;
    BOTH static auto unit() { return Scale{1}; }
    BOTH operator auto() const { return factor + 0.5f; }
};
BOTH auto Scale::later() const
{
    return make_double2(factor, -factor);
}

TEST(one)
{
    CHECK(digits(7 * one, 2) == 72 && half(one) == 0.5 && point(7 * one).y == 14);
    CHECK(declared_first(one).z == 3 && triangle(4 * one) == 10);
    int items[] = {one, 2};
    nothing(items[1]);
    first(items) += 4;
    same(items[1]) *= 2;
    CHECK(items[0] == 5 && items[1] == 6);
    int copies = 0;
    CHECK(counted(&copies).copies == &copies && copies == 0);
    Scale scale{6 * one};
    CHECK(scale.applier()(7) == 42 && scale.later().y == -6 && Scale::unit().factor == 1);
    CHECK(float(scale) == 6.5f);
    auto(*pointer)(int, int) = digits;
    CHECK(pointer(one, 3) == 13);
}
