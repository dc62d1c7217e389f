/* String interning: each spelling is stored once, so that names are compared by address.
 *
 * The scanner looks up every word of every header, so this table is its own and not support's. It
 * uses open addressing, and hashes eight bytes at a time.
 */
#include "frontend/tokens/literal.h"
#include "frontend/tokens/token.h"
#include "support/hash.h"

#include <string.h>

enum { FIRST_CAPACITY = 1 << 13 };

struct name_table {
    uint32_t count, capacity;
    struct name_slot {
        struct name *name;
        uint64_t hash;
    } slots[];
};

static uint64_t load(const char *bytes, size_t size)
{
    uint64_t word = 0;
    memcpy(&word, bytes, size);
    return word;
}

/* The last load overlaps the one before, so nothing past the end is read. For up to seven bytes no
 * two spellings have the same hash: their bytes and length fill one word, and mixing is one to one.
 */
static uint64_t hash_spelling(const char *text, size_t length)
{
    if (length >= 8) {
        uint64_t hash = length;
        for (size_t at = 0; at + 8 < length; at += 8)
            hash = mix_hash(hash, load(text + at, 8));
        return mix_hash(hash, load(text + length - 8, 8));
    }
    uint64_t bytes = 0;
    if (length >= 4)
        bytes = load(text, 4) | load(text + length - 4, 4) << 8 * (length - 4);
    else if (length > 0)
        bytes = load(text, 1) | load(text + length / 2, 1) << 8 | load(text + length - 1, 1) << 16;
    return mix_hash(0, bytes << 8 | length);
}

static struct name_table *make_table(struct arena *arena, uint32_t capacity)
{
    struct name_table *table =
        arena_allocate(arena, sizeof *table + capacity * sizeof table->slots[0]);
    table->capacity = capacity;
    return table;
}

static struct name_slot *first_slot(struct name_table *table, uint64_t hash)
{
    return &table->slots[(hash >> 32) * table->capacity >> 32];
}

static struct name_slot *next_slot(struct name_table *table, struct name_slot *slot)
{
    return slot + 1 < table->slots + table->capacity ? slot + 1 : table->slots;
}

static void insert(struct name_table *table, struct name_slot entry)
{
    struct name_slot *slot = first_slot(table, entry.hash);
    while (slot->name)
        slot = next_slot(table, slot);
    *slot = entry;
    table->count++;
}

static struct name *add_name(struct token_list *list, enum token_kind kind, const char *text,
                             size_t length, uint64_t hash)
{
    const struct name_table *old = list->names;
    if (2 * old->count >= old->capacity) {
        list->names = make_table(list->arena, 4 * old->capacity);
        for (uint32_t i = 0; i < old->capacity; i++) {
            if (old->slots[i].name)
                insert(list->names, old->slots[i]);
        }
    }
    struct name *name = arena_allocate(list->arena, sizeof *name + length + 1);
    text = memcpy(name + 1, text, length);
    if (kind == TOKEN_IDENTIFIER && literal_find_stray(text))
        kind = TOKEN_INVALID;
    *name = (struct name){.text = text,
                          .length = (uint32_t)length,
                          .kind = kind,
                          .is_word = kind == TOKEN_IDENTIFIER};
    insert(list->names, (struct name_slot){name, hash});
    if (name->is_word)
        ARRAY_PUSH(list->arena, &list->words, name);
    return name;
}

struct name *token_list_intern(struct token_list *list, enum token_kind kind, const char *text,
                               size_t length)
{
    uint64_t hash = hash_spelling(text, length);
    for (struct name_slot *slot = first_slot(list->names, hash); slot->name;
         slot = next_slot(list->names, slot)) {
        if (slot->hash == hash && slot->name->length == length &&
            (length < 8 || memcmp(slot->name->text, text, length) == 0))
            return slot->name;
    }
    return add_name(list, kind, text, length, hash);
}

struct name *token_list_name(struct token_list *list, const char *text)
{
    return token_list_intern(list, TOKEN_IDENTIFIER, text, strlen(text));
}

struct name *token_list_operator_name(struct token_list *list, enum token_kind kind)
{
    const char *closer = kind == TOKEN_LEFT_PAREN ? ")" : kind == TOKEN_LEFT_BRACKET ? "]" : "";
    if (!list->operators[kind])
        list->operators[kind] = token_list_name(
            list, arena_format(list->arena, "operator%s%s%s", kind >= TOKEN_VOID ? " " : "",
                               token_kind_spelling(kind), closer));
    return list->operators[kind];
}

static void intern_fixed_spellings(struct token_list *list)
{
    static const struct {
        enum token_kind kind;
        const char *text;
    } spellings[] = {
#define PUNCTUATOR(id, spelling) {TOKEN_##id, spelling},
#define KEYWORD(id, spelling, role) {TOKEN_##id, spelling},
#define SYNONYM(id, spelling) {TOKEN_##id, spelling},
#include "frontend/tokens/tokens.def"
        {TOKEN_END, "the end of the file"},
    };
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        enum token_kind kind = spellings[i].kind;
        const char *text = spellings[i].text;
        struct name *name = token_list_intern(list, kind, text, strlen(text));
        name->is_word = kind != TOKEN_END && (*text == '_' || (*text >= 'a' && *text <= 'z'));
        if (!list->name_of_kind[kind])
            list->name_of_kind[kind] = name;
        if (name->length == 1)
            list->name_of_byte[(uint8_t)*text] = name;
    }
    list->constructor = token_list_name(list, "<constructor>");
    list->destructor = token_list_name(list, "<destructor>");
    list->conversion = token_list_name(list, "<conversion>");
}

static void intern_attributes(struct token_list *list)
{
    static const struct {
        enum token_kind kind;
        const char *word;
    } attributes[] = {
#define CUDA_ATTRIBUTE(id, word) {TOKEN_##id, word}, {TOKEN_##id, "__" word "__"},
#include "frontend/tokens/tokens.def"
    };
    for (size_t i = 0; i < COUNT_OF(attributes); i++)
        token_list_name(list, attributes[i].word)->attribute = attributes[i].kind;
}

void token_list_begin(struct token_list *list, struct arena *arena)
{
    *list = (struct token_list){.arena = arena, .names = make_table(arena, FIRST_CAPACITY)};
    intern_fixed_spellings(list);
    intern_attributes(list);
}
