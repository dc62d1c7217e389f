/* The instructions, constants and frame of LLVM's assembly language ("LLVM Language Reference
 * Manual"). It keeps to what every version from 15 on reads. */
#include "runtime/executor/native/write/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_LINE = 4096 };

static const struct {
    const char *name, *suffix;
    u32 bits;
} types[] = {
    [TYPE_NUMBER] = {"void", "", 0},   [TYPE_I1] = {"i1", "i1", 1},
    [TYPE_I8] = {"i8", "i8", 8},       [TYPE_I16] = {"i16", "i16", 16},
    [TYPE_I32] = {"i32", "i32", 32},   [TYPE_I64] = {"i64", "i64", 64},
    [TYPE_F32] = {"float", "f32", 32}, [TYPE_F64] = {"double", "f64", 64},
    [TYPE_PTR] = {"ptr", "p0", 64},
};

u32 type_bits(enum llvm_type type)
{
    return types[type].bits;
}

enum llvm_type type_of_size(u32 bytes, bool is_float)
{
    return is_float && bytes >= 4 ? TYPE_F32 + bytes / 8 : TYPE_I8 + (u32)__builtin_ctz(bytes);
}

const char *text_suffix(struct llvm_text *text, struct llvm_value term)
{
    return term.lanes ? arena_format(&text->arena, "v%u%s", term.lanes, types[term.type].suffix)
                      : types[term.type].suffix;
}

/* ---- Lines ---- */

static char *append_number(char *end, u32 number)
{
    if (number >= 10)
        end = append_number(end, number / 10);
    *end = (char)('0' + number % 10);
    return end + 1;
}

static char *append_type(char *end, struct llvm_value term)
{
    if (!term.lanes)
        return stpcpy(end, types[term.type].name);
    end = append_number(stpcpy(end, "<"), term.lanes);
    return stpcpy(stpcpy(stpcpy(end, " x "), types[term.type].name), ">");
}

static const char *format_line(struct llvm_text *text, const char *start, const char *format,
                               va_list arguments)
{
    char line[LONGEST_LINE], *end = stpcpy(line, start);
    for (; *format; format++) {
        if (*format != '%') {
            *end++ = *format;
        } else if (*++format == 's') {
            end = stpcpy(end, va_arg(arguments, const char *));
        } else if (*format == 'u') {
            end = append_number(end, va_arg(arguments, u32));
        } else if (*format == 'L') {
            end =
                append_number(stpcpy(end, "label %b"), va_arg(arguments, struct llvm_label).number);
        } else {
            struct llvm_value term = va_arg(arguments, struct llvm_value);
            end = *format == 'N' ? end : append_type(end, term);
            end = *format == 'Y' ? end : stpcpy(stpcpy(end, *format == 'T' ? " " : ""), term.name);
        }
    }
    return arena_substring(&text->arena, line, (size_t)(end - line));
}

static const char *spell(struct llvm_text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *line = format_line(text, "", format, arguments);
    va_end(arguments);
    return line;
}

static struct llvm_value new_term(struct llvm_text *text, enum llvm_type type, u32 lanes)
{
    return (struct llvm_value){spell(text, "%s%u", "%v", text->names++), type, lanes};
}

void text_do(struct llvm_text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    ARRAY_PUSH(&text->arena, &text->body, format_line(text, "  ", format, arguments));
    va_end(arguments);
}

struct llvm_value text_let(struct llvm_text *text, enum llvm_type type, u32 lanes,
                           const char *format, ...)
{
    struct llvm_value term = new_term(text, type, lanes);
    va_list arguments;
    va_start(arguments, format);
    ARRAY_PUSH(&text->arena, &text->body,
               format_line(text, spell(text, "  %N = ", term), format, arguments));
    va_end(arguments);
    return term;
}

struct llvm_value text_call(struct llvm_text *text, enum llvm_type type, u32 lanes,
                            const char *name, const struct llvm_value *arguments, size_t count)
{
    struct llvm_value result = {.type = type, .lanes = lanes};
    const char *list = "", *parameters = "";
    for (size_t i = 0; i < count; i++)
        list = spell(text, "%s%s%T", list, i ? ", " : "", arguments[i]);
    void **declared = table_slot_string(&text->arena, &text->known, name);
    for (size_t i = 0; !*declared && i < count; i++)
        parameters = spell(text, "%s%s%Y", parameters, i ? ", " : "", arguments[i]);
    if (!*declared)
        ARRAY_PUSH(&text->arena, &text->declarations,
                   spell(text, "declare %Y @llvm.%s(%s)", result, name, parameters));
    *declared = text;
    if (type != TYPE_NUMBER)
        return text_let(text, type, lanes, "call %Y @llvm.%s(%s)", result, name, list);
    text_do(text, "call void @llvm.%s(%s)", name, list);
    return result;
}

