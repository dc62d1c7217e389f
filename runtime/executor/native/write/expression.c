/* Reads the expressions of text.h, and writes their instructions. */
#include "runtime/executor/native/write/text.h"

#include "support/prefix.h"

#include <assert.h>
#include <ctype.h>
#include <string.h>

enum { LETTERS = 26, MOST_OPERANDS = 4 };

struct reading {
    struct llvm_text *text;
    const char *next;
    struct llvm_value letters[LETTERS];
};

/* Whether a word is in a list, which begins and ends with a space. */
static bool is_among(const char *word, const char *list)
{
    size_t length = strlen(word);
    for (const char *found = list; (found = strstr(found + 1, word));) {
        if (found[-1] == ' ' && found[length] == ' ')
            return true;
    }
    return false;
}

/* ---- Conversions ---- */

static struct llvm_value convert(struct llvm_text *text, const char *name, const char *to,
                                 struct llvm_value a)
{
    static const char *const names[] = {"", "i1", "i8", "i16", "i32", "i64", "f32", "f64"};
    struct llvm_value result = {.type = TYPE_I1, .lanes = a.lanes};
    while (strcmp(names[result.type], to) != 0)
        result.type++;
    a = text_typed(text, a, result.type);
    if (a.type == result.type)
        return a;
    if (strcmp(name, "resize") == 0)
        name = a.type < result.type ? "zext" : "trunc";
    return text_let(text, result.type, a.lanes, "%s %T to %Y",
                    strcmp(name, "as") == 0 ? "bitcast" : name, a, result);
}

static struct llvm_value bits_of_mask(struct llvm_text *text, struct llvm_value mask)
{
    if (mask.lanes)
        mask = text_let(text, type_of_size(mask.lanes / 8, false), 0, "bitcast %T to i%u", mask,
                        mask.lanes);
    return EXPRESS(text, "(resize:i32 a)", mask);
}

/* ---- Arithmetic that passes on its first NaN ---- */

/* An instruction that says how to round must name the widest registers. */
static const char *exact_instruction(struct llvm_text *text, const char *name,
                                     struct llvm_value operand)
{
    static const char *const roundings[] = {[ROUND_NEAREST] = "",
                                            [ROUND_TO_ZERO] = "{rz-sae}, ",
                                            [ROUND_DOWN] = "{rd-sae}, ",
                                            [ROUND_UP] = "{ru-sae}, "};
    return arena_format(
        &text->arena, "v%s%c%c %s%s", strcmp(name, "fma") == 0 ? "fmadd231" : name,
        operand.lanes ? 'p' : 's', operand.type == TYPE_F32 ? 's' : 'd', roundings[text->rounding],
        text->rounding != ROUND_NEAREST && operand.lanes ? "${2:g}, ${1:g}, ${0:g}" : "$2, $1, $0");
}

/* x86 instructions return their first NaN, but LLVM may swap the operands. So this is inline
 * assembly. */
static struct llvm_value exact_on_x86(struct llvm_text *text, const char *name,
                                      const struct llvm_value *operands, u32 count)
{
    u32 lanes = operands->lanes, step = text->vector_lanes * 32 / type_bits(operands->type);
    step = lanes && lanes < step ? lanes : step;
    u32 part_count = lanes ? lanes / step : 1;
    struct llvm_value parts[WARP_SIZE], some[MOST_OPERANDS];

    /* LLVM 19 cannot give the wider name of a register from ymm16 up. */
    bool is_renamed =
        text->rounding != ROUND_NEAREST && lanes && step * type_bits(operands->type) < 512;
    const char *instruction = exact_instruction(text, name, *operands),
               *any = text->vector_lanes == 16 && !is_renamed ? "v" : "x";
    for (u32 part = 0; part < part_count; part++) {
        for (u32 i = 0; i < count; i++)
            some[i] = text_slice(text, operands[i], part * step, step, 1);
        parts[part] = count == 2
                          ? text_let(text, some->type, some->lanes,
                                     "call %Y asm \"%s\", \"=%s,%s,%s\"(%T, %T) #1", *some,
                                     instruction, any, any, any, some[0], some[1])
                          : text_let(text, some->type, some->lanes,
                                     "call %Y asm \"%s\", \"=%s,%s,%s,0\"(%T, %T, %T) #1", *some,
                                     instruction, any, any, any, some[0], some[1], some[2]);
    }
    return text_concatenate(text, parts, part_count);
}

