/* #define (C++20 [cpp.replace]). A body is stored ready for substitution: the operators and the
 * parentheses of __VA_OPT__ become flags, and a parameter knows its number.
 */
#include "frontend/preprocess/preprocessor.h"

#include <string.h>

enum { MOST_PARAMETERS = 4096 };

struct definition_reader {
    struct preprocessor *preprocessor;
    struct macro *macro;
    const struct lexeme *next, *end;
};

static bool take(struct definition_reader *reader, enum token_kind kind)
{
    bool is_there = reader->next < reader->end && lexeme_is(reader->next, kind);
    reader->next += is_there;
    return is_there;
}

/* Reports at the next lexeme, or at the last. Returns false. */
static bool fail(struct definition_reader *reader, const char *message)
{
    pp_error(reader->preprocessor, reader->next - (reader->next == reader->end), "%s", message);
    return false;
}

static int32_t find_parameter(const struct macro *macro, const struct name *name)
{
    ARRAY_FOR_EACH(parameter, &macro->parameters) {
        if (*parameter == name)
            return (int32_t)(parameter - macro->parameters.items);
    }
    return -1;
}

/* `...` is the parameter __VA_ARGS__, and GNU's `rest...` gives it another name. */
static bool read_parameters(struct definition_reader *reader)
{
    struct preprocessor *preprocessor = reader->preprocessor;
    struct macro *macro = reader->macro;
    if (take(reader, TOKEN_RIGHT_PAREN))
        return true;
    do {
        bool is_named = reader->next < reader->end && reader->next->name->is_word;
        struct name *name = is_named ? reader->next->name : preprocessor->names.variadic;
        if (find_parameter(macro, name) >= 0)
            return fail(reader, "the macro already has a parameter of this name");
        if (macro->parameters.count == MOST_PARAMETERS)
            return fail(reader, "the macro has too many parameters");
        reader->next += is_named;
        macro->is_variadic = take(reader, TOKEN_ELLIPSIS);
        if (!is_named && !macro->is_variadic)
            return fail(reader, "expected the name of a parameter");
        ARRAY_PUSH(preprocessor->arena, &macro->parameters, name);
    } while (!macro->is_variadic && take(reader, TOKEN_COMMA));
    return take(reader, TOKEN_RIGHT_PAREN) || fail(reader, "expected ')' after the parameters");
}

static bool read_body(struct definition_reader *reader, bool is_optional);

static bool read_optional(struct definition_reader *reader, struct lexeme *optional)
{
    struct definition_reader inside = *reader;
    if (!take(&inside, TOKEN_LEFT_PAREN))
        return fail(reader, "expected '(' after __VA_OPT__");
    inside.end = inside.next;
    for (uint32_t depth = 1;; inside.end++) {
        if (inside.end == reader->end)
            return fail(reader, "this '(' is never closed");
        depth += lexeme_is(inside.end, TOKEN_LEFT_PAREN) - lexeme_is(inside.end, TOKEN_RIGHT_PAREN);
        if (depth == 0)
            break;
    }
    reader->next = inside.end + 1;
    bool is_valid = read_body(&inside, true);
    optional->flags |= LEXEME_OPTIONAL;
    optional->optional_count = (uint32_t)(&ARRAY_LAST(&reader->macro->body) - optional);
    return is_valid;
}

static bool read_body(struct definition_reader *reader, bool is_optional)
{
    struct macro *macro = reader->macro;
    struct lexeme *last = NULL;
    while (reader->next < reader->end) {
        if (lexeme_is(reader->next, TOKEN_PASTE)) {
            if (!last || reader->next + 1 == reader->end)
                return fail(reader, "'##' needs a token on each side");
            last->flags |= LEXEME_PASTED;
            reader->next++;
            continue;
        }
        uint32_t space = last ? reader->next->flags & LEXEME_AFTER_SPACE : 0;
        bool is_stringised = macro->kind == MACRO_FUNCTION && take(reader, TOKEN_HASH);
        const struct name *name = reader->next < reader->end ? reader->next->name : NULL;
        int32_t parameter = find_parameter(macro, name);
        bool opens_optional = macro->is_variadic && name == reader->preprocessor->names.optional;
        if (is_stringised && parameter < 0 && !opens_optional)
            return fail(reader, "a parameter of the macro must follow '#'");
        if (opens_optional && is_optional)
            return fail(reader, "__VA_OPT__ cannot stand inside another");

        last = &macro->body.items[macro->body.count++];
        *last = *reader->next++;
        last->flags = space | (is_stringised ? LEXEME_STRINGISED : 0) |
                      (parameter >= 0 ? LEXEME_PARAMETER : 0);
        last->parameter = parameter >= 0 ? (uint32_t)parameter : 0;
        if (opens_optional && !read_optional(reader, last))
            return false;
    }
    return true;
}

