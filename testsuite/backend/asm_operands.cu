// An asm statement may have any number of operands, as those of wgmma do, and an input may be tied
// to any output. The IR's text carries the ties.
// RUN: check_program %s
// RUN: ptxcc --emit=ir %s -o many.ir && grep -F '%62%63"' many.ir
// RUN: ptxcc -ptx many.ir -o from_ir.ptx && ptxcc -ptx %s -o - | diff - from_ir.ptx
#include "../library/check.h"

#define FOUR(mode, i) mode(d[i]), mode(d[i + 1]), mode(d[i + 2]), mode(d[i + 3])
#define SIXTEEN(mode, i) FOUR(mode, i), FOUR(mode, i + 4), FOUR(mode, i + 8), FOUR(mode, i + 12)
#define ALL(mode) SIXTEEN(mode, 0), SIXTEEN(mode, 16), SIXTEEN(mode, 32), SIXTEEN(mode, 48)

__global__ void kernel(int x)
{
    float d[64];
#pragma unroll
    for (int i = 0; i < 64; i++)
        d[i] = x + i;
    asm volatile("add.f32 %63, %63, %1;" : ALL("+f"));
    CHECK(d[63] == 78 && d[62] == 69 && d[0] == 7);

    asm volatile("add.f32 %54, %54, %64; add.f32 %54, %54, 0f3f800000; // %65"
                 : ALL("+f")
                 : "f"(100.0f), "n"(3));
    CHECK(d[54] == 162 && d[62] == 69);

    asm volatile("add.f32 %12, %12, %12;" : SIXTEEN("=f", 0) : "12"(d[20]));
    CHECK(d[12] == 54);
}

int main()
{
    kernel<<<1, 1>>>(7);
    return verdict();
}
