/* The IR's vocabulary: types, opcodes, and the small enumerations that instructions carry. */
#ifndef MIDDLE_IR_TYPES_H
#define MIDDLE_IR_TYPES_H

#include <stdbool.h>
#include <stdint.h>

/* Integers have no sign: the operations do. A pointer's type is its address space. */
enum ir_type {
    IR_VOID,
    IR_I1, /* a truth value; it is never loaded or stored */
    IR_I8,
    IR_I16,
    IR_I32,
    IR_I64,
    IR_F32,
    IR_F64,
    IR_TUPLE, /* several scalars at once: made by `pack`, taken apart by `extract` */
    IR_PTR,   /* generic: may point into any space; into parameters only if they are a kernel's */
    IR_PTR_GLOBAL,
    IR_PTR_SHARED, /* the one kind of pointer that has 32 bits */
    IR_PTR_CONSTANT,
    IR_PTR_LOCAL,
    IR_PTR_PARAM,
    IR_TYPE_COUNT
};

extern const char *const ir_type_names[IR_TYPE_COUNT];

static inline bool ir_type_is_integer(enum ir_type type)
{
    return type >= IR_I1 && type <= IR_I64;
}

static inline bool ir_type_is_float(enum ir_type type)
{
    return type == IR_F32 || type == IR_F64;
}

static inline bool ir_type_is_pointer(enum ir_type type)
{
    return type >= IR_PTR;
}

/* A pointer into one address space, and not a generic one. */
static inline bool ir_type_is_specific_pointer(enum ir_type type)
{
    return type > IR_PTR;
}

/* An integer of fewer than 32 bits. */
static inline bool ir_type_is_narrow(enum ir_type type)
{
    return type == IR_I1 || type == IR_I8 || type == IR_I16;
}

/* Of two integer types, whether the first has fewer bits. */
static inline bool ir_type_is_narrower(enum ir_type a, enum ir_type b)
{
    return a < b;
}

static inline unsigned ir_type_bits(enum ir_type type)
{
    static const uint8_t bits[IR_TYPE_COUNT] = {0, 1,  8,  16, 32, 64, 32, 64,
                                                0, 64, 64, 32, 64, 64, 64};
    return bits[type];
}

static inline unsigned ir_type_size(enum ir_type type)
{
    return (ir_type_bits(type) + 7) / 8;
}

/* A one in each of the type's bits. */
static inline uint64_t ir_type_mask(enum ir_type type)
{
    return ir_type_bits(type) == 64 ? UINT64_MAX : (UINT64_C(1) << ir_type_bits(type)) - 1;
}

/* Reads the type's bits of `bits` as a signed number. */
static inline int64_t ir_sign_extend(enum ir_type type, uint64_t bits)
{
    unsigned unused = (64 - ir_type_bits(type)) % 64;
    return (int64_t)(bits << unused) >> unused;
}

/* The integer type of 1, 2, 4 or 8 bytes. */
enum ir_type ir_integer_type(unsigned size);

/* The integer type as wide as `type`: for a pointer, the type of its offsets. */
static inline enum ir_type ir_bits_type(enum ir_type type)
{
    return ir_type_is_integer(type) ? type : ir_integer_type(ir_type_size(type));
}

enum ir_trait {
    IR_PURE = 1 << 0,     /* depends on its operands alone, and cannot fail */
    IR_COMMUTES = 1 << 1, /* in its first two operands */
    IR_ASSOCIATES = 1 << 2,
    IR_SLOW = 1 << 3,        /* one instruction in PTX, but many on the GPU */
    IR_ON_INTEGERS = 1 << 4, /* operands and result have one integer type */
    IR_ON_FLOATS = 1 << 5,   /* or one floating type */
    IR_CONVERTS = 1 << 6,
    IR_READS = 1 << 7, /* memory */
    IR_WRITES = 1 << 8,
    IR_CONVERGENT = 1 << 9, /* no pass may change which threads arrive here together */
    IR_TERMINATES = 1 << 10,
};

enum ir_opcode {
#define OPCODE(id, text, arity, traits) IR_##id,
#include "middle/ir/opcodes.def"
#undef OPCODE
    IR_OPCODE_COUNT
};

struct ir_opcode_info {
    const char *text;
    int arity;
    unsigned traits;
};

extern const struct ir_opcode_info ir_opcodes[IR_OPCODE_COUNT];

/* Whether values of this kind are in a block, unlike constants, addresses and parameters. */
static inline bool ir_opcode_is_instruction(enum ir_opcode opcode)
{
    return opcode > IR_PARAMETER;
}

/* An integer quotient or remainder. */
static inline bool ir_opcode_is_division(enum ir_opcode opcode)
{
    return opcode == IR_SDIV || opcode == IR_UDIV || opcode == IR_SREM || opcode == IR_UREM;
}

