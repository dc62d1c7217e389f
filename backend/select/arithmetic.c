/* Selecting arithmetic. Most opcodes are one line of a table. The rest of the file finds the pairs
 * that PTX does in one instruction: mad, mul.wide, bfe, shf, and setp with a logical operation. */
#include "backend/select/select.h"

/* The kind is the letter that opens an integer type's name. */
static const struct {
    const char *name;
    char kind;
} mnemonics[IR_OPCODE_COUNT] = {
    [IR_ADD] = {"add", 's'},    [IR_OFFSET] = {"add", 's'},    [IR_SUB] = {"sub", 's'},
    [IR_MUL] = {"mul.lo", 's'}, [IR_SMULHI] = {"mul.hi", 's'}, [IR_UMULHI] = {"mul.hi", 'u'},
    [IR_SDIV] = {"div", 's'},   [IR_UDIV] = {"div", 'u'},      [IR_SREM] = {"rem", 's'},
    [IR_UREM] = {"rem", 'u'},   [IR_AND] = {"and", 'b'},       [IR_OR] = {"or", 'b'},
    [IR_XOR] = {"xor", 'b'},    [IR_SHL] = {"shl", 'b'},       [IR_SSHR] = {"shr", 's'},
    [IR_USHR] = {"shr", 'u'},   [IR_SMIN] = {"min", 's'},      [IR_SMAX] = {"max", 's'},
    [IR_UMIN] = {"min", 'u'},   [IR_UMAX] = {"max", 'u'},      [IR_ABS] = {"abs", 's'},
    [IR_FADD] = {"add", 'f'},   [IR_FSUB] = {"sub", 'f'},      [IR_FMUL] = {"mul", 'f'},
    [IR_FDIV] = {"div", 'f'},   [IR_FMIN] = {"min", 'f'},      [IR_FMAX] = {"max", 'f'},
    [IR_FMA] = {"fma", 'f'},    [IR_FNEG] = {"neg", 'f'},      [IR_FABS] = {"abs", 'f'},
    [IR_FSQRT] = {"sqrt", 'f'},
};

static const char *const placeholders[] = {"%0", "%0, %1", "%0, %1, %2", "%0, %1, %2, %3"};

static struct operands operands_of(const struct ir_value *value)
{
    return (struct operands){ir_operand(value, 0),
                             value->operand_count > 1 ? ir_operand(value, 1) : NULL,
                             value->operand_count > 2 ? ir_operand(value, 2) : NULL};
}

static struct ir_value *word(const struct selector *selector, uint64_t bits)
{
    return ir_constant(selector->machine->function, IR_I32, bits);
}

/* Products */

struct product {
    struct ir_value *a, *b;
    const char *form; /* "lo.s32", or "wide.s32" for 64 bits from two words */
    bool is_wide;
};

/* The 32-bit value that gives this i64 when it is extended in this way, or NULL. */
static struct ir_value *as_word(const struct selector *selector, struct ir_value *value,
                                enum ir_opcode extension)
{
    if (value->opcode == extension && ir_operand(value, 0)->type == IR_I32)
        return ir_operand(value, 0);
    if (!ir_is_constant(value))
        return NULL;
    uint64_t extended =
        extension == IR_SEXT ? (uint64_t)(int32_t)value->bits : (uint32_t)value->bits;
    return extended == value->bits ? word(selector, value->bits) : NULL;
}

static struct product product_of(const struct selector *selector, struct ir_value *a,
                                 struct ir_value *b)
{
    static const enum ir_opcode extensions[] = {IR_SEXT, IR_ZEXT};
    for (size_t i = 0; a->type == IR_I64 && i < COUNT_OF(extensions); i++) {
        enum ir_opcode extension = extensions[i];
        struct ir_value *left = as_word(selector, a, extension),
                        *right = as_word(selector, b, extension);
        if (left && right)
            return (struct product){left, right, extension == IR_SEXT ? "wide.s32" : "wide.u32",
                                    true};
    }
    return (struct product){a, b,
                            a->type == IR_I64   ? "lo.s64"
                            : a->type == IR_I32 ? "lo.s32"
                                                : "lo.s16",
                            false};
}

/* Matches `sign` times a value as a product. A shift counts as one, and so does an extension, as a
 * product with 1. */
