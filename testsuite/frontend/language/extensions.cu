// C's designators and GNU's extensions. g++ refuses most of the first, so it must never see them.
// RUN: check_language %s -DDEVICE_ONLY
#include "both.h"

struct Point {
    int x, y;
};
__device__ int sparse[6] = {[4] = 7, 8, [1] = 2};
__constant__ Point corners[2] = {[1] = {.y = 4, .x = 3}}, origin = {.y = 1};
__device__ int rows[][3] = {{1, [2] = 6}, {[1] = 7}};
static_assert(sizeof rows == 6 * sizeof(int), "");

struct List {
    int count;
    int items[];
};
__device__ List primes = {3, {2, 3, 5}};

__device__ constexpr const char *caller(const char *name = __builtin_FUNCTION())
{
    return name;
}
__device__ constexpr const char *where(const char *file = __builtin_FILE())
{
    return file;
}
__device__ bool are_equal(const char *a, const char *b)
{
    return *a == *b && (!*a || are_equal(a + 1, b + 1));
}

TEST(one)
{
    Point local[] = {[2].y = 5, [0] = {1, 2}}, old = {x : one, y : 2};
    CHECK(sparse[0] == 0 && sparse[1] == 2 && sparse[5] == 8 && corners[1].x == 3 && origin.y == 1);
    CHECK(sizeof local == 3 * sizeof(Point) && local[2].y == 5 && local[1].x == 0);
    CHECK(rows[0][2] == 6 && rows[1][1] == 7 && old.x == 1 && old.y == 2);
    CHECK(primes.items[primes.count - one] == 5);
    CHECK(are_equal(where(), __FILE__) && are_equal(caller(), "test"));
    CHECK(__builtin_constant_p(1 + 2) && !__builtin_constant_p(one));
    constexpr const char *text = "01";
    CHECK(text[one] == '1');
}
