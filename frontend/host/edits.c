/* The host compiler's messages must point at the user's lines, whatever we took out. So a short
 * replacement is padded with spaces, and one that removes lines ends with a line marker:
 *
 *     __device__ int f()                           int f()
 *     {                            =>   { ... }
 *         return threadIdx.x;           # 4 "a.cu"
 *     } int x;                            int x;
 */
#include "frontend/host/edits.h"

#include "frontend/tokens/literal.h"

#include <stdlib.h>
#include <string.h>

struct edit {
    uint32_t start, end; /* of the bytes to remove */
    uint32_t sequence;
    const char *text;
    struct location resume; /* if it has a file, a line marker to here follows the text */
    bool is_system;         /* that marker says "system header" */
};

/* The text may spell a bracket as a digraph, and a letter of a name as `\U000000e9`. */
static uint32_t end_offset(const struct edits *edits, const struct token *token)
{
    const char *text = edits->text + token->offset;
    if (token->kind == TOKEN_PRAGMA_END || token->is_implied)
        return token->offset;
    if (token_is_bracket(token))
        return token->offset + (strchr("<%:", *text) ? 2 : 1);
    for (const char *name = token->name->text; *name;) {
        char bytes[4];
        if (*text == '\\' && token->kind == TOKEN_IDENTIFIER)
            name += literal_write_utf8(bytes, literal_read_escape(&text).value) - bytes;
        else
            name++, text++;
    }
    return (uint32_t)(text - edits->text);
}

static struct location end_location(const struct edits *edits, const struct token *token)
{
    struct location location = token->location;
    location.column += end_offset(edits, token) - token->offset;
    return location;
}

static void add(struct edits *edits, struct edit edit)
{
    edit.sequence = edits->list.count;
    ARRAY_PUSH(edits->arena, &edits->list, edit);
}

void edits_insert_before(struct edits *edits, const struct token *token, const char *text)
{
    add(edits, (struct edit){.start = token->offset, .end = token->offset, .text = text});
}

void edits_insert_after(struct edits *edits, const struct token *token, const char *text)
{
    add(edits, (struct edit){.start = end_offset(edits, token),
                             .end = end_offset(edits, token),
                             .text = text});
}

static void add_generated(struct edits *edits, uint32_t offset, struct location where,
                          const char *text, struct location resume)
{
    add(edits, (struct edit){offset, offset, .text = "", .resume = where, .is_system = true});
    add(edits, (struct edit){offset, offset, .text = text, .resume = resume});
}

void edits_insert_generated(struct edits *edits, const struct token *token, struct location where,
                            const char *text)
{
    add_generated(edits, token->offset, where, text, token->location);
}

void edits_insert_generated_after(struct edits *edits, const struct token *token,
                                  struct location where, const char *text)
{
    add_generated(edits, end_offset(edits, token), where, text, end_location(edits, token));
}

void edits_replace(struct edits *edits, const struct token *first, const struct token *last,
                   const char *text)
{
    struct edit edit = {.start = first->offset, .end = end_offset(edits, last), .text = text};
    if (memchr(edits->text + edit.start, '\n', edit.end - edit.start))
        edit.resume = end_location(edits, last);
    add(edits, edit);
}

void edits_realign_after(struct edits *edits, const struct token *token)
{
    add(edits, (struct edit){.start = end_offset(edits, token),
                             .end = end_offset(edits, token),
                             .text = "",
                             .resume = end_location(edits, token)});
}

void edits_suppress_warnings(struct edits *edits, const struct token *first,
                             const struct token *last)
{
    add(edits, (struct edit){.start = first->offset,
                             .end = first->offset,
                             .text = "",
                             .resume = first->location,
                             .is_system = true});
    edits_realign_after(edits, last);
}

/* At one place, insertions come first, and then the replacement that reaches furthest. */
static int compare_edits(const void *left_item, const void *right_item)
{
    const struct edit *left = left_item, *right = right_item;
    if (left->start != right->start)
        return left->start < right->start ? -1 : 1;
    if (left->end == right->end)
        return left->sequence < right->sequence ? -1 : 1;
    if (left->end == left->start || right->end == right->start)
        return left->end == left->start ? -1 : 1;
    return left->end > right->end ? -1 : 1;
}

static void write_line_marker(struct edits *edits, FILE *stream, struct location where,
                              bool is_system)
{
    fprintf(stream, "\n# %u %s%s\n%*s", where.line, literal_quote(edits->arena, where.file->path),
            is_system || where.file->is_system ? " 3" : "",
            where.column > 0 ? (int)where.column - 1 : 0, "");
}

void edits_write(struct edits *edits, FILE *stream)
{
    if (edits->list.count > 0)
        qsort(edits->list.items, edits->list.count, sizeof(struct edit), compare_edits);
    uint32_t written = 0;
    ARRAY_FOR_EACH(edit, &edits->list) {
        if (edit->start < written)
            continue;
        fwrite(edits->text + written, 1, edit->start - written, stream);
        fprintf(stream, "%-*s", edit->resume.file ? 0 : (int)(edit->end - edit->start), edit->text);
        if (edit->resume.file)
            write_line_marker(edits, stream, edit->resume, edit->is_system);
        written = edit->end;
    }
    fwrite(edits->text + written, 1, edits->size - written, stream);
}
