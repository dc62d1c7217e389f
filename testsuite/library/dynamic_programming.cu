// The DPX intrinsics against their definitions, on both sides. nvcc's build agrees.
// RUN: check_program %s
// RUN: check_program %s -arch=sm_90
// RUN: check_with_nvcc %s -arch=compute_90
#include "check.h"

// What a function should give, for each part of a word that has that type.
template <class Part> struct Model {
    bool is_least;

    __host__ __device__ Part best(Part a, Part b) const { return (a < b) == is_least ? a : b; }
    __host__ __device__ unsigned of(unsigned a, unsigned b, unsigned c, bool adds,
                                    bool rectifies) const
    {
        unsigned result = 0, mask = ~0U >> (32 - 8 * sizeof(Part));
        for (unsigned shift = 0; shift < 32; shift += 8 * sizeof(Part)) {
            Part first = adds ? Part((a >> shift) + (b >> shift)) : best(a >> shift, b >> shift);
            Part part = best(first, c >> shift);
            result |= (rectifies && !(part > 0) ? 0 : part & mask) << shift;
        }
        return result;
    }
};

#define COMMON(name, type, Part)                                                                   \
    Model<Part> name##type = {#name[1] == 'i'};                                                    \
    CHECK((unsigned)__vi##name##3_##type(a, b, c) == name##type.of(a, b, c, false, false));        \
    CHECK((unsigned)__viadd##name##_##type(a, b, c) == name##type.of(a, b, c, true, false))
#define RECTIFIED(name, type)                                                                      \
    CHECK((unsigned)__vi##name##_##type##_relu(a, b) == name##type.of(a, b, b, false, true));      \
    CHECK((unsigned)__vi##name##3_##type##_relu(a, b, c) == name##type.of(a, b, c, false, true));  \
    CHECK((unsigned)__viadd##name##_##type##_relu(a, b, c) == name##type.of(a, b, c, true, true))
#define WORD(name, type, Part, wins)                                                               \
    COMMON(name, type, Part);                                                                      \
    CHECK((unsigned)__vib##name##_##type(a, b, &low) == name##type.of(a, b, b, false, false));     \
    CHECK(low == ((Part)a wins(Part) b))
#define HALVES(name, type, Part, wins)                                                             \
    COMMON(name, type, Part);                                                                      \
    CHECK(__vib##name##_##type(a, b, &high, &low) == name##type.of(a, b, b, false, false));        \
    CHECK(low == ((Part)a wins(Part) b) && high == ((Part)(a >> 16) wins(Part)(b >> 16)))
#define FAMILY(name, wins)                                                                         \
    WORD(name, s32, int, wins);                                                                    \
    WORD(name, u32, unsigned, wins);                                                               \
    HALVES(name, s16x2, short, wins);                                                              \
    HALVES(name, u16x2, unsigned short, wins);                                                     \
    RECTIFIED(name, s32);                                                                          \
    RECTIFIED(name, s16x2)

__host__ __device__ void check_all(unsigned index)
{
    const unsigned values[] = {0,          1,          ~0U,        0x7fff8000,
                               0x80007fff, 0x0005fffb, 0xfffb0001, 0x7fffffff};
    unsigned a = values[index % 8], b = values[index / 8 % 8], c = values[index / 64];
    bool high, low;
    FAMILY(min, <=);
    FAMILY(max, >=);
}

__global__ void kernel()
{
    check_all(threadIdx.x);
}

int main()
{
    for (unsigned index = 0; index < 512; index++)
        check_all(index);
    kernel<<<1, 512>>>();
    return verdict();
}
