/* A kernel's arguments as they are typed, and its buffers as they are printed.
 *
 *     argument:  members  |  TYPE[COUNT]  |  TYPE[COUNT]=values  |  TYPE[]=values
 *     members:   [TYPE:]NUMBER, ...
 *     values:    NUMBER, ...  |  @FILE
 */
#include "commands/ptxrun/ptxrun.h"
#include "support/source.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\r"

enum { MAX_ELEMENTS = 1 << 28 };

/* PTX's parameters do not say which integers are signed, so for them both ranges are accepted. */
enum number_kind { SIGNED, UNSIGNED, EITHER_SIGN, FLOATING };

struct element_type {
    const char *name;
    enum number_kind kind;
    size_t size;
};

static const struct element_type types[] = {
    {"s8", SIGNED, 1},    {"s16", SIGNED, 2},   {"s32", SIGNED, 4},   {"s64", SIGNED, 8},
    {"u8", UNSIGNED, 1},  {"u16", UNSIGNED, 2}, {"u32", UNSIGNED, 4}, {"u64", UNSIGNED, 8},
    {"f32", FLOATING, 4}, {"f64", FLOATING, 8},
};

static const struct element_type *find_type(const char *name, const char *argument)
{
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (strcmp(types[i].name, name) == 0)
            return &types[i];
    fail("unknown type '%s' in '%s'; the types are s8 to s64, u8 to u64, f32 and f64", name,
         argument);
}

static bool read_integer(const char *text, const struct element_type *type, void *bytes)
{
    bool is_negative = *text == '-';
    const char *digits = text + (is_negative || *text == '+');
    char *end;
    errno = 0;
    uint64_t magnitude = strtoull(digits, &end, strncasecmp(digits, "0x", 2) == 0 ? 16 : 10);
    uint64_t value = is_negative ? -magnitude : magnitude;
    memcpy(bytes, &value, type->size);

    uint64_t all_ones = UINT64_MAX >> (64 - 8 * type->size);
    uint64_t most = is_negative ? (type->kind == UNSIGNED ? 0 : all_ones / 2 + 1)
                                : (type->kind == SIGNED ? all_ones / 2 : all_ones);
    return isdigit((unsigned char)*digits) && !*end && !errno && magnitude <= most;
}

static bool read_float(const char *text, size_t size, void *bytes)
{
    char *end;
    errno = 0;
    float single = strtof(text, &end);
    if (size == sizeof(double))
        errno = 0;
    double value = size == sizeof single ? single : strtod(text, &end);
    memcpy(bytes, size == sizeof single ? (void *)&single : &value, size);
    return end != text && !*end && !(errno && isinf(value));
}

static void read_number(const char *text, const struct element_type *type, void *bytes,
                        const char *argument)
{
    if (type->kind == FLOATING ? !read_float(text, type->size, bytes)
                               : !read_integer(text, type, bytes))
        fail("'%.40s' is not a number of type %s, in argument '%s'", text, type->name, argument);
}

/* ---- Values ---- */

/* Members are laid out as C does it, each aligned to its size. */
static struct kernel_argument read_value(struct arena *arena, const char *text,
                                         const struct kernel_parameter *parameter)
{
    bool is_float = parameter->type[0] == 'f';
    struct element_type own = {parameter->type, is_float ? FLOATING : EITHER_SIGN, parameter->size};
    bool has_own_type = own.size == 4 || own.size == 8 || (own.size <= 2 && !is_float);

    struct kernel_argument value = {NULL, arena_allocate(arena, parameter->size), parameter->size};
    size_t offset = 0, alignment = 1;
    for (char *rest = arena_string(arena, text), *member; (member = strsep(&rest, ","));) {
        const struct element_type *type = &own;
        if (strchr(member, ':'))
            type = find_type(strsep(&member, ":"), text);
        else if (!has_own_type || offset || rest)
            fail("'%s' needs a type before each member, as in s32:1,f32:2.5", text);

        alignment = type->size > alignment ? type->size : alignment;
        offset = (offset + type->size - 1) / type->size * type->size;
        if (offset + type->size <= value.size)
            read_number(member, type, value.bytes + offset, text);
        offset += type->size;
    }
    offset = (offset + alignment - 1) / alignment * alignment;
    if (offset != value.size)
        fail("'%s' is %zu bytes, but %s is %zu", text, offset, parameter->name, value.size);
    return value;
}

/* ---- Buffers ---- */

struct word_list ARRAY_OF(char *);

/* A comma at the end of a line is an empty cell in a table, but not in a list that was wrapped. In
 * that, every line but the last ends so, and the last has fewer commas than the first. */