static struct product match_product(const struct selector *selector, struct ir_value *value,
                                    int sign)
{
    struct ir_function *function = selector->machine->function;
    uint64_t factor;
    if (ir_is_with_constant(value, IR_MUL)) {
        factor = ir_operand(value, 1)->bits;
    } else if (value->opcode == IR_MUL && sign > 0) {
        return product_of(selector, ir_operand(value, 0), ir_operand(value, 1));
    } else if (ir_is_with_constant(value, IR_SHL) &&
               ir_operand(value, 1)->bits < ir_type_bits(value->type)) {
        factor = UINT64_C(1) << ir_operand(value, 1)->bits;
    } else {
        bool is_extension = value->opcode == IR_SEXT || value->opcode == IR_ZEXT;
        if (!is_extension || ir_operand(value, 0)->type != IR_I32 ||
            ir_operand(value, 0)->opcode == IR_LOAD)
            return (struct product){0};
        struct product product =
            product_of(selector, value, ir_constant(function, value->type, sign));
        return product.is_wide ? product : (struct product){0};
    }
    return product_of(selector, ir_operand(value, 0),
                      ir_constant(function, value->type, factor * sign));
}

/* ptxas makes one instruction of a mul.wide and an add, or two of a shl and an add, but up to five
 * of the same as a 64-bit mad. Only a word that is scaled for one sum alone is as quick that way.
 */
static bool is_slower_as_mad(const struct ir_value *sum, const struct ir_value *term,
                             struct product product)
{
    if (!product.is_wide)
        return term->opcode == IR_SHL;
    return !ir_has_one_use(term) || term->opcode == IR_MUL ||
           (term->opcode != IR_SHL && sum->opcode != IR_OFFSET);
}

/* A mad costs no more than an add, but keeps both factors live instead of their product. */
static bool is_worth_folding(const struct selector *selector, const struct ir_value *sum,
                             const struct ir_value *term, struct product product)
{
    const struct loops *loops = selector->machine->loops;
    if (!product.a)
        return false;
    if (ir_type_size(sum->type) == 8 && is_slower_as_mad(sum, term, product))
        return false;
    if (loop_of(loops, term->block) != loop_of(loops, sum->block))
        return product.is_wide && ir_is_constant(product.b) && !loop_of(loops, term->block);
    return ir_has_one_use(term) || ir_is_constant(product.b) || term->block == sum->block;
}

static struct ir_value *select_mad(struct selector *selector, const struct ir_value *sum)
{
    struct product best = {0};
    struct ir_value *addend = NULL;
    for (uint32_t i = sum->opcode == IR_ADD ? 0 : 1; i < 2; i++) {
        struct ir_value *term = ir_operand(sum, i);
        struct product product = match_product(selector, term, sum->opcode == IR_SUB ? -1 : 1);
        if (is_worth_folding(selector, sum, term, product) &&
            (!addend || !ir_has_one_use(ir_operand(sum, 0)))) {
            best = product;
            addend = ir_operand(sum, 1 - i);
        }
    }
    return addend ? select_emit(selector, sum->type, (struct operands){best.a, best.b, addend},
                                "mad.%s %s", best.form, placeholders[3])
                  : NULL;
}

static struct ir_value *select_wide_product(struct selector *selector, struct ir_value *value)
{
    struct product product = match_product(selector, value, 1);
    return product.is_wide
               ? select_emit(selector, value->type, (struct operands){product.a, product.b, NULL},
                             "mul.%s %s", product.form, placeholders[2])
               : NULL;
}

/* Bits */

/* (x >> start) & (2^length - 1) */
static struct ir_value *select_bit_field(struct selector *selector, const struct ir_value *value)
{
    const struct ir_value *shift = ir_operand(value, 0);
    if (ir_type_is_narrow(value->type) || !ir_is_with_constant(value, IR_AND) ||
        !ir_is_with_constant(shift, IR_USHR) || !ir_has_one_use(shift))
        return NULL;
    uint64_t mask = ir_operand(value, 1)->bits, start = ir_operand(shift, 1)->bits;
    if (mask & (mask + 1) || start >= ir_type_bits(value->type))
        return NULL;
    struct operands operands = {ir_operand(shift, 0), word(selector, start),
                                word(selector, __builtin_popcountll(mask))};
    return select_emit(selector, value->type, operands, "bfe.%s %s", spell_type('u', value->type),
                       placeholders[3]);
}