/* An operation whose result's low bits depend only on its operands' low bits. */
static inline bool ir_opcode_is_modular(enum ir_opcode opcode)
{
    return opcode == IR_ADD || opcode == IR_SUB || opcode == IR_MUL || opcode == IR_AND ||
           opcode == IR_OR || opcode == IR_XOR;
}

/* A comparison's predicate is a bit set: the outcomes for which it holds, and how to compare. */
enum ir_predicate {
    IR_IF_LESS = 1,
    IR_IF_EQUAL = 2,
    IR_IF_GREATER = 4,
    IR_IF_UNORDERED = 8, /* an operand is a NaN */
    IR_AS_SIGNED = 16,
    IR_AS_FLOAT = 32,
    IR_PREDICATE_LIMIT = 48,

    IR_EQ = IR_IF_EQUAL,
    IR_NE = IR_IF_LESS | IR_IF_GREATER,
    IR_ULT = IR_IF_LESS,
    IR_ULE = IR_IF_LESS | IR_IF_EQUAL,
    IR_UGT = IR_IF_GREATER,
    IR_UGE = IR_IF_GREATER | IR_IF_EQUAL,
    IR_SLT = IR_AS_SIGNED | IR_ULT,
    IR_SLE = IR_AS_SIGNED | IR_ULE,
    IR_SGT = IR_AS_SIGNED | IR_UGT,
    IR_SGE = IR_AS_SIGNED | IR_UGE,
    IR_FEQ = IR_AS_FLOAT | IR_EQ,
    IR_FLT = IR_AS_FLOAT | IR_ULT,
    IR_FLE = IR_AS_FLOAT | IR_ULE,
    IR_FGT = IR_AS_FLOAT | IR_UGT,
    IR_FGE = IR_AS_FLOAT | IR_UGE,
    IR_FNEU = IR_AS_FLOAT | IR_NE | IR_IF_UNORDERED, /* C's != */
    IR_FNAN = IR_AS_FLOAT | IR_IF_UNORDERED,
};

/* NULL for a set of bits that is no predicate. */
extern const char *const ir_predicate_names[IR_PREDICATE_LIMIT];

enum ir_predicate ir_predicate_negated(enum ir_predicate predicate);
enum ir_predicate ir_predicate_swapped(enum ir_predicate predicate); /* for swapped operands */

/* All are i32. Add 1 to an x register for its y, and 2 for its z. */
enum ir_special {
    IR_TID_X,
    IR_TID_Y,
    IR_TID_Z,
    IR_NTID_X,
    IR_NTID_Y,
    IR_NTID_Z,
    IR_CTAID_X,
    IR_CTAID_Y,
    IR_CTAID_Z,
    IR_NCTAID_X,
    IR_NCTAID_Y,
    IR_NCTAID_Z,
    IR_LANEID,
    IR_SPECIAL_COUNT
};

extern const char *const ir_special_names[IR_SPECIAL_COUNT];

static inline bool ir_special_is_thread_index(enum ir_special special)
{
    return special >= IR_TID_X && special <= IR_TID_Z;
}

/* blockIdx or gridDim, which count thread blocks and not threads. */
static inline bool ir_special_counts_blocks(enum ir_special special)
{
    return special >= IR_CTAID_X && special <= IR_NCTAID_Z;
}

enum ir_atomic {
    IR_ATOMIC_ADD, /* of integers or floats */
    IR_ATOMIC_AND,
    IR_ATOMIC_OR,
    IR_ATOMIC_XOR,
    IR_ATOMIC_SMIN,
    IR_ATOMIC_SMAX,
    IR_ATOMIC_UMIN,
    IR_ATOMIC_UMAX,
    IR_ATOMIC_INC,
    IR_ATOMIC_DEC,
    IR_ATOMIC_EXCH,
    IR_ATOMIC_CAS, /* the one with three operands: address, expected, replacement */
    IR_ATOMIC_COUNT
};

extern const char *const ir_atomic_names[IR_ATOMIC_COUNT];

static inline bool ir_atomic_is_min_or_max(enum ir_atomic atomic)
{
    return atomic >= IR_ATOMIC_SMIN && atomic <= IR_ATOMIC_UMAX;
}

enum ir_scope { IR_SCOPE_DEVICE, IR_SCOPE_BLOCK, IR_SCOPE_SYSTEM, IR_SCOPE_COUNT };

extern const char *const ir_scope_names[IR_SCOPE_COUNT];

enum ir_linkage { IR_INTERNAL, IR_VISIBLE, IR_WEAK, IR_EXTERNAL, IR_LINKAGE_COUNT };

extern const char *const ir_linkage_names[IR_LINKAGE_COUNT];

#endif