static void unwrap(char *text)
{
    size_t first_commas = 0, commas = 0;
    char last = ','; /* that is not a blank */
    for (const char *next = text; *next; next++) {
        if (*next != '\n') {
            commas += *next == ',';
            last = strchr(BLANKS, *next) ? last : *next;
        } else if (next[strspn(next, BLANKS "\n")]) {
            if (last != ',')
                return;
            first_commas = first_commas ?: commas;
            commas = 0;
        }
    }
    while (commas < first_commas && (text = strchr(text, '\n')))
        *text = ' ';
}

/* Returns false if a comma lacks a number on one side. */
static bool split_line(struct arena *arena, char *line, struct word_list *words)
{
    bool has_commas = strchr(line, ',');
    for (char *cell; (cell = strsep(&line, ","));) {
        uint32_t before = words->count;
        for (char *word; (word = strtok_r(NULL, BLANKS, &cell));)
            ARRAY_PUSH(arena, words, word);
        if (has_commas && words->count == before)
            return false;
    }
    return true;
}

static struct word_list split_values(struct arena *arena, char *values, const char *argument)
{
    const char *path = *values == '@' ? values + 1 : NULL;
    if (path) {
        size_t size;
        values = source_read(arena, path, &size);
        if (!values)
            fail("cannot read '%s': %s", path, strerror(errno));
        if (strlen(values) != size)
            fail("'%s' is not a text file of numbers", path);
        values += source_mark_length(values);
    }
    unwrap(values);
    struct word_list words = {0};
    for (size_t number = 1; values; number++) {
        if (split_line(arena, strsep(&values, "\n"), &words))
            continue;
        if (path)
            fail("line %zu of '%s' has an empty cell; a comma needs a number on each side", number,
                 path);
        fail("'%s' has an empty cell; a comma needs a number on each side", argument);
    }
    return words;
}

static struct kernel_argument read_buffer(struct arena *arena, const char *text)
{
    char *rest = arena_string(arena, text);
    const struct element_type *type = find_type(strsep(&rest, "["), text);
    bool has_count = isdigit((unsigned char)*rest);
    size_t count = has_count ? strtoul(rest, &rest, 10) : 0;
    if (rest[0] != ']' || (rest[1] && rest[1] != '='))
        fail("'%s' is not a buffer such as f32[8], f32[8]=1.5 or f32[]=1,2,3", text);

    bool has_values = rest[1];
    struct word_list words =
        has_values ? split_values(arena, rest + 2, text) : (struct word_list){0};
    bool is_filled = has_values && rest[2] != '@' && words.count == 1;
    count = has_count ? count : words.count;
    if (!count || count > MAX_ELEMENTS)
        fail("'%s' must have from 1 to %d elements", text, MAX_ELEMENTS);
    if (has_values && !is_filled && words.count != count)
        fail("'%s' has %u values for %zu elements", text, words.count, count);

    struct kernel_argument buffer = {type, arena_allocate(arena, count * type->size),
                                     count * type->size};
    for (size_t i = 0; has_values && i < count; i++)
        read_number(words.items[is_filled ? 0 : i], type, buffer.bytes + i * type->size, text);
    return buffer;
}

struct kernel_argument read_argument(struct arena *arena, const char *text,
                                     const struct kernel_parameter *parameter)
{
    if (!strchr(text, '['))
        return read_value(arena, text, parameter);
    if (parameter->size != sizeof(uint64_t) || parameter->type[0] == 'f')
        fail("'%s' is a buffer, but %s is a .%s and cannot hold an address", text, parameter->name,
             parameter->type);
    return read_buffer(arena, text);
}

/* Prints few digits, but enough to read back as the same value. */
static void print_float(const char *bytes, size_t size)
{
    double value = size == sizeof(float) ? *(const float *)bytes : *(const double *)bytes;
    char text[64], read_back[sizeof value];
    for (int digits = size == sizeof(float) ? 6 : 15; digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        if (read_float(text, size, read_back) && memcmp(read_back, bytes, size) == 0)
            break;
    }
    printf(" %s", text);
}

void print_buffer(const struct kernel_argument *buffer, const char *name)
{
    const struct element_type *type = buffer->type;
    int unused_bits = 64 - 8 * (int)type->size;
    printf("%s:", name);
    for (const char *next = buffer->bytes; next < buffer->bytes + buffer->size;
         next += type->size) {
        uint64_t bits = 0;
        memcpy(&bits, next, type->size);
        if (type->kind == FLOATING)
            print_float(next, type->size);
        else if (type->kind == SIGNED)
            printf(" %" PRId64, (int64_t)(bits << unused_bits) >> unused_bits);
        else
            printf(" %" PRIu64, bits);
    }
    putchar('\n');
}
