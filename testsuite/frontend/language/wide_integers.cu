// __int128: each operation on awkward values gives on the device what it gives on the host.
// RUN: check_language %s
#include "../../library/check.h"

#include <string.h>

typedef unsigned __int128 Unsigned;

struct Results {
    Unsigned integers[16];
    double reals[2];
};

template <class Wide> __host__ __device__ __noinline__ Wide quotient(Wide a, Wide b)
{
    return a / b;
}

template <class Wide> __host__ __device__ void compute(Results &results, Wide a, Wide b)
{
    bool divides = b != 0 && b != (Wide)-1;
    int count = b & 127;
    Wide stepped = a;
    stepped ^= 5;
    Unsigned order = (a < b) + 2 * (a <= b) + 4 * (a == b) + 8 * (a > 0) + 16 * !a;
    results = {{(Unsigned)a + b, (Unsigned)a - b, (Unsigned)a * b,
                Unsigned(divides ? quotient(a, b) : 0), Unsigned(divides ? a % b : 0),
                Unsigned(a & b), Unsigned(a | ~b), -(Unsigned)a, (Unsigned)a << count,
                Unsigned(a >> (b & 127)), order, (Unsigned)stepped, (Unsigned)(short)a,
                (Unsigned)(unsigned long)b, (Unsigned)(long)b, (Unsigned)(Wide)(double)(a / 4)},
               {(double)a, (float)a}};
}

constexpr Unsigned one = 1;
enum { COUNT = 12 };
__host__ __device__ constexpr Unsigned factorial(int n)
{
    return n ? n * factorial(n - 1) : 1;
}
static_assert(factorial(30) / factorial(28) == 870, "");

__host__ __device__ void compute_pair(Results *results, int index)
{
    const Unsigned values[COUNT] = {0,
                                    1,
                                    63,
                                    64,
                                    -one,
                                    ~0ul,
                                    one << 64,
                                    one << 127,
                                    (one << 127) - 1,
                                    factorial(33),
                                    -factorial(21) + 100,
                                    (one << 100) + (one << 47) + 1};
    compute<Unsigned>(results[2 * index], values[index / COUNT], values[index % COUNT]);
    compute<__int128>(results[2 * index + 1], values[index / COUNT], values[index % COUNT]);
}

__global__ void compute_all(Results *results, __int128 parameter)
{
    compute_pair(results, threadIdx.x);
    CHECK(parameter == -(__int128)factorial(25));
}

int main()
{
    static Results host[2 * COUNT * COUNT];
    Results *device;
    cudaMallocManaged(&device, sizeof host);
    compute_all<<<1, COUNT * COUNT>>>(device, -(__int128)factorial(25));
    cudaDeviceSynchronize();
    for (int i = 0; i < COUNT * COUNT; i++)
        compute_pair(host, i);
    CHECK(memcmp(host, device, sizeof host) == 0);
    return verdict();
}
