/* Loads, stores, address conversions, atomics and fences. Each form first stores to its scratch. */
#include "testsuite/instructions/models/model.h"

#include <string.h>

MODEL(first)
{
    return exactly(A);
}
MODEL(second)
{
    return exactly(B);
}
MODEL(third)
{
    return exactly(C);
}
MODEL(upper_word)
{
    return exactly(A >> 32);
}
MODEL(zero)
{
    return exactly(0);
}
MODEL(byte_replaced)
{
    return exactly((A & ~(wide)0xff0000) | (B & 0xff) << 16);
}
MODEL(table_entry)
{
    return exactly((A & 1 ? 1 : -1) * ((A & 7) + 1));
}

/* The load is the last instruction, and extends its type to the register. */
MODEL(extended)
{
    const char *type = strrchr(form->text, '.') + 1;
    int bits = type[1] == '8' ? 8 : type[1] == '1' ? 16 : 32;
    return exactly(extend(row->source[0] >> 32, bits, *type == 's'));
}

MODEL(is_in_space)
{
    const char *space = strstr(form->text, "isspacep.") + strlen("isspacep.");
    return exactly(strncmp(space, form->text + strlen("cvta."), strcspn(space, " ")) == 0);
}

/* The manual has atom.add.f32 flush subnormals in global memory alone. */
MODEL(float_sum)
{
    const struct operand_type *type = form->result;
    double a = floating(form, row, 0), b = floating(form, row, 1);
    bool flushes = type->bits == 32 && has(form, "global");
    mpfr_t sum, addend;
    mpfr_inits2(type->fraction_bits + 1, sum, addend, NULL);
    mpfr_set_d(sum, flushes ? flush_subnormal(type, a) : a, MPFR_RNDN);
    mpfr_set_d(addend, flushes ? flush_subnormal(type, b) : b, MPFR_RNDN);
    double value = limit_exponent(type, sum, mpfr_add(sum, sum, addend, MPFR_RNDN), MPFR_RNDN);
    mpfr_clears(sum, addend, NULL);
    return exactly(float_bits(type, flushes ? flush_subnormal(type, value) : value));
}

MODEL(updated)
{
    return exactly(has(form, "add")   ? A + B
                   : has(form, "min") ? (A < B ? A : B)
                   : has(form, "max") ? (A > B ? A : B)
                   : has(form, "and") ? A & B
                   : has(form, "or")  ? A | B
                   : has(form, "xor") ? A ^ B
                   : has(form, "inc") ? (A >= B ? 0 : A + 1)
                   : has(form, "dec") ? (A == 0 || A > B ? B : A - 1)
                   : has(form, "cas") ? (A == B ? C : A)
                                      : B);
}

#define SPACES "<global,shared,local>"
#define ATOMIC_SPACES "<global,shared>"
#define GENERIC "cvta." SPACES ".u64 %generic, %$1; "

/* A type, and the operations on it. */
#define UPDATES(types, operations)                                                                 \
    {"st." ATOMIC_SPACES "." types " [%$1], %a; atom.$1." operations ".$2 %d, [%$1], %b", first,   \
     0},                                                                                           \
    {                                                                                              \
        "st." ATOMIC_SPACES "." types " [%$1], %a; atom.$1." operations ".$2 %d, [%$1], %b; "      \
        "ld.$1.$2 %d, [%$1]",                                                                      \
            updated, 0                                                                             \
    }
#define REDUCTIONS(types, operations)                                                              \
    UPDATES(types, operations),                                                                    \
    {                                                                                              \
        "st." ATOMIC_SPACES "." types " [%$1], %a; red.$1." operations ".$2 [%$1], %b; "           \
        "ld.$1.$2 %d, [%$1]",                                                                      \
            updated, 0                                                                             \
    }

