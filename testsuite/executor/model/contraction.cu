// A mul and an add or sub that name no rounding mode are fused where ptxas fuses them. Which cases
// it does was read from its machine code for sm_75 and sm_86.
// RUN: check_program %s
// RUN: check_program --fmad=false -DFUSES=false %s
// RUN: ptxcc -rdc=true --fmad=false -DFUSES=false %s -o linked && ./linked
// RUN: ptxcc -ptx %s -o - | sed 's/^.target.*/&, debug/' >debug.ptx
// RUN: ptxrun debug.ptx residue --grid 1 --block 1 'f32[]=1.000244140625,1.00048828125' | grep ': 0 '
#include "../../library/check.h"

#include <cuda_fp16.h>

#ifndef FUSES
#define FUSES true
#endif

// a * a is c and a little more, which rounding the product loses. So the result r is 0 unless the
// product is fused. p is memory to write to, q is true, and m is a full mask.
#define RESULT(type, constraint, text, a, c)                                                       \
    ({                                                                                             \
        decltype(a) result;                                                                        \
        asm volatile("{ .reg ." type " a, c, n, t, u, v, r; .reg .b64 p; .reg .b32 m;"             \
                     ".reg .pred q; mov." type " a, %1; mov." type " c, %2; neg." type " n, c;"    \
                     "mov.b64 p, %3; mov.b32 m, %4; setp.ne.b32 q, m, 0;" text "mov." type         \
                     " %0, r; }"                                                                   \
                     : "=" constraint(result)                                                      \
                     : constraint(a), constraint(c), "l"(scratch), "r"(opaque(-1))                 \
                     : "memory");                                                                  \
        result;                                                                                    \
    })
#define SINGLE(text) RESULT("f32", "f", text, opaque(1 + 0x1p-12f), opaque(1 + 0x1p-11f))
#define DOUBLE(text) RESULT("f64", "d", text, opaque(1 + 0x1p-30), opaque(1 + 0x1p-29))
#define FUSED(sign, text) CHECK(SINGLE(text) == (FUSES ? sign 0x1p-24f : 0))
#define APART(text) CHECK(SINGLE(text) == 0)

__device__ double scratch[1];

__global__ void kernel()
{
    FUSED(+, "mul.f32 t, a, a; add.f32 r, t, n;");
    FUSED(+, "mul.f32 t, a, a; add.f32 r, n, t;");
    FUSED(+, "mul.f32 t, a, a; sub.f32 r, t, c;");
    FUSED(-, "mul.f32 t, a, a; sub.f32 r, c, t;");
    FUSED(+, "mul.ftz.f32 t, a, a; sub.ftz.sat.f32 r, t, c;");
    FUSED(+, "mul.f32 t, a, a; mov.b32 u, t; sub.f32 r, u, c;");
    FUSED(-, "mul.f32 t, a, a; neg.f32 u, t; add.f32 r, u, c;");
    FUSED(+, "mul.f32 t, a, a; neg.f32 u, t; sub.f32 r, n, u;");
    FUSED(+, "mul.f32 a, a, a; sub.f32 a, a, c; mov.f32 r, a;");
    FUSED(+, "mul.f32 t, a, 0f3f800800; bar.sync 0; @q sub.f32 r, t, c;");
    FUSED(+, "mul.f32 t, a, a; add.f32 u, t, c; st.f32 [p], u; sub.f32 r, t, c;");
    CHECK(DOUBLE("mul.f64 t, a, a; sub.f64 r, c, t;") == (FUSES ? -0x1p-60 : 0));

    // Of two products, the one with fewer uses is fused, or else the first.
    FUSED(+, "mul.f32 t, a, a; mul.f32 u, a, a; sub.f32 r, t, u;");
    FUSED(-, "mul.f32 t, a, a; mul.f32 u, a, a; sub.f32 r, t, u; st.f32 [p], t;");
    FUSED(-, "mul.f32 t, a, a; mul.f32 u, a, a; sub.f32 r, t, u; add.f32 v, t, c; st.f32 [p], v;");
    APART("mul.f32 t, a, a; mul.f32 u, a, a; sub.f32 v, t, u; st.f32 [p], v; sub.f32 r, t, c;");

    APART("mul.f32 t, a, a; mul.f32 u, a, a; sub.f32 r, t, c; sub.f32 v, t, u; st.f32 [p], v;");

    APART("mul.rn.f32 t, a, a; sub.f32 r, t, c;");
    APART("mul.f32 t, a, a; sub.rn.f32 r, t, c;");
    APART("mul.ftz.f32 t, a, a; sub.f32 r, t, c;");
    APART("mul.f32 t, a, a; abs.f32 u, t; sub.f32 r, u, c;");
    APART("mul.f32 t, a, a; sub.f32 r, t, c; st.f32 [p], t;");
    APART("mul.f32 t, a, a; sub.f32 r, t, t;");
    APART("mov.f32 t, c; @q mul.f32 t, a, a; sub.f32 r, t, c;");
    APART("mov.f32 u, 0f3f800800; mul.f32 t, u, u; sub.f32 r, t, c;");
    APART("mul.f32 t, a, a; @!q bra over; st.f32 [p], a; over: sub.f32 r, t, c;");
    APART("mul.f32 t, a, a; sub.f32 r, t, c; @!q bra over; st.f32 [p], t; over:");
    APART("mul.f32 t, a, a; div.rn.f32 u, a, c; st.f32 [p], u; sub.f32 r, t, c;");
    APART("mul.f32 t, a, a; @q st.f32 [p], a; sub.f32 r, t, c;");
    APART("mul.f32 t, a, a; bar.warp.sync m; sub.f32 r, t, c;");

    // The operators of half precision may be fused too, and the functions named _rn may not.
    half a = opaque(1 + 0x1p-6f), c = opaque(1 + 0x1p-5f);
    CHECK((float)__hsub_rn(__hmul_rn(a, a), c) == 0);
    CHECK((float)__hsub2_rn(__hmul2_rn({a, a}, {a, a}), {c, c}).y == 0);
    unsigned pair;
    asm("{ .reg .b32 t; mul.f16x2 t, %1, %1; sub.f16x2 %0, %2, t; }"
        : "=r"(pair)
        : "r"(opaque(0x3c103c10)), "r"(opaque(0x3c203c20)));
    CHECK(pair == (FUSES ? 0x8c008c00 : 0));
}

extern "C" __global__ void residue(float *p)
{
    p[0] = p[0] * p[0] - p[1];
}

__global__ void in_half(float a, float c)
{
#ifndef __CUDACC_DEBUG__ // where the operators are calls
    CHECK((float)(half(a) * half(a) - half(c)) == (FUSES ? 0x1p-12f : 0));
    CHECK((float)(half2(a, a) * half2(a, a) - half2(c, c)).y == (FUSES ? 0x1p-12f : 0));
#endif
}

int main()
{
    kernel<<<1, 32>>>();
    in_half<<<1, 1>>>(1 + 0x1p-6f, 1 + 0x1p-5f);
    return verdict();
}
