/* "Comparison and Selection Instructions", and testp. */
#include "runtime/executor/translate/translate.h"

#define COMPARABLE (BITS | INTEGERS | FULL_FLOATS | HALVES)

/* Every comparison is one of a few, with its operands swapped or its answer inverted. */
enum relation { EQUAL, LESS, AT_MOST, DIFFERENT, UNORDERED };

struct comparison {
    enum relation relation;
    bool is_swapped, is_inverted;
};

static const char BITS_NAMES[] = "eq ne", SIGNED_NAMES[] = "eq ne lt le gt ge";
static const char UNSIGNED_NAMES[] = "eq ne lt le gt ge lo ls hi hs";
static const struct comparison integer_comparisons[] = {
    {EQUAL, false, false}, {EQUAL, false, true}, {LESS, false, false}, {LESS, true, true},
    {LESS, true, false},   {LESS, false, true},  {LESS, false, false}, {LESS, true, true},
    {LESS, true, false},   {LESS, false, true},
};

static const char FLOAT_NAMES[] = "eq ne lt le gt ge equ neu ltu leu gtu geu num nan";
static const struct comparison float_comparisons[] = {
    {EQUAL, false, false},    {DIFFERENT, false, false}, {LESS, false, false},
    {AT_MOST, false, false},  {LESS, true, false},       {AT_MOST, true, false},
    {DIFFERENT, false, true}, {EQUAL, false, true},      {AT_MOST, true, true},
    {LESS, true, true},       {AT_MOST, false, true},    {LESS, false, true},
    {UNORDERED, false, true}, {UNORDERED, false, false},
};

static enum opcode float_opcode(enum relation relation, const struct decoded_value *a)
{
    switch (relation) {
    case EQUAL:
        return FOR_WIDTH(EQUAL_F, a);
    case LESS:
        return FOR_WIDTH(LESS_F, a);
    case AT_MOST:
        return FOR_WIDTH(AT_MOST_F, a);
    case DIFFERENT:
        return FOR_WIDTH(DIFFER_F, a);
    case UNORDERED:
        break;
    }
    return FOR_WIDTH(UNORDERED_F, a);
}

/* The sides have been swapped, if the comparison asks for that. */
static struct decoded_value *answer(struct comparison how, enum opcode opcode,
                                    struct decoded_value **sides)
{
    struct decoded_value *truth = build_binary(opcode, sides[0], sides[1]);
    truth->definition->detail.is_inverted = how.is_inverted;
    return truth;
}

int compare_take_signed(struct translator *translator)
{
    return modifier_take_one(translator, SIGNED_NAMES);
}

struct decoded_value *compare_signed(int comparison, struct decoded_value *a,
                                     struct decoded_value *b)
{
    struct comparison how = integer_comparisons[comparison];
    struct decoded_value *sides[] = {how.is_swapped ? b : a, how.is_swapped ? a : b};
    return answer(how, how.relation == EQUAL ? FOR_WIDTH(EQUAL_, a) : FOR_WIDTH(LESS_S, a), sides);
}

/* Compares operands 1 and 2, and returns how many elements they have. */
static u32 compare_operands(struct translator *translator, enum ptx_type type,
                            struct decoded_value **truths)
{
    enum ptx_type element = ptx_types[type].element;
    int choice =
        modifier_take_one(translator, is_float(type)                      ? FLOAT_NAMES
                                      : is_signed(type)                   ? SIGNED_NAMES
                                      : ptx_types[type].class == PTX_BITS ? BITS_NAMES
                                                                          : UNSIGNED_NAMES);
    struct comparison how = (is_float(type) ? float_comparisons : integer_comparisons)[choice];
    bool flushes = (element == PTX_F32 || element == PTX_F16) && modifier_take(translator, "ftz");
    u32 count = bits_of(type) / bits_of(element);
    for (u32 i = 0; i < count; i++) {
        struct decoded_value *sides[2];
        for (u32 side = 0; side < 2; side++) {
            struct decoded_value *a =
                build_extract(operand_read(translator, 1 + side, type), bits_of(element), i);
            sides[side ^ how.is_swapped] =
                is_float(type) ? float_widen(a, element, flushes) : build_extend(a, type);
        }
        enum opcode opcode = is_float(type)          ? float_opcode(how.relation, sides[0])
                             : how.relation == EQUAL ? FOR_WIDTH(EQUAL_, sides[0])
                                                     : FOR_SIGN(LESS, type, sides[0]);
        truths[i] = answer(how, opcode, sides);
    }
    return count;
}

