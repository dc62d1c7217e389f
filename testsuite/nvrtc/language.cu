// NVRTC's dialect: there is no host code, and almost nothing of the C and C++ libraries.
// RUN: check_nvrtc %s
#include "rtc.h"

static void test_host_code()
{
    const struct {
        const char *message, *source;
    } unqualified[] = {
        {"'f' is a host function", "int f() { return 1; }"},
        {"'f' is a host function", "constexpr int f();"},
        {"'f' is a host function", "template <class T> T f(T x) { return x; }"},
        {"'f' is a host function", "template <class T> struct S { struct In { int f(); }; };"},
        {"'f' is a host function", "struct S { friend int f(S) { return 1; } };"},
        {"is a host function", "struct S { public: ~S(); };"},
        {"'g' is a host function",
         "__device__ int f() { struct L { int g() { return 1; } }; return L().g(); }"},
        {"'x' is a host variable", "namespace n { int x; }"},
        {"'x' is a host variable", "const char *x = \"\";"},
        {"'x' is a host variable", "struct S { static int x; };"},
    };
    for (auto &each : unqualified) {
        refuses(each.message, each.source);
        accepts(each.source, {"-default-device"});
    }
    refuses("'f' is a __host__ function", "__host__ int f();", {"-default-device"});
    accepts(R"(
        __host__ __device__ int both() { return 1; }
        __device__ int declared();
        int declared() { return 2; }
        struct S {
            S() = default;
            S(int) = delete;
            __device__ int get();
            static const int size = 1;
            int (*pointer)(int);
            typedef int Signature(int);
        };
        int S::get() { return 3; }
        template <class T> __device__ int pick();
        template <> int pick<int>() { return 4; }
        const int one = 1, copy(one);
        constexpr S object{};
        const char *const text = "";
        enum class E { A };
        typedef struct { int x; } Plain;
    )");
}

static void test_default_device()
{
    Compiled compiled = accepts(R"(
        int total = 5;
        const int table[] = {10, 20};
        struct Counter {
            static int made;
            Counter() { made++; }
            virtual int get() const { return made; }
        };
        int Counter::made = 100;
        template <class T> T twice(T x) { return x + x; }
        int deref(const int *p) { return *p; }
    )" + kernel("Counter c; total += 1; *out = twice(total) + deref(table + 1 + *out) + c.get();"),
                                {"-default-device"});
    CHECK(run(compiled)[0] == 12 + 20 + 101 && has(compiled.ptx, "total"));
    CHECK(run(accepts("constexpr int table[] = {7, 8};\n" + kernel("*out = table[*out];")))[0] ==
          7);
}

/* No host compiler looks at these. */
static void test_unused_declarations()
{
    refuses("static assertion failed: planted", "static_assert(sizeof(int) == 3, \"planted\");");
    refuses("planted", "struct S { static_assert(false, \"planted\"); };");
    refuses("'Missing'", "struct S { Missing x; };");
    refuses("'Missing'", "typedef Missing Type;");
    refuses("'size_t' is declared as both", "typedef unsigned long long size_t;");
    refuses("'missing'", "using namespace missing;");
    refuses("'missing'", "const int x = missing;");
    refuses("error", "these are words");
    refuses("'missing'", "__host__ __device__ int f() { return missing; }");
    refuses("'missing'", "int f() { return missing; }", {"-default-device"});
    refuses("'missing'", "struct S { int f() { return missing; } };", {"-default-device"});
}

static void test_implicit_header()
{
    CHECK(run(accepts("__device__ int sum(std::initializer_list<int> all) { int s = 0; for (int x "
                      ": all) s += x; return s; }\n" +
                      kernel(R"(
        size_t size = sizeof(ptrdiff_t) + sizeof(clock_t);
        int *p = new (out) int(std::move(size)), *none = NULL;
        cudaStream_t stream = 0;
        assert(!none && !stream && !isnan(sqrtf(2)));
        *p += sum({1, 2, std::forward<int>(3)});
    )")))[0] == 22);
    for (const char *name :
         {"int64_t", "uint", "time_t", "INT_MAX", "INFINITY", "M_PI", "std::size_t",
          "std::sqrt(1.0)", "std::printf(\"\")", "cudaFree(0)", "half"})
        refuses("error", kernel(std::string("*out = sizeof(") + name + ");"));
    CHECK(!has(accepts(kernel("assert(*out);"), {"-DNDEBUG"}).ptx, "__assertfail"));
    CHECK(has(accepts(kernel("assert(*out);")).ptx, "__assertfail"));

    std::string wide = kernel("__int128 x = *out + 3; *out = x * x;");
    refuses("--device-int128", wide);
    CHECK(run(accepts(wide, {"-device-int128"}))[0] == 9);
    refuses("move", kernel("std::move(out);"), {"-builtin-move-forward=false"});
    refuses("initializer_list", kernel("for (int x : {1}) {}"),
            {"-builtin-initializer-list=false"});
}

/* What programs write, knowing that NVRTC lacks it. */
static void test_own_library()
{
    Compiled compiled = accepts(R"(
        typedef long long int64_t;
        typedef unsigned long size_t;
        typedef unsigned short uint;
        enum { INT_MAX = 5, FP_NAN };
        #define NAN 1
        #define offsetof(type, member) 2
        constexpr float M_PI = 3, INFINITY = 4;
        namespace std {
        typedef unsigned size_t;
        template <class T> __device__ T &&move(T &x) { return static_cast<T &&>(x); }
        template <class T> __device__ T abs(T) { return 1000; }
        template <class T> struct initializer_list {};
        }
    )" + kernel("int x = sizeof(uint) + sizeof(std::size_t) + INT_MAX; *out = std::move(x) + "
                "std::abs(1) + M_PI;"),
                                {"-builtin-move-forward=false", "-builtin-initializer-list=false"});
    CHECK(run(compiled)[0] == 1014 && compiled.log.empty() >= is_ours);

    CHECK(has(accepts("extern \"C\" __device__ int printf(const char *, ...);\n" +
                          kernel("printf(\"%d\", 1);"),
                      {"-arch=sm_80"})
                  .ptx,
              "vprintf"));

    /* Headers in memory stand in for the standard ones, and not for parts of ours. */
    accepts("#include <stddef.h>\n#include <cuda_runtime.h>\n" +
                kernel("*out = FIRST + SECOND + threadIdx.x;"),
            {}, {},
            {"stddef.h", "#define FIRST 1\n", "cuda_runtime.h", "#define SECOND 2\n",
             "vector_types.h", "#error not asked for\n", "qualifiers.h", "#error not asked for\n"});
}

int main()
{
    test_host_code();
    test_default_device();
    test_unused_declarations();
    test_implicit_header();
    test_own_library();
    return verdict();
}
