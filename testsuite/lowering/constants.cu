// What the compiler works out for itself: constant expressions, and variables' initial values.
// RUN: check_program --expt-relaxed-constexpr %s
#include "../library/check.h"

constexpr int fibonacci(int n)
{
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}
constexpr int length(const char *text)
{
    const char *end = text;
    while (*end)
        end++;
    return end - text;
}

struct Sieve {
    bool is_composite[50] = {};
    int count = 0;
    constexpr Sieve()
    {
        for (int i = 2; i < 50; i++) {
            count += !is_composite[i];
            for (int j = 2 * i; j < 50; j += i)
                is_composite[j] = true;
        }
    }
};
constexpr Sieve sieve;

struct Flags {
    unsigned low : 3;
    int signed_part : 7;
    unsigned long wide : 40;
};
struct Node {
    const Node *next;
    const char *name;
    int (*function)(int);
};
struct Cell {
    __device__ Cell() {}
    float x, y;
};

__device__ int twice(int x)
{
    return 2 * x;
}
__device__ Flags flags = {5, -3, 1ul << 39};
extern __device__ Node second;
__device__ Node first = {&second, "first" + 1, twice};
__device__ Node second = {&first, "second"};
__device__ int numbers[6] = {1, 2, fibonacci(10)};
__device__ int *const last = &numbers[2];
__constant__ double ratios[] = {1.0 / 3, -0.0, 1e-320, (float)0.1};
__device__ float zeros[1 << 24] = {0};
__device__ Cell cells[1 << 22];
constexpr int host_table[] = {10, 20, 30};

__global__ void kernel(int index)
{
    static_assert(fibonacci(20) == 6765 && length("hello") == 5 && sieve.count == 15, "");
    static_assert(-7 / 2 == -3 && -7 % 2 == -1 && -8 >> 1 == -4 && (unsigned char)300 == 44, "");
    static_assert(&numbers[4] - numbers == 4 && numbers + 1 > numbers && &first != &second, "");
    static_assert((int)2.9 == 2 && 0.1f != 0.1 && (false && 1 / 0 ? 0 : 1), "");
    const int rows = 2;
    constexpr int columns = rows + length("a");
    int grid[rows][columns];
    CHECK(sizeof grid == 24);

    CHECK(flags.low == 5 && flags.signed_part == -3 && flags.wide == 1ul << 39);
    CHECK(first.next->next == &first && first.name[0] == 'i' && first.function(4) == 8 &&
          !second.function);
    CHECK(*last == 55 && numbers[5] == 0 && zeros[(1 << 24) - index] == 0 && cells[index].y == 0);
    CHECK(ratios[0] == 1.0 / 3 && signbit(ratios[1]) && ratios[2] > 0 && ratios[3] == 0.1f);
    constexpr int second_entry = host_table[1];
    constexpr bool is_composite = sieve.is_composite[4];
    CHECK(second_entry == 20 && is_composite);

    int a = 1, b = 2;
    __shared__ int shared;
    int *const pointers[] = {&a, &b, &shared};
    const int table[] = {3, 4, 5}, mixed[] = {3, index};
    *pointers[index] = 9;
    CHECK(b == 9 && pointers[2] == &shared && table[index] == 4 && mixed[index] == 1);
    static int calls = fibonacci(5);
    CHECK(calls++ == 5);
}

int main()
{
    kernel<<<1, 1>>>(1);
    return verdict();
}
