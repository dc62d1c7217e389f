/* How PTX spells the IR's types, spaces, symbols and parameters. */
#include "backend/machine.h"

#include <ctype.h>
#include <string.h>

const struct register_class_info register_classes[] = {
    [CLASS_PRED] = {"%p", "pred"}, [CLASS_B16] = {"%rs", "b16"}, [CLASS_B32] = {"%r", "b32"},
    [CLASS_B64] = {"%rd", "b64"},  [CLASS_F32] = {"%f", "f32"},  [CLASS_F64] = {"%fd", "f64"},
};

/* An i8 lives in the low half of a 16-bit register, whose high half may hold anything. */
enum register_class register_class_of(enum ir_type type)
{
    if (type == IR_I1)
        return CLASS_PRED;
    if (ir_type_is_float(type))
        return type == IR_F32 ? CLASS_F32 : CLASS_F64;
    return ir_type_bits(type) == 64 ? CLASS_B64 : ir_type_bits(type) == 32 ? CLASS_B32 : CLASS_B16;
}

const char *spell_type(char kind, enum ir_type type)
{
    static const char *const integers[][3] = {
        {"b8", "s8", "u8"},
        {"b16", "s16", "u16"},
        {"b32", "s32", "u32"},
        {"b64", "s64", "u64"},
    };
    if (type == IR_I1 || ir_type_is_float(type))
        return register_classes[register_class_of(type)].type;
    return integers[ir_bits_type(type) - IR_I8][(kind != 'b') + (kind == 'u')];
}

const char *spell_space(enum ir_type pointer)
{
    return ir_type_names[pointer] + strlen("ptr");
}

const char *spell_linkage(const struct ir_symbol *symbol)
{
    static const char *const linkages[] = {"", ".visible ", ".weak ", ".extern "};
    return linkages[symbol->linkage];
}

static bool is_identifier_character(char character)
{
    return isalnum((unsigned char)character) || character == '_' || character == '$';
}

/* PTX ISA, "Identifiers". The names at the end are those that our own text may declare. */
static bool is_usable(const char *name)
{
    static const char *const reserved[] = {
        "", "_", "$", "WARP_SZ", "function_name", "inlined_at", "func_retval0"};
    for (size_t i = 0; i < COUNT_OF(reserved); i++) {
        if (strcmp(name, reserved[i]) == 0)
            return false;
    }
    const char *end = name;
    while (is_identifier_character(*end))
        end++;
    return !*end && !isdigit((unsigned char)name[0]);
}

/* A call declares variables with these names, which would hide the function that it calls. */
static bool is_hidden_in_calls(const struct ir_symbol *symbol)
{
    if (!symbol->is_function || ((const struct ir_function *)symbol)->is_kernel)
        return false;
    const char *name = symbol->name;
    size_t stem = strlen("param");
    return strcmp(name, "retval0") == 0 || (strncmp(name, "param", stem) == 0 && name[stem] &&
                                            !name[stem + strspn(name + stem, "0123456789")]);
}

/* A name that PTX cannot take is respelt, which only matters if the host must find it. */
const char *spell_symbol(struct backend *backend, const struct ir_symbol *symbol)
{
    if (is_usable(symbol->name) && !is_hidden_in_calls(symbol))
        return symbol->name;
    const char *spelt = "$_";
    for (const char *at = symbol->name; *at; at++) {
        bool is_plain = is_identifier_character(*at) && *at != '$';
        spelt =
            arena_format(backend->arena, is_plain ? "%s%c" : "%s$%02x", spelt, (unsigned char)*at);
    }
    return spelt;
}

const char *spell_parameter_name(struct backend *backend, const struct ir_function *function,
                                 uint32_t index)
{
    return arena_format(backend->arena, "%s_param_%u", spell_symbol(backend, &function->symbol),
                        index);
}

const char *spell_parameter(struct arena *arena, const struct ir_passing *passing, bool in_kernel,
                            const char *name)
{
    if (passing->type == IR_TUPLE)
        return arena_format(arena, ".param .align %u .b8 %s[%u]", passing->alignment, name,
                            passing->size ? passing->size : 1);
    const char *type = ir_type_bits(passing->type) == 64 ? "b64" : "b32";
    if (in_kernel)
        type = spell_type('u', passing->type == IR_I1 ? IR_I8 : passing->type);
    return arena_format(arena, ".param .%s %s", type, name);
}
