// `[=]` and `[&]` capture what the body uses, and not all that it names.
// RUN: check_language %s
#include "both.h"

struct Copied {
    int copies = 0;
    Copied() = default;
    BOTH Copied(const Copied &other) : copies(other.copies + 1) {}
};
struct Pair {
    int low, high;
};

TEST(one)
{
    double wide[4] = {};
    const int fixed = 3;
    int low = 2 * one;
    Pair pair{4, 5};
    auto measures = [=] { return sizeof wide + sizeof(decltype(pair)) + fixed + one; };
    auto hides = [=] {
        int wide = 6;
        return wide + pair.low;
    };
    CHECK(sizeof measures == sizeof(int) && measures() == 44);
    CHECK(sizeof hides == sizeof pair && hides() == 10);

    Copied copied;
    auto nested = [=] { return [=] { return copied.copies + low; }(); };
    auto generic = [=](auto x) {
        Copied copied;
        return x + copied.copies + low;
    };
    CHECK(sizeof generic == sizeof low && generic(1) == 3);
    auto refers = [&] { return [=] { return copied.copies; }(); };
    CHECK(nested() == 4 && refers() == 1 && sizeof refers == sizeof(void *));
}
