/* The tables behind types.h. The printer, the parser and the back end all spell from these. */
#include "middle/ir/ir.h"

#include <assert.h>

const char *const ir_type_names[] = {
    "void",  "i1",  "i8",         "i16",        "i32",       "i64",       "f32",       "f64",
    "tuple", "ptr", "ptr.global", "ptr.shared", "ptr.const", "ptr.local", "ptr.param",
};

enum {
    INTEGER = IR_PURE | IR_ON_INTEGERS,
    FLOATING = IR_PURE | IR_ON_FLOATS,
    CONVERSION = IR_PURE | IR_CONVERTS,
};

const struct ir_opcode_info ir_opcodes[] = {
#define OPCODE(id, text, arity, traits) [IR_##id] = {text, arity, traits},
#include "middle/ir/opcodes.def"
#undef OPCODE
};

/* After its first letter, a floating predicate is spelt as in PTX. */
const char *const ir_predicate_names[IR_PREDICATE_LIMIT] = {
    [IR_ULT] = "ult",
    "eq",
    "ule",
    "ugt",
    "ne",
    "uge",
    [IR_SLT] = "slt",
    [IR_SLE] = "sle",
    [IR_SGT] = "sgt",
    [IR_SGE] = "sge",
    [IR_FLT] = "flt",
    "feq",
    "fle",
    "fgt",
    "fne",
    "fge",
    "fnum",
    [IR_FNAN] = "fnan",
    "fltu",
    "fequ",
    "fleu",
    "fgtu",
    "fneu",
    "fgeu",
};

const char *const ir_special_names[] = {
    "tid.x",   "tid.y",   "tid.z",    "ntid.x",   "ntid.y",   "ntid.z", "ctaid.x",
    "ctaid.y", "ctaid.z", "nctaid.x", "nctaid.y", "nctaid.z", "laneid",
};

const char *const ir_atomic_names[] = {
    "add", "and", "or", "xor", "smin", "smax", "umin", "umax", "inc", "dec", "exch", "cas",
};

const char *const ir_flag_names[] = {"nsw", "volatile", "readonly", "clobbers", "whole"};

const char *const ir_scope_names[] = {"device", "block", "system"};

const char *const ir_linkage_names[] = {"internal", "visible", "weak", "external"};

enum ir_type ir_integer_type(unsigned size)
{
    assert(size == 1 || size == 2 || size == 4 || size == 8);
    return IR_I8 + __builtin_ctz(size);
}

enum ir_predicate ir_predicate_negated(enum ir_predicate predicate)
{
    unsigned outcomes = IR_IF_LESS | IR_IF_EQUAL | IR_IF_GREATER;
    return predicate ^ (predicate & IR_AS_FLOAT ? outcomes | IR_IF_UNORDERED : outcomes);
}

enum ir_predicate ir_predicate_swapped(enum ir_predicate predicate)
{
    bool is_symmetric = !(predicate & IR_IF_LESS) == !(predicate & IR_IF_GREATER);
    return is_symmetric ? predicate : predicate ^ (IR_IF_LESS | IR_IF_GREATER);
}
