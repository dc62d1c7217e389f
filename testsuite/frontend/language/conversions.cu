// Which of several conversions is chosen, and whether a copy is made.
// RUN: check_language %s
#include "both.h"

struct Source;
struct Target {
    int way;
    BOTH explicit Target(int way) : way(way) {}
    BOTH Target(const Source &) : way(1) {}
    BOTH Target(const Target &other) : way(other.way + 10) {}
};
struct Source {
    BOTH operator Target() { return Target(2); }
};

struct Handle {
    Target *target;
    BOTH explicit operator Target &() const { return *target; }
};

struct Cell {
    int *place;
    BOTH operator int &() const { return *place; }
};
struct Ratio {
    BOTH operator double() const { return 0.5; }
};
struct Text {
    BOTH operator const char *() const { return "text"; }
};

struct Parent {
    BOTH int operator+(int) { return 1; }
};
struct Child : Parent {
};
BOTH int operator+(const Child &, int)
{
    return 2;
}

// Friends that are defined in their class, and declared outside it too.
struct Sum;
BOTH Sum operator+(Sum, Sum);
struct Sum {
    int n;
    friend BOTH Sum operator+(Sum a, Sum b) { return {a.n + b.n}; }
    friend BOTH int total(Sum sum) { return sum.n; }
};
BOTH int total(Sum);

BOTH const int *const &view(int *const &pointer)
{
    return pointer;
}
template <class T> BOTH constexpr double narrow(const T &x)
{
    return x;
}
BOTH constexpr double operator""_hours(long double x)
{
    return narrow(x) * 60;
}

TEST(one)
{
    Source source;
    CHECK(Target(source).way == 2 && Target{source}.way == 2);
    CHECK(Target(static_cast<const Source &>(source)).way == 1 && Target{Target(3)}.way == 3);

    Target kept(4);
    CHECK(Target(Handle{&kept}).way == 14);
    using Fixed = const Target;
    HAS_TYPE(Target{Fixed(1)}, Target);
    HAS_TYPE(Target(Fixed(1)), Target);

    int number = one;
    Cell cell{&number};
    cell += 4;
    ++cell;
    const int &alias = cell;
    CHECK(number == 6 && &alias == &number);
    CHECK(Ratio() * 3 == 1.5 && (one ? Ratio() : 2.0) == 0.5 && Text()[one] == 'e');
    HAS_TYPE(one ? Text() : (void *)0, const void *);

    CHECK(::total(Sum{one} + Sum{2}) == 3 && Child() + one == 2);

    int *pointer = &number;
    CHECK((const void *)&view(pointer) == &pointer && 1.5_hours == 90);
}
