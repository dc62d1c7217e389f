// CUDA's qualifiers in each position and spelling. Both sides must read them alike.
//
// RUN: ptxcc -Xcompiler -Wall,-Wextra,-Werror %s -o program && ./program | grep -x PASS
// RUN: ptxcc -G -O2 -rdc=true %s -o program && ./program | grep -x PASS
#include "expect.h"

// clang-format off
__attribute__((constant)) int table[3] = {1, 2, 3};
int __attribute__((managed, aligned(16))) total;
[[gnu::device]] int bias = 7;
inline __attribute__((always_inline, host, __device__)) int both(int x) { return x + 1; }
__attribute__((device)) int bits() { return __popc(threadIdx.x); }

__attribute__((global)) __attribute__((launch_bounds(64)))
void as_attributes(const int __attribute__((grid_constant)) n)
{
    __attribute__((shared)) int first[4];
    int second[4] __attribute__((shared)), own = threadIdx.x;
    first[own] = second[own] = own;
    __syncthreads();
    atomicAdd(&total, first[3 - own] * own + second[3 - own] + table[n] + bias + both(bits()));
}

// In a declarator, a qualifier is that declarator's alone.
int after_name __managed__ = 1, on_host = 2, *__managed__ after_star, pair[2] __device__ = {3, 4};
struct Tally { int hits; } __managed__ tally, other_tally;
struct { char c; } __managed__ __attribute__((aligned(32))) wide;
enum Mode { OFF, ON } __constant__ mode = ON;
unsigned __managed__ long volatile among_types;
const int four = 4;
float __device__ from_number(1.5f), from_braces{2.5f}, from_name(four);
int (*__device__ in_parentheses)(int);
int (__device__ *has_no_effect)(int) = both;
extern "C" __managed__ int with_linkage = 5;

__device__ int (parenthesised)(int x) { return __popc(x); }
int *__device__ same(int *p) { return p + __popc(0); }
static __forceinline__ __device__ int (&first_set(int (&a)[2]))[2] { a[0] = __popc(1); return a; }
struct Member { int v; int get() const __device__ { return __ffs(v); } };

__global__ static auto in_positions(short, int (*)[2], int Tally::*) -> void
{
    int a[2];
    in_parentheses = parenthesised;
    after_star = same(&after_name);
    after_name += pair[1] + with_linkage;
    tally.hits = mode + first_set(a)[0];
    other_tally.hits = sizeof wide + Member{4}.get();
    among_types = from_number + from_braces + from_name + in_parentheses(7);
}
// clang-format on

template <class T> __managed__ T value = T(3);
template <> __managed__ char value<char> = 'a';
template <class T> __managed__ int value<T *> = 40;
namespace space
{
template <class T, int N = 2> __managed__ T cells[N];
template <int> static __managed__ int unnamed;
template <class... Ts> __managed__ int arity = sizeof...(Ts);
} // namespace space

void __launch_bounds__(32) __global__(with_templates)()
{
    value<int> *= 2;
    space::cells<int>[1] = space::cells<int>[0] + value<char> + value<int *>;
    space::unnamed<3> += space::arity<int, char>;
}

__host__ __device__ int with_locals()
{
    struct Local {
        __device__ int on_device() { return __popc(3); }
        __host__ __device__ __forceinline__ int on_both() { return 1; }
    };
    int __shared__ one, two;
    one = two = Local().on_both();
    return one + two;
}

int main()
{
    cudaFuncAttributes attributes;
    cudaFuncGetAttributes(&attributes, as_attributes);
    as_attributes<<<1, 4>>>(2);
    EXPECT(total, 4 + 6 + 12 + 28 + 8);
    EXPECT(attributes.maxThreadsPerBlock, 64);

    int new_pair[] = {5, 6};
    float ten = 10;
    cudaMemcpyToSymbol(pair, new_pair, sizeof pair);
    cudaMemcpyToSymbol(from_name, &ten, sizeof ten);
    with_linkage++;
    in_positions<<<1, 1>>>(0, 0, 0);
    EXPECT(after_name, 13);
    EXPECT(after_star == &after_name, true);
    EXPECT(tally.hits, 2);
    EXPECT(other_tally.hits, sizeof wide + 3);
    EXPECT(among_types, 17);
    EXPECT(has_no_effect(on_host), 3);

    value<int> = 7;
    space::cells<int>[0] = 100;
    space::unnamed<3> = 5;
    with_templates<<<1, 1>>>();
    EXPECT(value<int>, 14);
    EXPECT(value<double>, 3);
    EXPECT(space::cells<int>[1], 237);
    EXPECT(space::unnamed<3>, 7);
    EXPECT(with_locals(), 2);
    return finish();
}
