/* Branches, calls and the stack. The functions are those at the head of each module. */
#include "testsuite/instructions/models/model.h"

MODEL(first)
{
    return exactly(A);
}
MODEL(second)
{
    return exactly(B);
}
MODEL(tripled)
{
    return exactly(3 * A);
}
MODEL(low_byte)
{
    return exactly(extend(row->source[0], 8, true));
}
MODEL(negated_or_low_byte)
{
    return B ? exactly(-A) : low_byte(form, row, lane);
}
MODEL(triangle)
{
    return exactly((A & 7) * ((A & 7) + 1) / 2);
}
MODEL(chosen)
{
    return exactly((A & 3) == 0 ? B : (A & 3) == 2 ? 7 : C);
}

#define CALL(function) "st.param.b32 [in], %word0; call (out), " function "; ld.param.b32 %d, [out]"
#define PARAMETERS ".param .b32 in; .param .b32 out; "
#define SWAP                                                                                       \
    ".param .align 8 .b8 in[16]; .param .align 8 .b8 out[16]; st.param.b16 [in+2], %a; "           \
    "st.param.b64 [in+8], %b; call.uni (out), swap, (in); "

const struct family control_families[] = {
    {"mov.b32 %d, 0; and.b32 %word0, %a, 7; again: add.u32 %d, %d, %word0; "
     "setp.eq.u32 %p, %word0, 0; sub.u32 %word0, %word0, 1; @!%p bra again",
     triangle, NO_GUARD},
    {"and.b32 %word0, %a, 3; cases: .branchtargets one, two, three, two; brx.idx %word0, cases; "
     "one: mov.b32 %d, %b; bra finish; two: mov.b32 %d, %c; bra.uni finish; three: mov.b32 %d, 7",
     chosen, NO_GUARD},
    {"call (%d:b32), triple, (%a:b32); nanosleep.u32 0", tripled, 0},
    {PARAMETERS "mov.b32 %word0, %a; " CALL("low_byte, (in)"), low_byte, NO_GUARD},
    {PARAMETERS "and.b32 %word0, %a, 7; " CALL("triangle, (in)"), triangle, NO_GUARD},
    {PARAMETERS
     "mov.b32 %word0, %a; mov.u64 %long0, negate; mov.u64 %long1, low_byte; "
     "selp.b64 %long0, %long0, %long1, %b:pred; "
     "prototype: .callprototype (.param .b32 _) _ (.param .b32 _); "
     "candidates: .calltargets negate, low_byte; " CALL("%long0, (in), <prototype,candidates>"),
     negated_or_low_byte, NO_GUARD},
    {SWAP "ld.param.b16 %d, [out+10]", first, NO_GUARD},
    {SWAP "ld.param.b64 %d, [out]", second, NO_GUARD},
    {"stacksave.u64 %long0; alloca.u64 %long1, 12, 8; alloca.u64 %long2, 8, 16; "
     "st.local.b64 [%long1], %a; st.local.b64 [%long2], %b; ld.local.b64 %d, [%long1]; "
     "stackrestore.u64 %long0",
     first, NO_GUARD},
    {0},
};
