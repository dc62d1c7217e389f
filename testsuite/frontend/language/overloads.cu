// Which function a call or an operator chooses.
// RUN: check_language %s
#include "both.h"

struct Base {
    int id = 1;
    BOTH int hidden(int) { return 1; }
    BOTH int hidden(double) { return 2; }
    BOTH static int shared() { return 8; }
};
struct Middle : Base {
    using Base::hidden;
    BOTH int hidden(int) { return 3; }
};
struct Leaf : Middle {
};
enum Colour { Red, Green };
enum Tiny : char { Dot };
enum class Flags { None = 0, Read = 1, Write = 2 };
BOTH constexpr Flags operator|(Flags a, Flags b)
{
    return Flags(int(a) | int(b));
}

#define OVERLOAD(name, result, ...)                                                                \
    BOTH int name(__VA_ARGS__)                                                                     \
    {                                                                                              \
        return result;                                                                             \
    }
OVERLOAD(number, 1, int)
OVERLOAD(number, 2, double)
OVERLOAD(number, 3, char)
OVERLOAD(number, 4, const void *)
OVERLOAD(number, 5, bool)
OVERLOAD(number, 6, const Base *)
OVERLOAD(number, 7, const Middle *)
OVERLOAD(bind, 1, int &)
OVERLOAD(bind, 2, const int &)
OVERLOAD(bind, 3, int &&)
OVERLOAD(bind, 4, const Base &)
OVERLOAD(bind, 5, const Middle &)
OVERLOAD(point, 1, int *)
OVERLOAD(point, 2, const int *)
OVERLOAD(point, 3, ...)
BOTH int scaled(int value, int factor = number('a'), int offset = 0)
{
    return value * factor + offset;
}

struct Metres {
    float value;
    BOTH Metres(float value = 0) : value(value) {}
    BOTH friend Metres operator+(Metres a, Metres b) { return a.value + b.value; }
    BOTH Metres operator-() const { return -value; }
    BOTH Metres &operator+=(const Metres &other) { return *this = *this + other; }
    BOTH Metres &operator++() { return *this += 1; }
    BOTH Metres operator++(int) { return -(-++*this + 1); }
    BOTH bool operator<(Metres other) const { return value < other.value; }
    BOTH int kind() & { return 1; }
    BOTH int kind() const & { return 2; }
    BOTH int kind() && { return 3; }
};
struct Real {
    BOTH operator float() const { return 1.5f; }
};
struct Cells {
    int cells[2];
    BOTH operator int *() { return cells; }
    BOTH operator const int *() const { return cells + 1; }
};
struct Anything {
    template <class T> BOTH operator T() const { return T(sizeof(T)); }
};
struct Proxy {
    int &target;
    BOTH operator int &() const { return target; }
};
struct Handle {
    Leaf *leaf;
    BOTH Leaf *operator->() const { return leaf; }
    BOTH int operator()(int a, int b = 2) const { return a * b; }
    BOTH int &operator[](int) { return leaf->id; }
    BOTH explicit operator bool() const { return leaf; }
};
struct Outer {
    Handle handle;
    BOTH Handle operator->() const { return handle; }
};

namespace geometry
{
struct Point {
};
BOTH int describe(Point)
{
    return 1;
}
inline namespace v2
{
BOTH int version(Point)
{
    return 2;
}
} // namespace v2
} // namespace geometry

BOTH void ranking(int &failures, int one)
{
    Leaf leaf;
    const int constant = one;
    CHECK(number(short(1)) == 1 && number(1.f) == 2 && number(Red) == 1 && number(Dot) == 3);
    CHECK(number(&one) == 4 && number("") == 4 && number(one > 0) == 5 && number(&leaf) == 7);
    CHECK(bind(one) == 1 && bind(constant) == 2 && bind(1) == 3 && bind(1.5) == 3 &&
          bind(leaf) == 5);
    CHECK(point(&one) == 1 && point(&constant) == 2 && point(1.5) == 3);
    CHECK(scaled(2) == 6 && scaled(2, 5) == 10 && leaf.hidden(1) == 3 && leaf.hidden(1.) == 2);
    CHECK(leaf.shared() == 8 && describe(geometry::Point()) == 1 &&
          version(geometry::Point{}) == 2);
    int (*chosen)(double) = number;
    CHECK(chosen(0) == 2 && static_cast<int (*)(char)>(&number)(0) == 3);
}

TEST(one)
{
    ranking(failures, one);
    Metres length = 2.f;
    const Metres fixed;
    CHECK((1 + length + 3).value == 6 && (length++).value == 2 && (++length).value == 4);
    CHECK(length.kind() == 1 && fixed.kind() == 2 && Metres().kind() == 3 && fixed < 1.f);
    CHECK((one ? length : 7.f).value == 4 && (Flags::Read | Flags::Write) == Flags(3) &&
          (Red | Green) == 1);

    Real real;
    double total = real;
    total += real;
    CHECK(total == 3 && real * 2 == 3 && -real == -1.5f && real > 1 && number(real) == 2 &&
          (int)real == 1);
    Cells cells = {{4, 5}};
    const Cells &viewed = cells;
    int *first = cells;
    CHECK(cells[1] == 5 && *viewed == 5 && *(cells + 1) == 5 && *first == 4);
    short narrow = Anything();
    double wide = Anything();
    Proxy{one} += 2;
    CHECK(narrow == 2 && wide == 8 && one == 3 && real.operator float() == 1.5f);

    Leaf leaf;
    Handle handle{&leaf};
    handle[0] = 6;
    CHECK(handle && handle->id == 6 && Outer { handle } -> id == 6 && handle(4) == 8 && !Handle{});
    CHECK(handle.operator()(1, 1) == 1 && operator+(length, length).value == 8);
}