const struct family memory_families[] = {
    {"st." SPACES ".<b16,b32,b64,u32,s64,f32,f64> [%$1+8], %a; ld.$1.$2 %d, [%$1+8]", first, 0},
    {GENERIC "st.<b16,b32,b64> [%generic+16], %a; ld.$1.$2 %d, [%$1+16]", first, 0},
    {GENERIC "st.$1.b64 [%$1], %a; add.u64 %generic, %generic, 12; ld.b32 %d, [%generic+-8]",
     upper_word, 0},
    {GENERIC "cvta.to.$1.u64 %long0, %generic; sub.u64 %d, %long0, %$1", zero, 0},
    {GENERIC "isspacep.<global,shared,local,const> %d:pred, %generic", is_in_space, 0},
    {"st." SPACES ".b64 [%$1], %a; ld.$1.<u8,s8,b8,u16,s16> %d:<b16,b32,b64>, [%$1+4]", extended,
     0},
    {"st." SPACES ".b64 [%$1], %a; ld.$1.<u32,s32,b32> %d:b64, [%$1+4]", extended, 0},
    {"st." SPACES ".b64 [%$1], %a; st.$1.u8 [%$1+2], %b:<b16,b32,b64>; ld.$1.b64 %d, [%$1]",
     byte_replaced, 0},
    {"st." SPACES ".v2.<b16,b32,b64,f32,f64> [%$1], {%a, %b}; ld.$1.v2.$2 {_, %d}, [%$1]", second,
     0},
    {"st." SPACES
     ".v4.<u8,b16> [%$1], {%a, %b, %c, %e}; ld.$1.v4.$2 {%half0, %half1, %d, %half3}, [%$1]",
     third, 0},
    {"st." SPACES ".v4.b32 [%$1], {%a, %b, %c, %e}; ld.$1.b32 %d, [%$1+8]", third, 0},
    {"mov.b64 %long0, %" SPACES
     "; st.$1.v2.b64 [%$1], {%a, %b}; ld.$1.v2.b64 {%long0, %d}, [%long0]",
     second, 0},
    {"st.<weak,volatile,relaxed.cta,release.gpu,release.sys>." ATOMIC_SPACES ".b32 [%$2], %a; "
     "ld.<volatile,relaxed.gpu,acquire.cta>.$2.b32 %d, [%$2]",
     first, 0},
    {"st.global.<wb,cg,cs,wt,L1::no_allocate>.b32 [%global], %a; ld.global.b32 %d, [%global]",
     first, 0},
    {"st.global.b32 [%global], %a; ld.global.<ca,cg,cs,lu,cv,L1::evict_last,L2::128B>.b32 %d, "
     "[%global]",
     first, 0},
    {"prefetch.global.<L1,L2> [%row]; ld.global.nc.<b16,b32,b64> %d, [%row]; xor.$2 %d, %d, %a",
     zero, 0},
    {"and.b32 %word0, %a, 7; mov.u64 %long0, table; mad.wide.u32 %long0, %word0, 2, %long0; "
     "ld.const.s16 %d:s32, [%long0]",
     table_entry, 0},
    {"and.b32 %word0, %a, 7; cvta.const.u64 %long0, table; mad.wide.u32 %long0, %word0, 2, %long0; "
     "ld.s16 %d:s32, [%long0]",
     table_entry, 0},
    {"st.global.b32 [%global], %a; "
     "<membar.cta,membar.gl,membar.sys,fence.sc.gpu,fence.acq_rel.cta>; "
     "ld.global.b32 %d, [%global]",
     first, 0},
    {"st.global.v4.b32 [%global], {%a, %b, %c, %e}; cp.async.<ca,cg>.shared.global [%shared], "
     "[%global], 16; "
     "cp.async.commit_group; cp.async.wait_group 0; ld.shared.b32 %d, [%shared+8]",
     third, 0},
    {"st.global.v2.b32 [%global], {%a, %b}; st.shared.b32 [%shared+4], %b; "
     "cp.async.ca.shared.global [%shared], [%global], 8, 4; cp.async.wait_all; "
     "ld.shared.b32 %d, [%shared+4]",
     zero, 0},

    REDUCTIONS("<b32,b64>", "<and,or,xor>"),
    REDUCTIONS("<u32,s32,u64>", "add"),
    REDUCTIONS("<u32,s32,u64,s64>", "<min,max>"),
    REDUCTIONS("<u32>", "<inc,dec>"),
    UPDATES("<b32,b64>", "exch"),
    {"st." ATOMIC_SPACES "." BIT_TYPES " [%$1], %a; atom.$1.cas.$2 %d, [%$1], %b, %c", first, 0},
    {"st." ATOMIC_SPACES "." BIT_TYPES
     " [%$1], %a; atom.$1.cas.$2 %d, [%$1], %b, %c; ld.$1.$2 %d, [%$1]",
     updated, 0},
    {"cvta." ATOMIC_SPACES ".u64 %generic, %$1; st.u32 [%generic], %a; "
     "atom.<relaxed.cta,acquire.gpu,release.sys,acq_rel.gpu>.add.u32 _, [%generic], %b; ld.u32 %d, "
     "[%generic]",
     updated, 0},
    {"st." ATOMIC_SPACES ".<f32,f64> [%$1], %a; red.$1.add.$2 [%$1], %b; ld.$1.$2 %d, [%$1]",
     float_sum, 0},
    {"st." ATOMIC_SPACES
     ".b16 [%$1+2], %a:<f16,bf16>; atom.$1.add.noftz.$2 %d, [%$1+2], %b; ld.$1.b16 %d, [%$1+2]",
     float_sum, 0},
    {"st." ATOMIC_SPACES
     ".b32 [%$1], %a:<f16x2,bf16x2>; atom.$1.add.noftz.$2 %d, [%$1], %b; ld.$1.b32 %d, [%$1]",
     float_sum, PER_ELEMENT},
    {0},
};
