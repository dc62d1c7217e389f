/* Builds operands, and folds constant expressions ("Constant Expression Evaluation" in the manual).
 *
 * Integers are 64 bits wide, signed or not by C's rules, and floats are doubles. A name takes part
 * only as name+offset, !name or name|name. Where the manual is silent or at odds with ptxas, we
 * follow ptxas: a shift count wraps at 64, and ?: converts neither of its choices.
 */
#include "runtime/ptx/reader.h"

#include <errno.h>
#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static double double_of(const struct ptx_operand *constant)
{
    double value;
    memcpy(&value, &constant->bits, sizeof value);
    return value;
}

static uint64_t bits_of(double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

bool ptx_constant_suits(const struct ptx_operand *constant, enum ptx_type type)
{
    if (constant->kind == PTX_INTEGER)
        return ptx_types[type].class != PTX_FLOAT;
    return type == PTX_F32 || type == PTX_F64 || type == PTX_B32 || type == PTX_B64;
}

/* A double is rounded for a narrower use, but as in ptxas, 0f3f800000 is never widened. */
uint64_t ptx_constant_bits(const struct ptx_operand *constant, enum ptx_type type)
{
    if (constant->kind != PTX_DOUBLE || ptx_types[type].bits == 64)
        return constant->bits;
    float single = (float)double_of(constant);
    uint32_t bits;
    memcpy(&bits, &single, sizeof bits);
    return bits;
}

struct ptx_operand *ptx_new_constant(struct ptx_reader *reader, struct location where,
                                     enum ptx_operand_kind kind, uint64_t bits)
{
    struct ptx_operand *operand = ARENA_NEW(reader->arena, struct ptx_operand);
    *operand = (struct ptx_operand){.kind = kind, .where = where, .bits = bits};
    return operand;
}

/* The program around us may have chosen a locale with a decimal comma. */
static double read_decimal(const char *text)
{
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
    double value = strtod_l(text, NULL, plain);
    freelocale(plain);
    return value;
}

struct ptx_operand *ptx_new_number(struct ptx_reader *reader, struct location where,
                                   const char *text)
{
    int prefix = text[0] == '0' ? text[1] | ' ' : 0;
    if (prefix == 'f' || prefix == 'd')
        return ptx_new_constant(reader, where, prefix == 'f' ? PTX_SINGLE : PTX_DOUBLE,
                                strtoull(text + 2, NULL, 16));
    if (prefix != 'x' && strpbrk(text, ".eE"))
        return ptx_new_constant(reader, where, PTX_DOUBLE, bits_of(read_decimal(text)));

    char *end;
    errno = 0;
    uint64_t bits = prefix == 'b' ? strtoull(text + 2, &end, 2) : strtoull(text, &end, 0);
    if (errno != 0 || (*end && *end != 'U'))
        diagnose_error(reader->diagnostics, where, "'%s' is not a 64-bit integer", text);
    struct ptx_operand *number = ptx_new_constant(reader, where, PTX_INTEGER, bits);
    number->is_unsigned = *end == 'U' || bits > INT64_MAX;
    return number;
}

struct ptx_operand *ptx_new_name(struct ptx_reader *reader, struct location where, const char *word)
{
    if (strcmp(word, "WARP_SZ") == 0)
        return ptx_new_constant(reader, where, PTX_INTEGER, 32);
    if (strcmp(word, "_") == 0)
        return ptx_new_constant(reader, where, PTX_SINK, 0);

    struct ptx_operand *operand = ptx_new_constant(reader, where, PTX_NAME, 0);
    const char *dot = strchr(word, '.');
    operand->name = dot ? arena_substring(reader->arena, word, dot - word) : word;
    operand->component = dot ? dot + 1 : NULL;
    return operand;
}

struct ptx_operand *ptx_without_parentheses(struct ptx_operand *operand)
{
    return operand->kind == PTX_LIST && operand->items.count == 1 ? operand->items.items[0]
                                                                  : operand;
}

struct ptx_operand *ptx_new_group(struct ptx_reader *reader, struct location where,
                                  enum ptx_operand_kind kind, struct ptx_operands items)
{
    struct ptx_operand *group = ptx_new_constant(reader, where, kind, 0);
    group->items = items;
    ARRAY_FOR_EACH(item, &items)
        *item = ptx_without_parentheses(*item);
    return group;
}

uint64_t ptx_integer(struct ptx_reader *reader, struct ptx_operand *operand)
{
    operand = ptx_without_parentheses(operand);
    if (operand->kind == PTX_INTEGER)
        return operand->bits;
    diagnose_error(reader->diagnostics, operand->where, "expected an integer constant");
    return 1;
}

struct ptx_operand *ptx_apply_unary(struct ptx_reader *reader, int symbol,
                                    struct ptx_operand *operand)
{
    operand = ptx_without_parentheses(operand);
    if (operand->kind == PTX_NAME && (symbol == '!' || symbol == '-')) {
        operand->is_negated = !operand->is_negated;
    } else if (symbol == '-' && (operand->kind == PTX_SINGLE || operand->kind == PTX_DOUBLE)) {
        operand->bits ^= UINT64_C(1) << (operand->kind == PTX_SINGLE ? 31 : 63);
    } else {
        uint64_t a = ptx_integer(reader, operand);
        operand->bits = symbol == '-' ? -a : symbol == '!' ? !a : ~a;
        if (symbol != '-')
            operand->is_unsigned = symbol == '~';
    }
    return operand;
}

struct ptx_operand *ptx_apply_cast(struct ptx_reader *reader, struct location where,
                                   const char *type, struct ptx_operand *operand)
{
    if (strcmp(type, "u64") != 0 && strcmp(type, "s64") != 0)
        diagnose_error(reader->diagnostics, where, "a cast is to .u64 or .s64");
    operand = ptx_new_constant(reader, operand->where, PTX_INTEGER, ptx_integer(reader, operand));
    operand->is_unsigned = type[0] == 'u';
    return operand;
}

/* `order` is negative, zero or positive. Returns -1 if the symbol is no comparison. */
static int compare(int symbol, int order)
{
    switch (symbol) {
    case '<':
        return order < 0;
    case '>':
        return order > 0;
    case PTX_AT_MOST:
        return order <= 0;
    case PTX_AT_LEAST:
        return order >= 0;
    case PTX_SAME:
        return order == 0;
    case PTX_OTHER:
        return order != 0;
    default:
        return -1;
    }
}

static void fold_floats(struct ptx_reader *reader, int symbol, struct ptx_operand *left, double b)
{
    double a = double_of(left);
    int truth = compare(symbol, (a > b) - (a < b));
    if (truth >= 0 && isunordered(a, b))
        truth = symbol == PTX_OTHER;
    left->kind = truth < 0 ? PTX_DOUBLE : PTX_INTEGER;
    if (truth >= 0)
        left->bits = truth;
    else if (symbol == '+' || symbol == '-')
        left->bits = bits_of(symbol == '+' ? a + b : a - b);
    else if (symbol == '*' || symbol == '/')
        left->bits = bits_of(symbol == '*' ? a * b : a / b);
    else
        diagnose_error(reader->diagnostics, left->where, "this operator takes only integers");
}

static uint64_t fold_integers(int symbol, uint64_t a, uint64_t b, bool is_unsigned)
{
    int64_t signed_a = (int64_t)a, signed_b = (int64_t)b;
    switch (symbol) {
    case '+':
        return a + b;
    case '-':
        return a - b;
    case '*':
        return a * b;
    case '/':
        return is_unsigned ? a / b : signed_b == -1 ? -a : (uint64_t)(signed_a / signed_b);
    case '%':
        return a % b;
    case '&':
        return a & b;
    case '|':
        return a | b;
    case '^':
        return a ^ b;
    case PTX_LEFT:
        return a << b % 64;
    case PTX_RIGHT:
        return is_unsigned ? a >> b % 64 : (uint64_t)(signed_a >> b % 64);
    case PTX_BOTH:
        return a && b;
    case PTX_EITHER:
        return a || b;
    default:
        return compare(symbol, a == b ? 0 : (is_unsigned ? a < b : signed_a < signed_b) ? -1 : 1);
    }
}

struct ptx_operand *ptx_apply_binary(struct ptx_reader *reader, int symbol,
                                     struct ptx_operand *left, struct ptx_operand *right)
{
    left = ptx_without_parentheses(left);
    right = ptx_without_parentheses(right);
    if (symbol == '|' && !ptx_is_constant(left) && left->kind != PTX_PAIR) {
        struct ptx_operands both = {0};
        ARRAY_PUSH(reader->arena, &both, left);
        ARRAY_PUSH(reader->arena, &both, right);
        return ptx_new_group(reader, left->where, PTX_PAIR, both);
    }
    if (left->kind == PTX_NAME && (symbol == '+' || symbol == '-')) {
        left->bits = fold_integers(symbol, left->bits, ptx_integer(reader, right), false);
        return left;
    }
    if (left->kind == PTX_DOUBLE && right->kind == PTX_DOUBLE) {
        fold_floats(reader, symbol, left, double_of(right));
        return left;
    }

    uint64_t a = ptx_integer(reader, left), b = ptx_integer(reader, right);
    if ((symbol == '/' || symbol == '%') && b == 0) {
        diagnose_error(reader->diagnostics, right->where, "division by zero");
        return left;
    }
    if (symbol != PTX_LEFT && symbol != PTX_RIGHT)
        left->is_unsigned |= right->is_unsigned || symbol == '%';
    left->bits = fold_integers(symbol, a, b, left->is_unsigned);
    if (compare(symbol, 0) >= 0 || symbol == PTX_BOTH || symbol == PTX_EITHER)
        left->is_unsigned = false;
    return left;
}

struct ptx_operand *ptx_apply_index(struct ptx_reader *reader, struct ptx_operand *array,
                                    struct ptx_operand *index)
{
    ARRAY_PUSH(reader->arena, &array->items, ptx_without_parentheses(index));
    return array;
}

struct ptx_operand *ptx_apply_generic(struct ptx_reader *reader, const char *word,
                                      struct ptx_operand *operand)
{
    if (strcmp(word, "generic") != 0 || operand->kind != PTX_NAME)
        diagnose_error(reader->diagnostics, operand->where, "expected generic(NAME)");
    operand->is_generic = true;
    return operand;
}

struct ptx_operand *ptx_apply_mask(struct ptx_reader *reader, uint64_t mask,
                                   struct ptx_operand *operand)
{
    operand = ptx_without_parentheses(operand);
    int start = mask ? __builtin_ctzll(mask) : 0;
    if (start % 8 != 0 || mask >> start != UINT8_MAX)
        diagnose_error(reader->diagnostics, operand->where, "a mask selects one whole byte");
    else if (operand->kind == PTX_NAME)
        operand->byte_mask = mask;
    else
        operand->bits = (ptx_integer(reader, operand) & mask) >> start;
    return operand;
}
