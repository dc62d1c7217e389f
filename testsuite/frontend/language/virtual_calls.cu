// Virtual operators and conversion functions. Each class is first met in a call through a
// reference.
// RUN: check_language %s
#include "both.h"

struct Number {
    BOTH virtual operator int() { return 1; }
    BOTH virtual operator float() { return 2; }
};
struct Functor {
    BOTH virtual int operator()(int x) { return x; }
};
struct Named {
    BOTH virtual int name() { return 1; }
};
BOTH int as_int(Number &number)
{
    return number;
}
BOTH float as_float(Number &number)
{
    return number;
}
BOTH int apply(Functor &functor, int x)
{
    return functor(x);
}
BOTH auto name_member()
{
    return &Named::name;
}

struct Real : Number {
    BOTH operator float() { return 3; }
    BOTH operator char() { return 4; } // overrides nothing
};
struct Twice : Functor {
    BOTH int operator()(int x) { return 2 * x; }
};
struct Renamed : Named {
    BOTH int name() { return 2; }
};

// A function that the compiler writes to pass a call on makes no copy of its own.
struct Copied {
    int copies = 0;
    Copied() = default;
    BOTH Copied(const Copied &other) : copies(other.copies + 1) {}
};
struct Taker {
    int seen;
    BOTH Taker(Copied copied) : seen(copied.copies) {}
    BOTH virtual int take(Copied copied) { return copied.copies; }
};
struct Heir : Taker {
    using Taker::Taker;
};

TEST(one)
{
    auto member = name_member();
    Real real;
    Twice twice;
    Renamed renamed;
    CHECK(as_int(real) == 1 && as_float(real) == 3 && apply(twice, one) == 2);
    CHECK((static_cast<Named &>(renamed).*member)() == 2);

    Copied copied;
    Heir heir(copied);
    int (*from_lambda)(Copied) = [](Copied copy) { return copy.copies; };
    CHECK(heir.seen == 1 && (heir.*&Taker::take)(copied) == 1 && from_lambda(copied) == 1);
}
