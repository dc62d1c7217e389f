/* Nothing here may change without a new ANSWERS_HEADING, or recorded answers would no longer fit.
 */
#include "testsuite/instructions/answers/questions.h"

#include "testsuite/instructions/images.h"
#include "testsuite/instructions/numbers.h"

/* Each list begins with its type's edges, and PAIRED covers them. */
enum { PAIRED = 54, ROWS = 3456 };

const char *question_name(struct arena *arena, const struct form *form)
{
    const char *name = arena_format(arena, "%s : %s", form->text, form->result->name);
    for (int i = 0; i < SOURCES && form->source[i]; i++)
        name = arena_format(arena, "%s %s", name, form->source[i]->name);
    return name;
}

/* The rows pair each edge of the first source with each of the second, and then go on at random. A
 * form with one source, or with an image, has a row for each operand of its first. */
static int index_in_list(int number, int source, bool is_paired)
{
    if (!is_paired && source == 0)
        return number;
    if (is_paired && source < 2 && number < PAIRED * PAIRED)
        return source == 0 ? number % PAIRED : number / PAIRED;
    const int key[] = {number, source};
    return (int)(table_hash(key, sizeof key) % UINT16_MAX % LISTED_OPERANDS);
}

int questions_fill(const struct operand_lists *lists, const struct form *form, struct row *rows)
{
    bool is_paired = form->source[1] && !uses_image(form);
    int count = is_paired ? ROWS : LISTED_OPERANDS;
    for (int i = 0; i < SOURCES; i++) {
        const struct operand_type *type = form->source[i];
        const uint64_t *list = type ? table_find_string(&lists->table, type->name) : NULL;
        if (type && !list)
            return 0;
        for (int number = 0; number < count; number++)
            rows[number].source[i] = list ? list[index_in_list(number, i, is_paired)] : 0;
    }
    return count;
}

static bool is_nan(const struct operand_type *type, uint64_t bits)
{
    return type->class == FLOAT && isnan(float_of(type, bits));
}

enum answer_kind answer_kind_of(const struct operand_type *type, const struct expected *expected)
{
    if (expected->is_unspecified)
        return ANSWER_OPEN;
    if (is_nan(type, expected->bits))
        return ANSWER_NAN;
    return expected->is_approximate ? ANSWER_BOUNDED : ANSWER_EXACT;
}

void answer_digest_add(struct answer_digest *digest, const struct operand_type *type,
                       enum answer_kind kind, uint64_t bits)
{
    if (kind == ANSWER_BOUNDED || kind == ANSWER_OPEN)
        return;
    const uint64_t words[] = {digest->hash, is_nan(type, bits) ? UINT64_MAX : bits};
    digest->hash = table_hash(words, sizeof words);
    digest->count++;
}