/* high << n | low >> (32 - n), which is a rotation if high is low. */
static struct ir_value *select_funnel_shift(struct selector *selector, const struct ir_value *value)
{
    bool is_left_first = ir_operand(value, 0)->opcode == IR_SHL;
    const struct ir_value *high = ir_operand(value, !is_left_first),
                          *low = ir_operand(value, is_left_first);
    if (value->type != IR_I32 || !ir_is_with_constant(high, IR_SHL) ||
        !ir_is_with_constant(low, IR_USHR))
        return NULL;
    struct ir_value *amount = ir_operand(high, 1);
    if (amount->bits >= 32 || amount->bits + ir_operand(low, 1)->bits != 32)
        return NULL;
    return select_emit(selector, IR_I32,
                       (struct operands){ir_operand(low, 0), ir_operand(high, 0), amount},
                       "shf.l.wrap.b32 %s", placeholders[3]);
}

/* zext(low) | high << 32, and the same for a word from two halves. */
static struct ir_value *select_pair(struct selector *selector, const struct ir_value *value)
{
    bool is_high_first = ir_operand(value, 0)->opcode == IR_SHL;
    const struct ir_value *shift = ir_operand(value, !is_high_first),
                          *low = ir_operand(value, is_high_first);
    if (ir_type_is_narrow(value->type) || shift->opcode != IR_SHL ||
        !ir_is_bits(ir_operand(shift, 1), ir_type_bits(value->type) / 2))
        return NULL;
    const struct ir_value *high = ir_operand(shift, 0);
    enum ir_type half = ir_integer_type(ir_type_size(value->type) / 2);
    if (low->opcode != IR_ZEXT || ir_operand(low, 0)->type != half || high->opcode != IR_ZEXT ||
        ir_operand(high, 0)->type != half)
        return NULL;
    return select_emit(selector, value->type,
                       (struct operands){ir_operand(low, 0), ir_operand(high, 0), NULL},
                       "mov.%s %%0, {%%1, %%2}", spell_type('b', value->type));
}

/* PTX takes the amount of any shift as a u32. */
static struct ir_value *shift_amount(struct selector *selector, struct ir_value *amount)
{
    if (ir_is_constant(amount))
        return word(selector, amount->bits < 64 ? amount->bits : 64);
    if (amount->type == IR_I32)
        return amount;
    if ((amount->opcode == IR_ZEXT || amount->opcode == IR_SEXT) &&
        ir_operand(amount, 0)->type == IR_I32)
        return ir_operand(amount, 0);
    return select_emit(selector, IR_I32, (struct operands){.a = select_register(selector, amount)},
                       "cvt.u32.%s %%0, %%1", spell_type('u', amount->type));
}

/* Comparisons */

/* With `logic`, the outcome is also combined with the predicate `other`. */
static struct ir_value *select_compare(struct selector *selector, const struct ir_value *compare,
                                       const char *logic, struct ir_value *other)
{
    enum ir_predicate predicate = compare->predicate;
    enum ir_type type = ir_operand(compare, 0)->type;
    bool is_equality = predicate == IR_EQ || predicate == IR_NE;
    struct operands operands = {ir_operand(compare, 0), ir_operand(compare, 1), other};
    return select_emit(selector, IR_I1, operands, "setp.%s%s%s%s.%s %s",
                       ir_predicate_names[predicate] + !is_equality, other ? "." : "", logic,
                       select_ftz(selector, type),
                       spell_type(is_equality || predicate & IR_AS_SIGNED ? 's' : 'u', type),
                       placeholders[other ? 3 : 2]);
}

static struct ir_value *select_logic(struct selector *selector, const struct ir_value *value)
{
    const char *name = mnemonics[value->opcode].name;
    const struct loops *loops = selector->machine->loops;
    for (uint32_t i = 2; i-- > 0;) {
        const struct ir_value *compare = ir_operand(value, i);
        if (compare->opcode == IR_COMPARE && ir_has_one_use(compare) &&
            loop_of(loops, compare->block) == loop_of(loops, value->block))
            return select_compare(selector, compare, name,
                                  select_register(selector, ir_operand(value, 1 - i)));
    }
    struct ir_value *a = select_register(selector, ir_operand(value, 0));
    return select_emit(selector, IR_I1,
                       (struct operands){a, select_register(selector, ir_operand(value, 1)), NULL},
                       "%s.pred %s", name, placeholders[2]);
}

