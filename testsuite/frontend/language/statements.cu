// Control flow, scopes, and the declarations that only a block can hold.
// RUN: check_language %s
#include "both.h"

struct Countdown {
    struct Position {
        int n;
        BOTH int operator*() const { return n; }
        BOTH void operator++() { n--; }
        BOTH bool operator!=(int end) const { return n != end; }
    };
    int from;
    BOTH Position begin() const { return {from}; }
    BOTH int end() const { return 0; }
};

namespace spans
{
struct Span {
    int *first, *last;
};
BOTH int *begin(Span span)
{
    return span.first;
}
BOTH int *end(Span span)
{
    return span.last;
}
} // namespace spans

struct Pair {
    int number;
    float real;
};
typedef int T;

BOTH int classify(long value)
{
    int result = 0;
    switch (value) {
    default:
        result += 100;
        [[fallthrough]];
    case 1:
        result += 1;
        break;
    case 1L << 40:
    case 3 ... 5: {
        return 7;
    }
    case -1:
        for (int i = 0; i < 3; i++) {
            if (i == 1)
                continue;
            result += 10;
        }
    }
    return result;
}

BOTH int unrolled_copy(int count)
{
    int turns = (count + 2) / 3, sum = 0;
    switch (count % 3) {
    case 0:
        do {
            sum++;
        case 2:
            sum++;
        case 1:
            sum++;
        } while (--turns > 0);
    }
    return sum;
}

BOTH void loops(int &failures, int one)
{
    int sum = 0, left = 3 * one, values[] = {1, 2, 3};
    while (int n = left--)
        sum += n;
    for (left = 4; int n = left; left = n - 1) {
        if (n == 2)
            continue;
        sum += n;
    }
    CHECK(sum == 14);
    for (int &value : values)
        value *= 2;
    for (auto value : spans::Span{values, values + 2})
        sum += value;
    for (const auto &n : Countdown{3})
        sum += n;
    for (int n : {10, 20 * one})
        sum += n;
    CHECK(sum == 56);
    if (one)
        goto inside;
    while (sum < 60) {
        sum += 100;
    inside:
        sum++;
    }
    CHECK(sum == 158);
}

BOTH void declarations(int &failures, int one)
{
    T(x) = 2, *y = &x;
    {
        int T = 3;
        T *x;
        CHECK(T * x == 6);
    }
    if (int z = *y; z > 5)
        failures++;
    else
        CHECK(z == 2);
    union {
        int whole;
        unsigned char bytes[4];
    };
    whole = 0x0201 * one;
    CHECK(bytes[1] == 2);

    Pair pairs[] = {{1, 2.5f}, {3, 4.5f}};
    auto [number, real] = pairs[one];
    auto &[first, second] = pairs;
    first.number = 9;
    number++;
    CHECK(number == 4 && real == 4.5f && pairs[0].number == 9 && second.number == 3);
    for (const auto &[n, r] : pairs)
        x += n;
    CHECK(x == 14);

    struct Local {
        enum { Size = 3 };
        int cells[Size];
        BOTH int last() const { return cells[Size - 1]; }
    } local = {{1, 2, 3}};
    using Alias = Local;
    static const int table[] = {5, 6, 7};
    const int count = sizeof table / sizeof *table;
    int copy[count] = {table[one]};
    CHECK(Alias(local).last() == 3 && copy[0] == 6 && copy[count - 1] == 0);
}

TEST(one)
{
    CHECK(classify(one) == 1 && classify(2 * one) == 101 && classify(4 * one) == 7);
    CHECK(classify((long)one << 40) == 7 && classify(-one) == 20);
    CHECK(unrolled_copy(7 * one) == 7 && unrolled_copy(9 * one) == 9);
    loops(failures, one);
    declarations(failures, one);
}
