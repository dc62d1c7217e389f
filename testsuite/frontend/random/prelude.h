// What the random programs are built on. g++ compiles them as they stand, and ptxcc with FN as
// __device__ or as __host__ __device__. Each NOTE prints a line: where it is, its expression's type
// and value, and a hash of the constructors and destructors that have run.
#include <cstdio>
#include <initializer_list>
#include <type_traits>

#ifdef __CUDACC__
#define GLOBAL __device__
#else
#define FN
#define GLOBAL
#endif

GLOBAL unsigned events;
GLOBAL int alive_count;
alignas(16) GLOBAL int numbers[1 << 16]; // what every pointer leads to

inline FN void event(unsigned kind)
{
    events += kind * kind * 2654435761u;
}
inline FN int alive()
{
    return alive_count;
}
inline FN bool yes()
{
    return alive_count >= 0;
}

template <class T> FN T &&declval() noexcept;
template <class T> using Same = T;
template <bool holds, class T> using If = std::enable_if_t<holds, T>;
using Function = int(int);
using SafeFunction = int(int) noexcept;

struct Seed {
};
struct Anything {
    template <class T> FN Anything(T &&) {}
};
struct Empty {
    Empty() = default;
    FN Empty(Seed, int) noexcept {}
};
struct Root {
    int v;
    FN Root(Seed, int x) noexcept : v(x) {}
};

using RootClass = Root; // a class's own name may be private to what derives from it

struct Tracked {
    int v;
    FN explicit Tracked(int x) : v(x) { begin(1); }
    FN Tracked(const Tracked &other) : v(other.v) { begin(2); }
    FN Tracked(Tracked &&other) noexcept : v(other.v) { begin(3); }
    FN Tracked &operator=(const Tracked &other) { return event(4), v = other.v, *this; }
    FN Tracked &operator=(Tracked &&other) noexcept { return event(5), v = other.v, *this; }
    FN ~Tracked() { event(6), alive_count--; }
    FN void begin(unsigned kind) { event(kind), alive_count++; }
    friend FN Tracked operator+(Tracked a, const Tracked &b) { return a.v += b.v, Tracked(a.v); }
};
struct Derived : Root, Tracked {
    using Tracked::v;
    FN explicit Derived(int x) : Root(Seed(), x + 1), Tracked(x) {}
};
struct Holder {
    Tracked part;
    int v;
};
template <class T> struct Wrapper {
    T v;
    FN Wrapper(const T &x) : v(x) {}
    FN decltype(auto) get() const { return (v); }
};

struct Shape {
    FN virtual int area() const = 0;
    FN virtual ~Shape() { event(7); }
};
struct Square : Shape {
    Tracked side;
    FN Square(int x) : side(x) {}
    FN int area() const override { return side.v * side.v; }
};
struct Tile : Derived, Square {
    FN Tile(int x) : Derived(x), Square(x + 1) {}
    FN int area() const final { return Square::area() + v; }
};

template <class T> FN int small(T x)
{
    return x % 100;
}
template <class T> FN Tracked make(T x)
{
    return Tracked(small(x));
}
template <class T> FN auto make_named(T x)
{
    Tracked named(small(x));
    return named;
}
inline FN Tracked pass(Tracked x)
{
    return x;
}
inline FN int by_value(Tracked x)
{
    return x.v++;
}
inline FN int by_reference(const Tracked &x)
{
    return x.v;
}
template <class... T> FN auto sum(T... x)
{
    return (x + ...);
}
template <class F, class... T> FN decltype(auto) apply(F f, T &&...x)
{
    return f(static_cast<T &&>(x)...);
}

// A number for each type, which tells its qualifiers and references too.
template <class T> struct Code {
    static constexpr int value = sizeof(T) + 20 * std::is_signed<T>::value +
                                 40 * std::is_floating_point<T>::value +
                                 80 * std::is_enum<T>::value + 160 * std::is_class<T>::value +
                                 320 * std::is_same<T, bool>::value;
};
template <class T, int step> struct CodeAfter {
    static constexpr int value = (Code<T>::value * 7 + step) % 100000;
};
template <class T> struct Code<const T> : CodeAfter<T, 1> {
};
template <class T> struct Code<T &> : CodeAfter<T, 2> {
};
template <class T> struct Code<T &&> : CodeAfter<T, 3> {
};
template <class T> struct Code<T *> : CodeAfter<T, 4> {
};
template <> struct Code<void> : CodeAfter<char, 5> {
};
template <> struct Code<Function> : CodeAfter<short, 5> {
};
template <> struct Code<SafeFunction> : CodeAfter<short, 6> {
};