/* ---- Constants and vectors ---- */

struct llvm_value text_number(struct llvm_text *text, u64 number)
{
    return (struct llvm_value){.name = arena_format(&text->arena, "%" PRId64, (s64)number)};
}

struct llvm_value text_constant(struct llvm_text *text, enum llvm_type type, u64 bits)
{
    u32 spare = 64 - type_bits(type);
    struct llvm_value term = text_number(text, (u64)((s64)(bits << spare) >> spare));
    term.type = type;
    return term;
}

/* A float is written as the bits of the double that equals it. */
struct llvm_value text_typed(struct llvm_text *text, struct llvm_value term, enum llvm_type type)
{
    if (term.type != TYPE_NUMBER)
        return term;
    if (type_is_integer(type))
        return text_constant(text, type, strtoull(term.name, NULL, 0));
    f64 number = type == TYPE_F32 ? strtof(term.name, NULL) : strtod(term.name, NULL);
    u64 bits;
    memcpy(&bits, &number, sizeof bits);
    return (struct llvm_value){arena_format(&text->arena, "0x%016" PRIX64, bits), type, 0};
}

/* A constant vector is long, so it gets a name at the function's entry. */
static struct llvm_value name_constant(struct llvm_text *text, struct llvm_value vector)
{
    const char *spelling = spell(text, "%T", vector);
    void **known = table_slot_string(&text->arena, &text->known, spelling);
    if (!*known) {
        struct llvm_value named = new_term(text, vector.type, vector.lanes);
        ARRAY_PUSH(&text->arena, &text->entry,
                   spell(text, "  %N = bitcast %s to %Y", named, spelling, named));
        *known = (void *)named.name;
    }
    vector.name = *known;
    return vector;
}

static struct llvm_value list_elements(struct llvm_text *text, enum llvm_type type, u32 lanes,
                                       const u64 *elements)
{
    char list[LONGEST_LINE], *end = list;
    for (u32 i = 0; i < lanes; i++) {
        end = stpcpy(stpcpy(end, i ? ", " : "<"), types[type].name);
        end = stpcpy(stpcpy(end, " "), text_constant(text, type, elements[i]).name);
    }
    stpcpy(end, ">");
    return (struct llvm_value){arena_string(&text->arena, list), type, lanes};
}

struct llvm_value text_vector(struct llvm_text *text, enum llvm_type type, u32 lanes,
                              const u64 *elements)
{
    return name_constant(text, list_elements(text, type, lanes, elements));
}

struct llvm_value text_ramp(struct llvm_text *text, enum llvm_type type, u32 lanes, u32 period,
                            s64 stride)
{
    u64 elements[WARP_SIZE];
    for (u32 i = 0; i < lanes; i++)
        elements[i] = (u64)(i % period * stride);
    return lanes ? text_vector(text, type, lanes, elements) : text_constant(text, type, 0);
}

struct llvm_value text_broadcast(struct llvm_text *text, struct llvm_value term, u32 lanes)
{
    if (term.lanes || !lanes)
        return term;
    bool is_constant = term.name[0] != '%';
    void **known = is_constant ? table_slot_string(&text->arena, &text->known,
                                                   spell(text, "%u %T", lanes, term))
                               : NULL;
    struct llvm_value all = {known ? *known : NULL, term.type, lanes};
    if (all.name)
        return all;

    struct llvm_value one = new_term(text, term.type, lanes);
    struct lines *lines = is_constant ? &text->entry : &text->body;
    all = new_term(text, term.type, lanes);
    ARRAY_PUSH(&text->arena, lines,
               spell(text, "  %N = insertelement %Y poison, %T, i32 0", one, one, term));
    ARRAY_PUSH(&text->arena, lines,
               spell(text, "  %N = shufflevector %T, %Y poison, <%u x i32> zeroinitializer", all,
                     one, one, lanes));
    if (known)
        *known = (void *)all.name;
    return all;
}

struct llvm_value text_shuffle(struct llvm_text *text, struct llvm_value a, struct llvm_value b,
                               u32 lanes, const u64 *choices)
{
    return text_let(text, a.type, lanes, "shufflevector %T, %T, %T", a, b,
                    list_elements(text, TYPE_I32, lanes, choices));
}

