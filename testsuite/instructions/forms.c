/* Expands patterns into forms, works out the types of their operands, and asks their models. */
#include "testsuite/instructions/forms.h"

#include <assert.h>
#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { MOST_CHOICES = 9 };

/* A count is a u32 that says how many bits, or which. A place is an f32 in or near an image. */
static const struct operand_type types[] = {
    {"pred", PREDICATE, 1, 1, 0, 0},  {"count", COUNT, 32, 1, 0, 0},
    {"b8", BITS, 8, 1, 0, 0},         {"b16", BITS, 16, 1, 0, 0},
    {"b32", BITS, 32, 1, 0, 0},       {"b64", BITS, 64, 1, 0, 0},
    {"u8", UNSIGNED, 8, 1, 0, 0},     {"u16", UNSIGNED, 16, 1, 0, 0},
    {"u32", UNSIGNED, 32, 1, 0, 0},   {"u64", UNSIGNED, 64, 1, 0, 0},
    {"u16x2", UNSIGNED, 16, 2, 0, 0}, {"s8", SIGNED, 8, 1, 0, 0},
    {"s16", SIGNED, 16, 1, 0, 0},     {"s32", SIGNED, 32, 1, 0, 0},
    {"s64", SIGNED, 64, 1, 0, 0},     {"s16x2", SIGNED, 16, 2, 0, 0},
    {"f16", FLOAT, 16, 1, 5, 10},     {"f16x2", FLOAT, 16, 2, 5, 10},
    {"bf16", FLOAT, 16, 1, 8, 7},     {"bf16x2", FLOAT, 16, 2, 8, 7},
    {"tf32", FLOAT, 32, 1, 8, 10},    {"f32", FLOAT, 32, 1, 8, 23},
    {"f64", FLOAT, 64, 1, 11, 52},    {"e4m3x2", FLOAT, 8, 2, 4, 3},
    {"e5m2x2", FLOAT, 8, 2, 5, 2},    {"place", FLOAT, 32, 1, 8, 23},
};

static const struct operand_type *find_type(const char *name, size_t length)
{
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (strlen(types[i].name) == length && strncmp(types[i].name, name, length) == 0)
            return &types[i];
    }
    return NULL;
}

const struct operand_type *type_named(const char *name)
{
    return find_type(name, strlen(name));
}

int register_bits(const struct operand_type *type)
{
    int bits = type->bits * type->elements;
    return bits == 8 ? 16 : bits;
}

uint64_t type_element(const struct operand_type *type, uint64_t bits, int element)
{
    int width = register_bits(type) / type->elements;
    return bits >> element * width & UINT64_MAX >> (64 - width);
}

struct expected form_expect(const struct form *form, const struct row *rows, int number,
                            int element)
{
    if (!(form->family->traits & PER_ELEMENT))
        return form->family->model(form, &rows[number], number % WARP_SIZE);
    struct row half = rows[number];
    for (int i = 0; i < SOURCES; i++) {
        if (form->source[i] && form->source[i]->elements == 2)
            half.source[i] >>= element * form->source[i]->bits;
    }
    return form->family->model(form, &half, element);
}

void form_report(const struct form *form, const char *setting, const struct row *row,
                 uint64_t result, uint64_t expected)
{
    printf("FAIL: %s%s, on", form->text, setting);
    for (int i = 0; i < SOURCES && form->source[i]; i++)
        printf(" %#" PRIx64, row->source[i]);
    printf(", gives %#" PRIx64 " and not %#" PRIx64 "\n", result, expected);
}

bool has(const struct form *form, const char *word)
{
    size_t length = strlen(word);
    for (const char *at = form->text; (at = strstr(at, word)); at++) {
        if ((at == form->text || at[-1] == '.' || at[-1] == ' ') &&
            (at[length] == '.' || at[length] == ' '))
            return true;
    }
    return false;
}

static size_t word_length(const char *text)
{
    size_t length = 0;
    while (isalnum((unsigned char)text[length]))
        length++;
    return length;
}

/* Returns where the type of the operand at `text` belongs, or NULL if none is there. */
static const struct operand_type **operand_at(struct form *form, const char *text)
{
    static const char letters[] = "abce";
    if (text[0] != '%' || word_length(text + 1) != 1)
        return NULL;
    const char *letter = strchr(letters, text[1]);
    return text[1] == 'd' ? &form->result : letter ? &form->source[letter - letters] : NULL;
}

/* Notes the types, and removes those that follow operands from the text. */
static struct form read_form(const struct family *family, char *text)
{
    struct form form = {.family = family, .text = text};
    const struct operand_type *current = NULL;
    bool is_first = true;
    for (char *at = text; *at; at++) {
        const struct operand_type *named =
            *at == '.' ? find_type(at + 1, word_length(at + 1)) : NULL;
        const struct operand_type **operand = operand_at(&form, at);
        is_first &= *at != ';';
        current = named ? named : current;
        if (named && is_first) {
            form.first_type = form.first_type ? form.first_type : named;
            form.last_type = named;
        }
        if (operand && at[2] == ':') {
            size_t length = word_length(at + 3);
            *operand = find_type(at + 3, length);
            assert(*operand);
            memmove(at + 2, at + 3 + length, strlen(at + 3 + length) + 1);
        } else if (operand && !*operand) {
            *operand = current;
        }
    }
    assert(form.result);
    return form;
}

struct expansion {
    struct arena *arena;
    const struct family *family;
    struct forms *forms;
    const char *chosen[MOST_CHOICES];
};

static void expand(struct expansion *expansion, const char *done, const char *rest, int choices)
{
    struct arena *arena = expansion->arena;
    int plain = (int)strcspn(rest, "<$");
    char *text = arena_format(arena, "%s%.*s", done, plain, rest);
    rest += plain;
    if (!*rest) {
        ARRAY_PUSH(arena, expansion->forms, read_form(expansion->family, text));
    } else if (*rest == '$') {
        text = arena_format(arena, "%s%s", text, expansion->chosen[rest[1] - '1']);
        expand(expansion, text, rest + 2, choices);
    } else {
        const char *end = strchr(rest, '>');
        while (rest < end) {
            size_t length = strcspn(++rest, ",>");
            const char *choice = expansion->chosen[choices] = arena_substring(arena, rest, length);
            expand(expansion, arena_format(arena, "%s%s", text, choice), end + 1, choices + 1);
            rest += length;
        }
    }
}

void family_expand(struct arena *arena, const struct family *family, struct forms *forms)
{
    expand(&(struct expansion){arena, family, forms, {0}}, "", family->pattern, 0);
}