template <class T> FN int category(T &&)
{
    return Code<T &&>::value % 97;
}

struct Pair {
    int v;
    unsigned short high;
};

template <class T> FN long long digest(const T &x)
{
    if constexpr (std::is_class<T>::value)
        return digest(x.v);
    else if constexpr (std::is_floating_point<T>::value)
        return x > 1e15 ? -1 : (long long)(x * 4);
    else if constexpr (std::is_arithmetic<T>::value || std::is_enum<T>::value)
        return (long long)x;
    else
        return x != nullptr;
}

// The events are read in a statement of their own, once the expression's temporaries are gone.
#define NOTE(...)                                                                                  \
    do {                                                                                           \
        int code = 0;                                                                              \
        long long noted = note(code, (__VA_ARGS__));                                               \
        printf("%d: %d %lld %x\n", __LINE__, code, noted, events);                                 \
        events = 0;                                                                                \
    } while (0)
template <class T> FN long long note(int &code, T &&x)
{
    code = Code<T &&>::value;
    return digest(x);
}

#define LOCALS(one)                                                                                \
    int i = one + 4, j = -7, &alias = j, array[3] = {one, 20, -3};                                 \
    const int fixed = one + 8;                                                                     \
    unsigned u = one - 3;                                                                          \
    char c = 'x';                                                                                  \
    unsigned char uc = 200;                                                                        \
    short s = -300;                                                                                \
    unsigned short us = 60000;                                                                     \
    long l = -one;                                                                                 \
    unsigned long ul = 5;                                                                          \
    bool flag = one;                                                                               \
    Pair pair{one, 9};                                                                             \
    struct {                                                                                       \
        unsigned up : 3;                                                                           \
        long down : 5;                                                                             \
    } counts{6, -2};                                                                               \
    Tracked t(one + 2);                                                                            \
    const Tracked other(11)
#define STATE                                                                                      \
    (i + 3 * j + array[0] + array[1] + array[2] + c + uc + s + us + l + flag + pair.high + t.v +   \
     ul + u)

// An operand of any type and category.
inline FN int successor(int x) noexcept
{
    return x + 1;
}
template <class T> FN T make_operand(int x)
{
    if constexpr (std::is_class<T>::value)
        return T(Seed(), x);
    else if constexpr (std::is_function<std::remove_pointer_t<T>>::value)
        return successor;
    else if constexpr (std::is_pointer<T>::value)
        return T(numbers + 48 * x);
    else
        return T(x);
}
template <class T> struct Operand {
    int x;
    FN T operator()() noexcept { return make_operand<T>(x); }
};
template <class T> struct Operand<T &> {
    std::remove_const_t<T> object;
    FN Operand(int x) : object(make_operand<std::remove_const_t<T>>(x)) {}
    FN T &operator()() noexcept { return object; }
};
template <class T> struct Operand<T &&> : Operand<T &> {
    using Operand<T &>::Operand;
    FN T &&operator()() noexcept { return static_cast<T &&>(this->object); }
};

template <class T> FN long long accept(Same<T> x) noexcept
{
    return digest(x);
}

// Gives the expression's value, its type, and whether it is noexcept; or -1 if it is not valid.
#define PROBE(name, ...)                                                                           \
    template <class A, class B>                                                                    \
    FN auto name(int, Operand<A> a = {5}, Operand<B> b = {3})->decltype(digest(__VA_ARGS__))       \
    {                                                                                              \
        return (digest(__VA_ARGS__) % 100000 * 100000 + Code<decltype((__VA_ARGS__))>::value) *    \
                   10 +                                                                            \
               noexcept(__VA_ARGS__);                                                              \
    }                                                                                              \
    template <class A, class B> FN long long name(long)                                            \
    {                                                                                              \
        return -1;                                                                                 \
    }

FN void run_all(int one);

#ifdef __CUDACC__
__global__ void kernel(int one)
{
    run_all(one);
}

int main(int argc, char **)
{
    cudaDeviceSetLimit(cudaLimitStackSize, 1 << 16);
    kernel<<<1, 1>>>(argc);
    return cudaDeviceSynchronize() != cudaSuccess;
}
#else
int main(int argc, char **)
{
    run_all(argc);
}
#endif