/* Floats */

/* Without a rounding modifier, ptxas is free to fuse a mul and an add. */
static const char *rounding(const struct selector *selector, const struct ir_value *value,
                            bool is_reciprocal)
{
    const struct backend_options *options = selector->options;
    switch (value->opcode) {
    case IR_FADD:
    case IR_FSUB:
    case IR_FMUL:
        return options->fmad ? "" : ".rn";
    case IR_FDIV:
        if (value->type == IR_F64 || options->prec_div)
            return ".rn";
        return is_reciprocal || options->fast_div ? ".approx" : ".full";
    case IR_FSQRT:
        return value->type == IR_F64 || options->prec_sqrt ? ".rn" : ".approx";
    default:
        return value->opcode == IR_FMA ? ".rn" : "";
    }
}

static struct ir_value *select_float(struct selector *selector, const struct ir_value *value)
{
    struct operands operands = operands_of(value);
    bool is_reciprocal =
        value->opcode == IR_FDIV && ir_is_constant(operands.a) && ir_float_value(operands.a) == 1;
    if (is_reciprocal)
        operands = (struct operands){.a = operands.b};
    return select_emit(selector, value->type, operands, "%s%s%s.%s %s",
                       is_reciprocal ? "rcp" : mnemonics[value->opcode].name,
                       rounding(selector, value, is_reciprocal), select_ftz(selector, value->type),
                       spell_type('f', value->type),
                       placeholders[value->operand_count - is_reciprocal]);
}

/* Returns NULL if the table's instruction is the best. */
static struct ir_value *select_special_case(struct selector *selector, struct ir_value *value)
{
    enum ir_type type = select_held_as(value->type);
    if (value->opcode == IR_XOR && ir_is_bits(ir_operand(value, 1), -1))
        return select_emit(selector, type,
                           (struct operands){.a = select_register(selector, ir_operand(value, 0))},
                           "not.%s %s", spell_type('b', type), placeholders[1]);
    if (value->opcode == IR_SUB && ir_is_bits(ir_operand(value, 0), 0))
        return select_emit(selector, type, (struct operands){.a = ir_operand(value, 1)},
                           "neg.%s %s", spell_type('s', type), placeholders[1]);
    if (type == IR_I1)
        return select_logic(selector, value);

    switch (value->opcode) {
    case IR_ADD:
    case IR_SUB:
    case IR_OFFSET:
        return select_mad(selector, value);
    case IR_MUL:
    case IR_SHL:
        return select_wide_product(selector, value);
    case IR_AND:
        return select_bit_field(selector, value);
    case IR_OR:
    case IR_XOR: {
        struct ir_value *pair = select_pair(selector, value);
        return pair ? pair : select_funnel_shift(selector, value);
    }
    default:
        return NULL;
    }
}

struct ir_value *select_arithmetic(struct selector *selector, struct ir_value *value)
{
    enum ir_type type = select_held_as(value->type);
    struct operands operands = operands_of(value);
    if (value->opcode == IR_COMPARE)
        return select_compare(selector, value, "", NULL);
    if (value->opcode == IR_SELECT)
        return select_emit(
            selector, type,
            (struct operands){operands.b, operands.c, select_register(selector, operands.a)},
            "selp.%s %s", spell_type('b', type), placeholders[3]);
    if (ir_type_is_float(type))
        return select_float(selector, value);

    struct ir_value *special = select_special_case(selector, value);
    if (special)
        return special;
    if (value->opcode == IR_SHL || value->opcode == IR_SSHR || value->opcode == IR_USHR)
        operands.b = shift_amount(selector, ir_operand(value, 1));
    return select_emit(selector, type, operands, "%s.%s %s", mnemonics[value->opcode].name,
                       spell_type(mnemonics[value->opcode].kind, type),
                       placeholders[value->operand_count]);
}
