// Functions that take `...`, and other things that come from C's side of the language.
// RUN: check_language %s
#include "both.h"

#include <stdarg.h>

struct Point {
    char tag;
    double x;
};

typedef struct {
    unsigned char red, green, blue, alpha;
} Pixel __attribute__((aligned(4)));

BOTH double add_up(const char *kinds, va_list arguments)
{
    double sum = 0;
    for (; *kinds; kinds++)
        sum += *kinds == 'i'   ? va_arg(arguments, int)
               : *kinds == 'd' ? va_arg(arguments, double)
               : *kinds == 'p' ? *va_arg(arguments, const long *)
                               : va_arg(arguments, Point).x;
    return sum;
}

BOTH double twice_the_sum(const char *kinds, ...)
{
    va_list arguments, again;
    va_start(arguments, kinds);
    va_copy(again, arguments);
    double sum = add_up(kinds, arguments) + add_up(kinds, again);
    va_end(again);
    va_end(arguments);
    return sum;
}

BOTH constexpr size_t operator""_length(const char *, size_t length)
{
    return length;
}

TEST(one)
{
    long number = 100;
    double (*pointer)(const char *, ...) = twice_the_sum;
    CHECK(twice_the_sum("") == 0 && pointer("i", one) == 2);
    CHECK(twice_the_sum("idipsi", (char)1, 0.5f, (short)-3, &number, Point{'a', 0.25}, true) ==
          199.5);
    CHECK(alignof(Pixel) == 4 &&
          "ab"
          "c"_length == 3 &&
          __builtin_strlen("four") == 4);
}
