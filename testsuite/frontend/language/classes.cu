// Bases, virtual functions, and what is known when compiling.
// RUN: check_language %s
#include "both.h"

struct Left {
    int left = 1;
    BOTH virtual int name() const { return 1; }
    BOTH virtual const Left *self() const { return this; }
};
struct Right {
    int right = 2;
    BOTH virtual int value(int) const = 0;
    BOTH int doubled() const { return 2 * value(right); }
};
class Both final : public Left, public Right
{
    int own;
    mutable int calls = 0;
    friend BOTH int peek(const Both &);

public:
    BOTH explicit Both(int own);
    BOTH int name() const override { return Left::name() + 10; }
    BOTH const Both *self() const override { return this; }
    BOTH int value(int n) const override { return calls++, own + n; }
    BOTH static int tag();
};
BOTH Both::Both(int own) : own(own) {}
BOTH int Both::tag()
{
    return 4;
}
BOTH int peek(const Both &both)
{
    return both.calls;
}

struct Renamed : Left {
    BOTH int name() const override { return 5; }
};
struct Reexported : Renamed {
    using Left::name;
};

struct Empty {
};
struct OnEmpty : Empty {
    int value;
};
struct Padded {
    long wide = 0;
    char narrow = 0;
};
struct InPadding : Padded {
    char extra = 7;
};

struct Vector {
    float x, y;
    BOTH constexpr Vector(float x, float y) : x(x), y(y) {}
    BOTH constexpr Vector operator*(float s) const { return {x * s, y * s}; }
};
struct Table {
    int squares[5];
    BOTH constexpr Table() : squares()
    {
        for (int i = 0; i < 5; i++)
            squares[i] = i * i;
    }
};
BOTH constexpr int length(const char *text)
{
    return *text ? 1 + length(text + 1) : 0;
}
BOTH constexpr int next_power(int n)
{
    int power = 1;
    while (power < n)
        power <<= 1;
    return power;
}
constexpr Vector unit = Vector(1, 2) * 2;
const int Limit = next_power(5);
struct Config {
    static constexpr int Rows = Limit / 2, Columns = Rows + 1;
    static constexpr float Scale = 0.25f;
    enum class Mode { Fast, Exact };
    struct Inner;
};
struct Config::Inner {
    Mode mode = Mode::Exact;
};
struct __attribute__((packed)) Packed {
    char c;
    int i;
    double d;
};

BOTH int by_reference(const int &value)
{
    return value;
}

TEST(one)
{
    Both both(5);
    const Left &left = both;
    Right *right = &both, *none = one ? (Both *)nullptr : &both;
    CHECK(left.name() == 11 && right->value(1) == 6 && right->doubled() == 14 && peek(both) == 2);
    CHECK((void *)right != &both && right == &both && static_cast<Both *>(right) == &both);
    CHECK(!none && !static_cast<Both *>(none) && static_cast<Both &>(*right).left == 1);
    Left sliced = left;
    CHECK(sliced.name() == 1 && left.self() == &both && Both::tag() == 4);

    CHECK(Reexported().name() == 5);

    OnEmpty on_empty;
    on_empty.value = -one;
    static_cast<Empty &>(on_empty) = Empty();
    InPadding in_padding;
    static_cast<Padded &>(in_padding) = Padded();
    CHECK(sizeof on_empty == 4 && on_empty.value == -1 && sizeof in_padding == 16 &&
          in_padding.extra == 7);

    constexpr Table table;
    static_assert(table.squares[3] == 9 && length("four") == 4 && unit.y == 4, "");
    int cells[Config::Rows][Config::Columns];
    CHECK(sizeof cells == 80 && table.squares[one + 1] == 4 && Config::Scale * unit.x == 0.5f);
    CHECK(Config::Inner().mode == Config::Mode::Exact && next_power(9 * one) == 16);
    Packed packed[2] = {{1, 2, 3}, {4, 5, 6}};
    packed[one].i += packed[one - 1].d;
    CHECK(sizeof packed == 26 && by_reference(packed[1].i) == 8);
}