struct llvm_value text_slice(struct llvm_text *text, struct llvm_value vector, u32 first, u32 lanes,
                             u32 step)
{
    u64 choices[WARP_SIZE];
    for (u32 i = 0; i < lanes; i++)
        choices[i] = first + i * step;
    return !vector.lanes || vector.lanes == lanes
               ? vector
               : text_shuffle(text, vector, vector, lanes, choices);
}

struct llvm_value text_concatenate(struct llvm_text *text, const struct llvm_value *parts,
                                   u32 count)
{
    if (count == 1)
        return parts[0];
    struct llvm_value low = text_concatenate(text, parts, count / 2);
    struct llvm_value high = text_concatenate(text, parts + count / 2, count / 2);
    u64 choices[WARP_SIZE];
    for (u32 i = 0; i < 2 * low.lanes; i++)
        choices[i] = i;
    return text_shuffle(text, low, high, 2 * low.lanes, choices);
}

struct llvm_value text_lane(struct llvm_text *text, struct llvm_value vector, u32 lane)
{
    return vector.lanes ? text_let(text, vector.type, 0, "extractelement %T, i32 %u", vector, lane)
                        : vector;
}

struct llvm_value text_mask_of(struct llvm_text *text, struct llvm_value word, u32 lanes)
{
    if (lanes < WARP_SIZE)
        word = text_let(text, lanes ? type_of_size(lanes / 8, false) : TYPE_I1, 0,
                        "trunc %T to i%u", word, lanes ?: 1);
    return lanes ? text_let(text, TYPE_I1, lanes, "bitcast %T to <%u x i1>", word, lanes) : word;
}

/* ---- Memory ---- */

static const char *const aliasing_notes[] = {
    [ALIAS_ANY] = "",
    [ALIAS_FIXED] = ", !invariant.load !0",
    [ALIAS_POLLED] = "",
    [ALIAS_GLOBAL] = ", !tbaa !11",
    [ALIAS_SHARED] = ", !tbaa !13",
    [ALIAS_LOCAL] = ", !tbaa !15",
    [ALIAS_FRAME] = ", !tbaa !17",
};

static const char METADATA[] = "!0 = !{}\n"
                               "!1 = !{!\"branch_weights\", i32 100000, i32 1}\n"
                               "!2 = !{!\"branch_weights\", i32 1, i32 100000}\n"
                               "!3 = !{!\"memory\"}\n"
                               "!10 = !{!\"global\", !3, i64 0}\n!11 = !{!10, !10, i64 0}\n"
                               "!12 = !{!\"shared\", !3, i64 0}\n!13 = !{!12, !12, i64 0}\n"
                               "!14 = !{!\"local\", !3, i64 0}\n!15 = !{!14, !14, i64 0}\n"
                               "!16 = !{!\"frame\", !3, i64 0}\n!17 = !{!16, !16, i64 0}\n";

struct llvm_value text_load(struct llvm_text *text, struct llvm_value pointer, enum llvm_type type,
                            u32 lanes, enum aliasing aliasing)
{
    return text_let(text, type, lanes, "load %s%Y, %T, align %u%s",
                    aliasing == ALIAS_POLLED ? "volatile " : "",
                    (struct llvm_value){"", type, lanes}, pointer, type_bits(type) / 8,
                    aliasing_notes[aliasing]);
}

void text_store(struct llvm_text *text, struct llvm_value pointer, struct llvm_value value,
                enum aliasing aliasing)
{
    text_do(text, "store %T, %T, align %u%s", value, pointer, type_bits(value.type) / 8,
            aliasing_notes[aliasing]);
}

struct llvm_value text_field(struct llvm_text *text, u32 offset, enum llvm_type type)
{
    struct llvm_value field = {NULL, type, 0};
    void **known =
        table_slot_string(&text->arena, &text->known, spell(text, "%Y at %u", field, offset));
    if (!*known) {
        struct llvm_value pointer = new_term(text, TYPE_PTR, 0);
        field = new_term(text, type, 0);
        ARRAY_PUSH(&text->arena, &text->entry,
                   spell(text, "  %N = getelementptr i8, ptr %s, i64 %u\n  %N = load %Y, %T%s",
                         pointer, "%machine", offset, field, field, pointer,
                         aliasing_notes[ALIAS_FIXED]));
        *known = (void *)field.name;
    }
    field.name = *known;
    return field;
}