/* A macro with an error in it stands for itself. */
static void read_from(struct preprocessor *preprocessor, struct macro *macro, struct lexer *lexer)
{
    struct lexemes line = pp_take_buffer(preprocessor);
    lexer_read(preprocessor->scanner, lexer, &line, WHOLE_LINE);
    macro->kind = MACRO_OBJECT;
    if (line.count > 0) {
        struct definition_reader reader = {preprocessor, macro, line.items,
                                           line.items + line.count};
        if (!(line.items[0].flags & LEXEME_AFTER_SPACE) && take(&reader, TOKEN_LEFT_PAREN))
            macro->kind = MACRO_FUNCTION;
        macro->body.items = ARENA_NEW_ARRAY(preprocessor->arena, struct lexeme, line.count);
        if ((macro->kind == MACRO_FUNCTION && !read_parameters(&reader)) ||
            !read_body(&reader, false) || (line.count == 1 && line.items[0].name == macro->name))
            macro->kind = MACRO_ITSELF;
    }
    pp_return_buffer(preprocessor, line);
}

void macro_read(struct preprocessor *preprocessor, struct macro *macro)
{
    if (macro->kind == MACRO_UNREAD)
        read_from(preprocessor, macro, &macro->definition);
}

/* C++20 [cpp.replace] 2 */
static bool is_same_definition(const struct macro *a, const struct macro *b)
{
    bool is_same = a->kind == b->kind && a->is_variadic == b->is_variadic &&
                   a->parameters.count == b->parameters.count && a->body.count == b->body.count;
    for (uint32_t i = 0; is_same && i < a->parameters.count; i++)
        is_same = a->parameters.items[i] == b->parameters.items[i];
    for (uint32_t i = 0; is_same && i < a->body.count; i++)
        is_same = a->body.items[i].name == b->body.items[i].name &&
                  a->body.items[i].flags == b->body.items[i].flags;
    return is_same;
}

static void check_redefinition(struct preprocessor *preprocessor, const struct lexeme *name,
                               struct macro *old, const struct macro *macro)
{
    macro_read(preprocessor, old);
    if (is_same_definition(old, macro))
        return;
    pp_warning(preprocessor, name, "the macro '%s' is redefined", name->name->text);
    if (old->location.file)
        diagnose_note(preprocessor->diagnostics, old->location, "it was defined here");
}

void macro_define(struct preprocessor *preprocessor, const struct lexeme *name)
{
    struct open_file *file = pp_file(preprocessor);
    struct macro *old = name->name->macro, *macro = ARENA_NEW(preprocessor->arena, struct macro);
    macro->name = name->name;
    macro->location = name->location;
    if (file->is_system) {
        macro->definition = file->lexer;
        lexer_skip_line(preprocessor->scanner, &file->lexer);
    } else {
        read_from(preprocessor, macro, &file->lexer);
        if (old && old->kind != MACRO_POISONED)
            check_redefinition(preprocessor, name, old, macro);
    }
    if (old && old->kind == MACRO_POISONED)
        pp_error(preprocessor, name, "'%s' is poisoned", name->name->text);
    name->name->macro = macro;
    if (preprocessor->printer)
        ARRAY_PUSH(preprocessor->arena, &preprocessor->definitions, macro);
}

/* Printing, for -dM */

static void print_body(const struct lexeme *first, const struct lexeme *end, FILE *stream)
{
    for (const struct lexeme *lexeme = first; lexeme < end; lexeme++) {
        uint32_t flags = lexeme->flags;
        fprintf(stream, "%s%s%s", flags & LEXEME_AFTER_SPACE ? " " : "",
                flags & LEXEME_STRINGISED ? "#" : "", lexeme->name->text);
        if (flags & LEXEME_OPTIONAL) {
            fputc('(', stream);
            print_body(lexeme + 1, lexeme + 1 + lexeme->optional_count, stream);
            fputc(')', stream);
            lexeme += lexeme->optional_count;
        }
        fputs(flags & LEXEME_PASTED ? " ##" : "", stream);
    }
}

void macros_print(struct preprocessor *preprocessor, FILE *stream)
{
    ARRAY_FOR_EACH(item, &preprocessor->definitions) {
        struct macro *macro = *item;
        if (macro->name->macro != macro)
            continue;
        macro_read(preprocessor, macro);
        fprintf(stream, "#define %s%s", macro->name->text,
                macro->kind == MACRO_FUNCTION ? "(" : "");
        ARRAY_FOR_EACH(parameter, &macro->parameters)
            fprintf(stream, "%s%s", parameter > macro->parameters.items ? "," : "",
                    *parameter == preprocessor->names.variadic ? "" : (*parameter)->text);
        fprintf(stream, "%s%s ", macro->is_variadic ? "..." : "",
                macro->kind == MACRO_FUNCTION ? ")" : "");
        if (macro->body.count > 0)
            print_body(macro->body.items, macro->body.items + macro->body.count, stream);
        fputc('\n', stream);
    }
}
