// The host and the device must agree on where everything lies. One function measures on both sides.
// With nvcc at hand, its device code must agree too.
// RUN: ptxcc -Xcompiler -Wno-invalid-offsetof %s -o program && ./program | tee ours | grep -x PASS
// RUN: require nvcc
// RUN: "$NVCC" -w -cudart shared %s -o theirs && ptxrun ./theirs | diff - ours
#include <cstddef>
#include <cstdio>
#include <cstring>
#include <memory>
#include <string>
#include <vector>

// clang-format off
struct Empty {};
struct AlsoEmpty : Empty {};
struct Plain { char c; double d; short s; };
struct NotPlain { double d = 0; char c = 0; };
struct AfterPlain : Plain { char last; };
struct InPadding : NotPlain { char last; };
struct Twins : Empty { Empty member; char last; };
struct Siblings : AlsoEmpty, NotPlain { int last; };
struct Virtual { __host__ __device__ virtual void run() {} char last; };
struct LateTable : Plain, Virtual { char last; };
struct alignas(32) Aligned { char c; alignas(8) char last; };
struct __align__(16) Vectors { char3 c; float3 f; double2 d; short4 s; int2 last; };
struct __attribute__((packed)) Packed { char c; int i; long last; };
#pragma pack(push, 2)
struct Pragma { char c; double d; int last; };
#pragma pack(pop)
union Union { char bytes[5]; short last; };
struct Anonymous { char c; union { int i; struct { char a, last; }; }; };
struct Flexible { short count; long last[]; };
struct Scalars { bool b; wchar_t w; char16_t c; enum E : char {} e; void (*f)(); long long last; };
struct Bits { char a : 3; int b : 30; short : 0; long c : 33; unsigned d : 1; char last; };

struct Overlaid { [[no_unique_address]] Empty e; [[no_unique_address]] NotPlain n; char last; };
struct Owner { std::unique_ptr<int> a; std::shared_ptr<int> b; std::vector<int> c; std::string d; char last; };
// clang-format on

enum { MOST = 128 };

__host__ __device__ void measure(size_t *out)
{
#define MEASURE(T) *out++ = sizeof(T), *out++ = alignof(T), *out++ = offsetof(T, last)
    MEASURE(AfterPlain), MEASURE(InPadding), MEASURE(Twins), MEASURE(Siblings), MEASURE(Virtual);
    MEASURE(LateTable), MEASURE(Aligned), MEASURE(Vectors), MEASURE(Packed), MEASURE(Pragma);
    MEASURE(Union), MEASURE(Anonymous), MEASURE(Flexible), MEASURE(Scalars), MEASURE(Bits);
    MEASURE(Overlaid), MEASURE(Owner);
    *out++ = sizeof(Empty);
    Bits bits;
    memset(&bits, 0, sizeof bits);
    bits.a = 1, bits.b = -2, bits.c = 5, bits.d = 1;
    memcpy(out, &bits, sizeof bits);
}

__managed__ size_t on_device[MOST];
__global__ void measure_on_device()
{
    measure(on_device);
}

int main()
{
    size_t on_host[MOST] = {};
    measure(on_host);
    measure_on_device<<<1, 1>>>();
    bool agree = cudaDeviceSynchronize() == cudaSuccess;
    for (int i = 0; i < MOST; i++) {
        printf("%d: %zu %zu\n", i, on_host[i], on_device[i]);
        agree &= on_host[i] == on_device[i];
    }
    puts(agree ? "PASS" : "FAIL");
}