/* Without mask registers, LLVM would keep a mask in narrow lanes, and widen it for every use. */
static struct llvm_value stored_form(const struct llvm_text *text, struct llvm_value variable)
{
    if (variable.type == TYPE_I1 && variable.lanes && text->vector_lanes < 16)
        variable.type = TYPE_I32;
    return variable;
}

struct llvm_value text_variable(struct llvm_text *text, enum llvm_type type, u32 lanes)
{
    struct llvm_value variable = new_term(text, type, lanes);
    ARRAY_PUSH(&text->arena, &text->entry,
               spell(text, "  %N = alloca %Y", variable, stored_form(text, variable)));
    return variable;
}

struct llvm_value text_get(struct llvm_text *text, struct llvm_value variable)
{
    struct llvm_value stored = stored_form(text, variable);
    stored = text_let(text, stored.type, stored.lanes, "load %Y, ptr %N", stored, variable);
    return stored.type == variable.type ? stored : EXPRESS(text, "(slt a 0)", stored);
}

void text_set(struct llvm_text *text, struct llvm_value variable, struct llvm_value value)
{
    value = text_typed(text, value, variable.type);
    if (value.type != variable.type)
        value = text_let(text, variable.type, value.lanes, "bitcast %T to %Y", value,
                         (struct llvm_value){"", variable.type, value.lanes});
    value = text_broadcast(text, value, variable.lanes);
    if (stored_form(text, variable).type != variable.type)
        value = EXPRESS(text, "(sext:i32 a)", value);
    text_do(text, "store %T, ptr %N", value, variable);
}

void text_forget(struct llvm_text *text, struct llvm_value variable)
{
    text_do(text, "store %Y undef, ptr %N", stored_form(text, variable), variable);
}

struct llvm_value text_buffer(struct llvm_text *text, u32 size)
{
    struct llvm_value pointer = new_term(text, TYPE_PTR, 0);
    ARRAY_PUSH(&text->arena, &text->entry,
               spell(text, "  %N = alloca [%u x i8], align 64", pointer, size));
    return pointer;
}

/* ---- Control ---- */

struct llvm_label text_label(struct llvm_text *text)
{
    return (struct llvm_label){text->names++};
}

void text_place(struct llvm_text *text, struct llvm_label label)
{
    ARRAY_PUSH(&text->arena, &text->body, spell(text, "b%u:", label.number));
}

void text_jump(struct llvm_text *text, struct llvm_label label)
{
    text_do(text, "br %L", label);
}

void text_branch(struct llvm_text *text, struct llvm_value condition, struct llvm_label if_true,
                 struct llvm_label if_false, enum odds odds)
{
    static const char *const notes[] = {"", ", !prof !1", ", !prof !2"};
    text_do(text, "br %T, %L, %L%s", condition, if_true, if_false, notes[odds]);
}

void text_require(struct llvm_text *text, struct llvm_value condition, struct llvm_label label,
                  enum odds odds)
{
    struct llvm_label next = text_label(text);
    text_branch(text, condition, next, label, odds);
    text_place(text, next);
}

/* ---- The module ---- */

static const char *target_attributes(const struct llvm_text *text)
{
    if (!text->is_x86)
        return "";
    return text->vector_lanes == 16
               ? "\"target-cpu\"=\"x86-64-v4\" \"prefer-vector-width\"=\"512\" "
                 "\"min-legal-vector-width\"=\"512\""
               : "\"target-cpu\"=\"x86-64-v3\"";
}

char *text_finish(struct llvm_text *text, u32 machine_size, struct arena *arena, size_t *size)
{
    struct lines head = {0}, tail = {0};
    ARRAY_PUSH(&text->arena, &head,
               spell(text,
                     "target triple = \"%s-unknown-linux-gnu\"\n\n"
                     "define i32 @kernel(ptr align 8 dereferenceable(%u) %s) #0 {",
                     text->is_x86 ? "x86_64" : "aarch64", machine_size, "%machine"));
    ARRAY_PUSH(&text->arena, &tail,
               spell(text,
                     "}\n\nattributes #0 = { nounwind noredzone \"no-builtins\" %s }\n"
                     "attributes #1 = { nounwind readnone willreturn }\n\n%s",
                     target_attributes(text), METADATA));
    const struct lines *parts[] = {&head, &text->entry, &text->body, &tail, &text->declarations};

    *size = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        ARRAY_FOR_EACH(line, parts[i])
            *size += strlen(*line) + 1;
    }
    char *module = arena_allocate(arena, *size + 1), *end = module;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        ARRAY_FOR_EACH(line, parts[i])
            end = stpcpy(stpcpy(end, *line), "\n");
    }
    return module;
}
