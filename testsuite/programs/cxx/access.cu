// What private members and bases allow, and what they make of traits and substitution.
#include <cstdio>
#include <type_traits>

class Secret
{
    int value = 5;
    static __device__ int twice(int x) { return 2 * x; }
    friend __device__ int peek(const Secret &);
    friend __global__ void kernel(int *);
    template <typename T> friend struct Spy;

public:
    struct Inner {
        __device__ int of(const Secret &secret) { return secret.value; }
    };
    __device__ int apply(int (*function)(int) = twice) const
    {
        return [&] { return function(value); }();
    }
};

__device__ int peek(const Secret &secret)
{
    return secret.value;
}

template <typename T> struct Spy {
    static __device__ T on(const Secret &secret) { return secret.value; }
};

class Counter
{
protected:
    __device__ Counter() {}
    __device__ int next() { return ++count; }
    static __device__ int step() { return 7; }

public:
    int count = 0;
};

class Ticket : Counter
{
public:
    using Counter::next;
    using Counter::step;
};

template <typename Derived> class Mixin
{
    int hidden = 9;
    friend Derived;
};

struct Mixed : Mixin<Mixed> {
    __device__ int reveal() { return hidden; }
};

struct Node {
    int key;
    __device__ int get() { return key; }
};
struct Left : Node {
};
struct Right : Node {
};
struct Both : Left, Right {
    __device__ int digits()
    {
        Left::key = 1;
        Right::key = 2;
        return 10 * Left::get() + Right::get();
    }
};

class Unique
{
    Unique(const Unique &);

public:
    Unique() = default;
};
struct Holder {
    Unique unique;
};
struct Open {
    using type = int;
    int value;
};

template <typename T> constexpr __host__ __device__ auto has_value(T *t) -> decltype(t->value, 1)
{
    return 1;
}
constexpr __host__ __device__ int has_value(const void *)
{
    return 0;
}

template <typename T, typename = void> constexpr bool has_type = false;
template <typename T> constexpr bool has_type<T, std::void_t<typename T::type>> = true;

class Closed
{
    using type = int;
    int value;
};

__global__ void kernel(int *out)
{
    Secret secret;
    Ticket ticket;
    *out++ = peek(secret) + Spy<int>::on(secret) + Secret::Inner().of(secret) + secret.value;
    *out++ = secret.apply();
    *out++ = ticket.next() + Ticket::step();
    *out++ = ((Counter *)&ticket)->count;
    *out++ = Mixed().reveal();
    *out++ = Both().digits();
    *out++ = has_value((Open *)nullptr) && has_type<Open>;
    *out++ = has_value((Closed *)nullptr) || has_type<Closed>;
    *out++ = std::is_convertible<Ticket *, Counter *>::value;
    *out++ = std::is_convertible<Both *, Node *>::value;
    *out++ = std::is_default_constructible<Counter>::value;
    *out++ = std::is_copy_constructible<Unique>::value;
    *out++ = std::is_copy_constructible<Holder>::value;
}

int main()
{
    const int expected[] = {20, 10, 8, 1, 9, 12, 1, 0, 0, 0, 0, 0, 0};
    int *out, failures = 0;
    cudaMallocManaged(&out, sizeof expected);
    kernel<<<1, 1>>>(out);
    cudaDeviceSynchronize();
    for (unsigned i = 0; i < sizeof expected / sizeof *expected; i++) {
        if (out[i] != expected[i]) {
            std::printf("%u: got %d, expected %d\n", i, out[i], expected[i]);
            failures++;
        }
    }
    if (failures == 0)
        std::puts("PASS");
    return failures;
}