static struct llvm_value exact(struct llvm_text *text, const char *name,
                               const struct llvm_value *operands, u32 count)
{
    if (text->is_x86)
        return exact_on_x86(text, name, operands, count);
    struct llvm_value result = count == 2 ? text_let(text, TYPE_F64, operands->lanes, "f%s %T, %N",
                                                     name, operands[0], operands[1])
                                          : text_express(text, "(fma a b c)", operands, count);
    for (u32 i = count; i-- > 0;)
        result = EXPRESS(text, "(select (uno a a) (as:f64 (or (as:i64 a) 0x8000000000000)) b)",
                         operands[i], result);
    return result;
}

/* ---- Operators ---- */

static void unify(struct llvm_text *text, struct llvm_value *operands, u32 count, u32 lanes)
{
    enum llvm_type type = TYPE_NUMBER;
    for (u32 i = 0; i < count; i++) {
        type = type ?: operands[i].type;
        lanes = lanes ?: operands[i].lanes;
    }
    assert(type != TYPE_NUMBER);
    for (u32 i = 0; i < count; i++)
        operands[i] = text_broadcast(text, text_typed(text, operands[i], type), lanes);
}

static struct llvm_value apply_to_masks(struct llvm_text *text, const char *name,
                                        struct llvm_value mask)
{
    if (name[0] == 'b')
        return bits_of_mask(text, mask);
    if (!mask.lanes)
        return mask;
    return EXPRESS(text, name[1] == 'n' ? "(ne (bits a) 0)" : "(eq (bits a) b)", mask,
                   text_number(text, ALL_LANES >> (WARP_SIZE - mask.lanes)));
}

static struct llvm_value apply(struct llvm_text *text, const char *name,
                               struct llvm_value *operands, u32 count)
{
    struct llvm_value *a = operands, *b = operands + 1;
    if (is_among(name, " any all bits "))
        return apply_to_masks(text, name, *a);
    if (strcmp(name, "not") == 0)
        return EXPRESS(text, "(xor a -1)", *a);
    if (strcmp(name, "at") == 0)
        return text_let(text, TYPE_PTR, b->lanes, "getelementptr i8, %T, %T", *a,
                        text_typed(text, *b, TYPE_I64));
    if (strcmp(name, "select") == 0) {
        unify(text, b, 2, a->lanes);
        return text_let(text, b->type, b->lanes, "select %T, %T, %T", *a, b[0], b[1]);
    }

    unify(text, operands, count, 0);
    if (is_among(name, " add sub mul and or xor shl lshr ashr udiv sdiv urem fadd fsub fmul fdiv "))
        return text_let(text, a->type, a->lanes, "%s %T, %N", name, *a, *b);
    if (is_among(name, " eq ne ult ule ugt uge slt sle sgt sge oeq one olt ole ogt oge uno "))
        return text_let(text, TYPE_I1, a->lanes, "%scmp %s %T, %N",
                        type_is_integer(a->type) ? "i" : "f", name, *a, *b);
    if (starts_with(name, "exact."))
        return exact(text, strchr(name, '.') + 1, operands, count);
    if (is_among(name, " ctlz cttz "))
        operands[count++] = text_constant(text, TYPE_I1, false); /* it is defined for zero */
    return text_call(text, a->type, a->lanes,
                     arena_format(&text->arena, "%s.%s", name, text_suffix(text, *a)), operands,
                     count);
}

/* ---- Reading ---- */

static char peek(struct reading *reading)
{
    reading->next += strspn(reading->next, " ");
    return *reading->next;
}

static char *take_word(struct reading *reading)
{
    size_t length = strcspn(reading->next, " ()");
    reading->next += length;
    return arena_substring(&reading->text->arena, reading->next - length, length);
}

static struct llvm_value read_expression(struct reading *reading)
{
    if (islower(peek(reading))) {
        struct llvm_value *letter = &reading->letters[*reading->next++ - 'a'];
        if (peek(reading) == '=') {
            reading->next++;
            *letter = read_expression(reading);
        }
        assert(letter->name);
        return *letter;
    }
    if (peek(reading) != '(')
        return (struct llvm_value){.name = take_word(reading)};

    reading->next++;
    char *name = take_word(reading), *type = strchr(name, ':');
    struct llvm_value operands[MOST_OPERANDS] = {0};
    u32 count = 0;
    while (peek(reading) != ')')
        operands[count++] = read_expression(reading);
    reading->next++;
    if (!type)
        return apply(reading->text, name, operands, count);
    *type = '\0';
    return convert(reading->text, name, type + 1, operands[0]);
}

struct llvm_value text_express(struct llvm_text *text, const char *expression,
                               const struct llvm_value *arguments, size_t count)
{
    struct reading reading = {.text = text, .next = expression};
    memcpy(reading.letters, arguments, count * sizeof *arguments);
    struct llvm_value result = read_expression(&reading);
    while (peek(&reading))
        result = read_expression(&reading);
    return result;
}
