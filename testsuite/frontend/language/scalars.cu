// Literals, promotions, operators and pointers.
// RUN: check_language %s
#include "both.h"
#include <cstddef>
#include <cstdint>

enum Plain { A, B = 5, C, Wide = 1L << 40 };
enum class Scoped : unsigned char { X = 200, Y };
enum Small : short { Negative = -3 };
enum __attribute__((packed)) Tight { Most = 300 };
struct Bits {
    unsigned a : 3;
    int b : 5;
    unsigned : 0;
    unsigned long c : 40;
    bool d : 1;
};
struct Nested {
    char c;
    struct {
        short s[3];
    } inner[2];
};
BOTH constexpr unsigned long long operator""_k(unsigned long long n)
{
    return n * 1000;
}
BOTH constexpr size_t operator""_length(const char *, size_t length)
{
    return length;
}
BOTH int twice(int x)
{
    return 2 * x;
}
BOTH int thrice(int x)
{
    return 3 * x;
}

BOTH void literals(int &failures)
{
    HAS_TYPE(2147483647, int);
    HAS_TYPE(2147483648, long);
    HAS_TYPE(0x80000000, unsigned);
    HAS_TYPE(0xffffffffffffffff, unsigned long);
    HAS_TYPE(1ull, unsigned long long);
    HAS_TYPE(1lu, unsigned long);
    HAS_TYPE('a', char);
    HAS_TYPE(U'a', char32_t);
    HAS_TYPE("ab", const char(&)[3]);
    HAS_TYPE(1e3f, float);
    CHECK(0b101 == 5 && 017 == 15 && 1'000'000 == 1000000 && 0xe + 1 == 15 && 3_k == 3000);
    CHECK(0x1.8p1 == 3.0 && .5 == 0.5 && 1.f == 1 && 1e-2 == 0.01);
    CHECK(1.00000005960464477539062500000001f > 1.0f);
    CHECK('\n' == 10 && '\x41' == 'A' && '\101' == 'A' && '\'' == 39 && '\377' == (char)255);
    CHECK(sizeof "a\0b"
                 "c" == 5 &&
          sizeof L"ab" == 12 && sizeof u"\U0001F600" == 6);
    CHECK(sizeof "é" == 3 && "\u00e9"[1] == "é"[1] && U"é"[0] == 0xe9);
    CHECK(sizeof R"x(a\n")x" == 5 && R"(\)"[0] == '\\');
    CHECK("abc"_length == 3);
    CHECK(__func__[0] == 'l' && sizeof __func__ == 9);
}

BOTH void arithmetic(int &failures, int one)
{
    unsigned char small = 255 * one;
    HAS_TYPE(small + small, int);
    HAS_TYPE(1u + 1L, long);
    HAS_TYPE(1ul + 1LL, unsigned long long);
    HAS_TYPE(1L << 1ull, long);
    HAS_TYPE(+A, long);
    HAS_TYPE(one ? 1 : 2.f, float);
    HAS_TYPE(one ? small : small, unsigned char &);
    HAS_TYPE((one), int &);
    CHECK(small + one == 256 && (small += one) == 0 && --small == 255 && small++ == 255 && !small);
    CHECK(!(-one < 1u) && -one < 1L && -7 * one / 2 == -3 && -7 * one % 2 == -1);
    CHECK(-8 * one >> 1 == -4 && 0x80000000u * one >> 31 == 1 && ~one == -2);
    int mixed = 7;
    mixed *= 1.5 * one;
    CHECK(mixed == 10 && (mixed <<= 2L) == 40 && (mixed %= 7u) == 5);
    bool flag = 0.25 * one;
    flag += 2;
    CHECK(flag == true && (int)flag == 1);
    CHECK(C == 6 && sizeof(Plain) == 8 && (int)Scoped::Y == 201 && Scoped::X < Scoped::Y);
    CHECK(sizeof(Tight) == 2 && Negative * one < 0 && Scoped{200} == Scoped::X);
    int a = 1, b = 2;
    (one ? a : b) = 9;
    (a, b)++;
    CHECK(a == 9 && b == 3 && (one ?: 4) == 1 && (one - 1 ?: 4) == 4);
    CHECK(({
              int t = a;
              t * 2;
          }) == 18);
    CHECK((one || a++) && !(!one && a++) && a == 9);
}

BOTH void bit_fields(int &failures, int one)
{
    Bits bits = {9u * one, -3, 1ul << 39};
    CHECK(bits.a == 1 && bits.b == -3 && bits.c == 1ul << 39 && !bits.d && sizeof bits == 16);
    CHECK(bits.a - 2 < 0 && (bits.a = 15 * one) == 7 && ++bits.a == 0 && bits.a-- == 0 &&
          bits.a == 7);
    bits.a /= -one;
    bits.b += 20;
    bits.c <<= 1;
    CHECK(bits.a == 1 && bits.b == -15 && bits.c == 0);
}

BOTH void pointers(int &failures, int one)
{
    int grid[3][4] = {{0}, {4, 5, 6, 7}};
    int(*row)[4] = grid + one;
    CHECK((*row)[2] == 6 && 2 [*row] == 6 && row - grid == 1 && &grid[2][1] - *row == 5);
    Nested objects[4];
    CHECK(&objects[3] - &objects[one] == 2 && objects - (objects + 3) == -3);
    CHECK(offsetof(Nested, inner[1].s[2]) == 12);
    const void *erased = *row;
    CHECK(erased == &grid[1][0] && erased != nullptr && erased != NULL && erased != 0);
    CHECK(*reinterpret_cast<const int *>(reinterpret_cast<uintptr_t>(erased) + 4) == 5);
    int (*table[])(int) = {twice, &thrice};
    int (&named)(int) = twice;
    CHECK(table[one](2) == 6 && (**table[0])(2) == 4 && named(4) == 8 &&
          (one ? twice : thrice)(1) == 2);
    char text[6] = "abc", sized[] = {"de"};
    CHECK(text[2] == 'c' && text[5] == 0 && sizeof sized == 3);
    float real = one;
    CHECK(reinterpret_cast<unsigned &>(real) == 0x3f800000);
}

template <char... Digits> BOTH constexpr int operator""_digits()
{
    return sizeof...(Digits);
}
BOTH constexpr char operator""_second(const char *digits)
{
    return digits[1];
}

TEST(one)
{
    CHECK(0x1f_digits == 4 && 1.5_digits == 3 && 2.5_second == '.' && 17_second == '7');
    literals(failures);
    arithmetic(failures, one);
    bit_fields(failures, one);
    pointers(failures, one);
}