static void combine_with_predicate(struct translator *translator, struct decoded_value **truths,
                                   u32 count)
{
    static const enum opcode opcodes[] = {OP_AND_PREDICATE, OP_OR_PREDICATE, OP_XOR_PREDICATE};
    int choice = modifier_take_any(translator, "and or xor");
    for (u32 i = 0; choice >= 0 && i < count; i++)
        truths[i] = build_binary(opcodes[choice], truths[i], operand_read(translator, 3, PTX_PRED));
}

void translate_set_predicate(struct translator *translator)
{
    struct decoded_value *truths[2];
    if (compare_operands(translator, modifier_take_type(translator, COMPARABLE), truths) == 1)
        truths[1] = build_not(truths[0]);
    combine_with_predicate(translator, truths, 2);
    operand_write_results(translator, PTX_PRED, truths[0], truths[1]);
}

/* The types whose comparison may give a result of this one. */
static u64 compared_for(enum ptx_type result)
{
    const u64 pairs = TYPE_SET(F16X2) | TYPE_SET(BF16X2);
    if (is_packed(result))
        return UINT64_C(1) << result;
    if (is_float(result))
        return COMPARABLE & ~(result == PTX_F32 ? HALVES : pairs);
    return bits_of(result) == 16 ? HALVES & ~pairs : COMPARABLE;
}

void translate_set(struct translator *translator)
{
    enum ptx_type type = modifier_take_type(translator, TYPES_OF_32_BITS | TYPE_SET(U16) |
                                                            TYPE_SET(S16) | TYPE_SET(F32) | HALVES);
    enum ptx_type element = ptx_types[type].element;
    u32 yes = element == PTX_F32    ? 0x3f800000
              : element == PTX_F16  ? 0x3c00
              : element == PTX_BF16 ? 0x3f80
                                    : UINT32_MAX;
    struct decoded_value *results[2];
    u32 count =
        compare_operands(translator, modifier_take_type(translator, compared_for(type)), results);
    combine_with_predicate(translator, results, count);
    for (u32 i = 0; i < count; i++)
        results[i] = build_select(results[i], build_constant(translator->decoder, WIDTH_32, yes),
                                  build_constant(translator->decoder, WIDTH_32, 0));
    operand_write_result(translator, type, build_pack(results, 16, count));
}

void translate_select(struct translator *translator)
{
    enum ptx_type type = modifier_take_type(translator, BITS | INTEGERS | FULL_FLOATS);
    struct decoded_value *condition;
    if (opcode_of(translator) == PTX_SELP) {
        condition = operand_read(translator, 3, PTX_PRED);
    } else if (modifier_take_type(translator, TYPE_SET(S32) | TYPE_SET(F32)) == PTX_S32) {
        struct decoded_value *c = operand_read(translator, 3, PTX_S32);
        condition = build_binary(OP_LESS_S32, build_constant_like(c, UINT32_MAX), c);
    } else {
        struct decoded_value *c = float_widen(operand_read(translator, 3, PTX_F32), PTX_F32,
                                              modifier_take(translator, "ftz"));
        condition = build_binary(OP_AT_MOST_F32, build_constant_like(c, 0), c);
    }
    operand_write_result(translator, type,
                         build_select(condition, operand_read(translator, 1, type),
                                      operand_read(translator, 2, type)));
}

/* Each class is a range of magnitudes. The manual counts zero as normal. */
void translate_test(struct translator *translator)
{
    enum { FINITE, INFINITE, NUMBER, NOT_A_NUMBER, NORMAL, SUBNORMAL };
    int class = modifier_take_one(translator, "finite infinite number notanumber normal subnormal");
    enum ptx_type type = modifier_take_type(translator, FULL_FLOATS);
    u64 most = type == PTX_F32 ? INT32_MAX : INT64_MAX;
    u64 least_normal = UINT64_C(1) << (type == PTX_F32 ? 23 : 52), infinity = most & -least_normal;
    const u64 ranges[][2] = {
        [FINITE] = {0, infinity - 1},
        [INFINITE] = {infinity, infinity},
        [NUMBER] = {0, infinity},
        [NOT_A_NUMBER] = {infinity + 1, most},
        [NORMAL] = {least_normal, infinity - 1},
        [SUBNORMAL] = {1, least_normal - 1},
    };

    struct decoded_value *a = operand_read(translator, 1, type);
    struct decoded_value *size = build_with_constant(FOR_WIDTH(AND_, a), a, most);
    struct decoded_value *is_within = build_with_constant(
        FOR_WIDTH(LESS_U, a), build_subtract(size, build_constant_like(a, ranges[class][0])),
        ranges[class][1] - ranges[class][0] + 1);
    operand_write_result(translator, PTX_PRED,
                         class == NORMAL
                             ? build_binary(OP_OR_PREDICATE, is_within, build_is_zero(size))
                             : is_within);
}
