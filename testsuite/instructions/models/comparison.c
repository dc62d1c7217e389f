/* "Comparison and Selection Instructions", for halves too. */
#include "testsuite/instructions/models/model.h"

#include <string.h>

enum { LESS = 1, EQUAL = 2, GREATER = 4, UNORDERED = 8 };

static bool compare(const struct form *form, const struct row *row)
{
    static const struct {
        const char *name;
        int outcomes;
    } relations[] = {
        {"eq", EQUAL},
        {"ne", LESS | GREATER},
        {"lt", LESS},
        {"le", LESS | EQUAL},
        {"gt", GREATER},
        {"ge", GREATER | EQUAL},
        {"lo", LESS},
        {"ls", LESS | EQUAL},
        {"hi", GREATER},
        {"hs", GREATER | EQUAL},
        {"num", LESS | EQUAL | GREATER},
        {"nan", 0},
    };
    const char *name = strchr(form->text, '.') + 1;
    size_t i = 0;
    while (strncmp(name, relations[i].name, 2) != 0)
        i++;
    int outcomes = relations[i].outcomes | (name[2] == 'u' || name[2] == 'n' ? UNORDERED : 0);

    bool is_float = form->source[0]->class == FLOAT;
    long double a = is_float ? floating(form, row, 0) : (long double)A;
    long double b = is_float ? floating(form, row, 1) : (long double)B;
    return outcomes & (a < b ? LESS : a == b ? EQUAL : a > b ? GREATER : UNORDERED);
}

static bool combine(const struct form *form, const struct row *row, bool truth)
{
    if (!form->source[2])
        return truth;
    bool c = strchr(form->text, '!') ? !C : C;
    return has(form, "and") ? truth && c : has(form, "or") ? truth || c : truth != c;
}

MODEL(set)
{
    const struct operand_type *type = form->result;
    if (!combine(form, row, compare(form, row)))
        return exactly(0);
    return exactly(type->class == FLOAT ? float_bits(type, 1) : UINT64_MAX);
}

MODEL(set_complement)
{
    return exactly(combine(form, row, !compare(form, row)));
}

MODEL(set_from_upper_halves)
{
    return set(form, &(struct row){{row->source[0] >> 16, row->source[1] >> 16, row->source[2]}},
               lane);
}

MODEL(select_by_predicate)
{
    return exactly(C ? A : B);
}

MODEL(select_by_sign)
{
    bool is_first = form->source[2]->class == FLOAT ? floating(form, row, 2) >= 0 : C >= 0;
    return exactly(is_first ? A : B);
}

MODEL(guarded_copy)
{
    return exactly(!C == (strchr(form->text, '!') != NULL) ? B : A);
}

#define ORDERS "<eq,ne,lt,le,gt,ge>"
#define RELATIONS "<eq,ne,lt,le,gt,ge,equ,neu,ltu,leu,gtu,geu,num,nan>"
#define COMBINED ".<and,or,xor>"
#define ALL_TYPES "<b16,b32,b64,u16,u32,u64,s16,s32,s64,f32,f64>"

const struct family comparison_families[] = {
    {"setp.<eq,ne>." BIT_TYPES " %d:pred, %a, %b", set, 0},
    {"setp." ORDERS "." INTEGER_TYPES " %d:pred, %a, %b", set, 0},
    {"setp.<lo,ls,hi,hs>.<u16,u32,u64> %d:pred, %a, %b", set, 0},
    {"setp." RELATIONS ".<f32,ftz.f32,f64,f16,ftz.f16,bf16> %d:pred, %a, %b", set, 0},
    {"setp.lt" COMBINED ".<s32,u64,f32,f16> %d:pred<,|_>, %a, %b, <,!>%c:pred", set, 0},
    {"setp.<lt,geu>.<f32,f64> <%p,_>|%d:pred, %a, %b", set_complement, 0},
    {"setp.le" COMBINED ".<s16,f32> %p|%d:pred, %a, %b, <,!>%c:pred", set_complement, 0},
    {"setp." RELATIONS ".<f16x2,bf16x2> %d:pred|%q, %a, %b", set, 0},
    {"setp.<lt,neu>.<f16x2,ftz.f16x2,bf16x2> %p|%d:pred, %a, %b", set_from_upper_halves, 0},
    {"setp.gt" COMBINED ".f16x2 %p|%d:pred, %a, %b, <,!>%c:pred", set_from_upper_halves, 0},

    {"set.<eq,ne>.<u32,f32>." BIT_TYPES " %d:$2, %a, %b", set, 0},
    {"set.<lt,ge>.<u32,s32,f32,f16,bf16>." INTEGER_TYPES " %d:$2, %a, %b", set, 0},
    {"set." RELATIONS ".<s32,f32>.<f32,f64> %d:$2, %a, %b", set, 0},
    {"set.<eq,ltu>.ftz.<u32,f32,f16>.<f32> %d:$2, %a, %b", set, 0},
    {"set.gt" COMBINED ".<u32,f32>.<s32,f32> %d:$2, %a, %b, <,!>%c:pred", set, 0},
    {"set.<le,neu,nan><,.ftz>.<u16,s16,u32,s32,f16>.f16 %d:$3, %a, %b", set, 0},
    {"set.<le,neu,nan>.<u16,s16,u32,s32>.bf16 %d:$2, %a, %b", set, 0},
    {"set.<eq,gtu>.<f16x2,bf16x2>.$2 %d, %a, %b", set, PER_ELEMENT},
    {"set.<eq,gtu>.<u32,s32>.<f16x2,bf16x2> %d:u16x2, %a, %b", set, PER_ELEMENT},
    {"set.lt" COMBINED "<,.ftz>.f16x2.f16x2 %d, %a, %b, !%c:pred", set, PER_ELEMENT},

    {"selp." ALL_TYPES " %d, %a, %b, %c:pred", select_by_predicate, 0},
    {"slct." ALL_TYPES ".<s32,f32> %d:$1, %a:$1, %b:$1, %c", select_by_sign, 0},
    {"slct.ftz.<b32,f64>.f32 %d:$1, %a:$1, %b:$1, %c", select_by_sign, 0},
    {"mov.<pred,b32,b64> %d, %a; @<,!>%c:pred mov.$1 %d, %b", guarded_copy, NO_GUARD},
    {0},
};
