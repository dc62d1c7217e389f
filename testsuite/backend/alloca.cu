// Memory from alloca is aligned for any type, is new at each call, and lasts until the function
// that took it returns, however the calls are optimised.
#include "../library/check.h"

#include <alloca.h>

__device__ int last_square(int n)
{
    int *squares = (int *)alloca(n * sizeof(int));
    CHECK((size_t)squares % 16 == 0);
    for (int i = 0; i < n; i++)
        squares[i] = i * i;
    return squares[n - 1];
}

struct Link {
    Link *next;
    int value;
};

__device__ int sum(const Link *list)
{
    return list ? list->value + sum(list->next) : 0;
}

__device__ int sum_by_recursion(int n, Link *list)
{
    if (n == 0)
        return sum(list);
    Link *link = (Link *)alloca(sizeof *link);
    *link = {list, n};
    return sum_by_recursion(n - 1, link);
}

__global__ void kernel(int n)
{
    for (int round = 0; round < 1000; round++) // together, more than the stack holds
        CHECK(last_square(n + threadIdx.x) == (n + threadIdx.x - 1) * (n + threadIdx.x - 1));

    Link *list = nullptr;
    for (int i = 1; i <= n; i++) {
        Link *link = (Link *)__builtin_alloca(sizeof *link);
        *link = {list, i};
        list = link;
    }
    CHECK(sum(list) == 15);
    CHECK(sum_by_recursion(n, nullptr) == 15);
}

int main()
{
    kernel<<<2, 40>>>(5);
    return verdict();
}
