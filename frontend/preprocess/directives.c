/* Directives (C++20 [cpp.pre]), but for the work of #define, #include and #pragma.
 *
 * A directive is lexed only as far as it needs to be. A group that is skipped is not lexed at all,
 * except for the names of its directives.
 */
#include "frontend/preprocess/preprocessor.h"
#include "frontend/tokens/literal.h"

#include <stdlib.h>
#include <string.h>

enum directive_kind {
    DIRECTIVE_DEFINE,
    DIRECTIVE_ENDIF,
    DIRECTIVE_IF,
    DIRECTIVE_IFDEF,
    DIRECTIVE_IFNDEF,
    DIRECTIVE_ELSE,
    DIRECTIVE_INCLUDE,
    DIRECTIVE_UNDEF,
    DIRECTIVE_ELIF,
    DIRECTIVE_PRAGMA,
    DIRECTIVE_ELIFDEF,
    DIRECTIVE_ELIFNDEF,
    DIRECTIVE_INCLUDE_NEXT,
    DIRECTIVE_IMPORT,
    DIRECTIVE_LINE,
    DIRECTIVE_ERROR,
    DIRECTIVE_WARNING,
    DIRECTIVE_IDENT,
    DIRECTIVE_SCCS,
    DIRECTIVE_UNKNOWN,
    DIRECTIVE_LINE_MARKER, /* # 12 "file" */
    DIRECTIVE_EMPTY,
};

struct directive {
    enum directive_kind kind;
    struct lexeme hash, name;
    bool has_ended; /* its line has been passed */
};

static enum directive_kind kind_named(const struct name *name)
{
    static const char names[DIRECTIVE_UNKNOWN][16] = {
        "define", "endif", "if",      "ifdef",   "ifndef",   "else",         "include",
        "undef",  "elif",  "pragma",  "elifdef", "elifndef", "include_next", "import",
        "line",   "error", "warning", "ident",   "sccs",
    };
    enum directive_kind kind = 0;
    while (kind < DIRECTIVE_UNKNOWN &&
           (names[kind][0] != name->text[0] || strcmp(names[kind], name->text) != 0))
        kind++;
    return name->kind == TOKEN_NUMBER ? DIRECTIVE_LINE_MARKER : kind;
}

/* Reading */

/* Returns the next lexemes of its line, which last until the next call. */
static struct lexemes read_more(struct preprocessor *preprocessor, struct directive *directive,
                                uint32_t count)
{
    preprocessor->directive.count = 0;
    if (!directive->has_ended)
        directive->has_ended = lexer_read(preprocessor->scanner, &pp_file(preprocessor)->lexer,
                                          &preprocessor->directive, count);
    return preprocessor->directive;
}

static struct directive read_directive(struct preprocessor *preprocessor)
{
    struct directive directive = {.kind = DIRECTIVE_EMPTY};
    struct lexemes start = read_more(preprocessor, &directive, 2);
    directive.hash = start.items[0];
    directive.name = ARRAY_LAST(&start);
    if (start.count == 2)
        directive.kind = kind_named(directive.name.name);
    return directive;
}

static void skip_rest(struct preprocessor *preprocessor, struct directive *directive)
{
    if (!directive->has_ended)
        lexer_skip_line(preprocessor->scanner, &pp_file(preprocessor)->lexer);
    directive->has_ended = true;
}

static void expect_end(struct preprocessor *preprocessor, struct directive *directive)
{
    struct lexemes rest = read_more(preprocessor, directive, WHOLE_LINE);
    if (rest.count > 0)
        pp_warning(preprocessor, rest.items, "#%s ignores what follows here",
                   directive->name.name->text);
}

static void push_rest(struct preprocessor *preprocessor, struct directive *directive)
{
    struct lexemes rest = read_more(preprocessor, directive, WHOLE_LINE);
    pp_push_bounded(preprocessor, rest.items, rest.items + rest.count);
}

/* After an error, passes the line and returns false. */
static bool read_macro_name(struct preprocessor *preprocessor, struct directive *directive,
                            struct lexeme *name)
{
    struct lexemes next = read_more(preprocessor, directive, 1);
    *name = next.count > 0 ? next.items[0] : directive->name;
    const struct name *word = name->name;
    bool is_changed = directive->kind == DIRECTIVE_DEFINE || directive->kind == DIRECTIVE_UNDEF;
    if (next.count > 0 && name_is_identifier(word) &&
        !(is_changed && word == preprocessor->names.defined))
        return true;
    if (next.count > 0)
        pp_error(preprocessor, name, "'%s' cannot be the name of a macro", word->text);
    else
        pp_error(preprocessor, name, "#%s needs the name of a macro", word->text);
    skip_rest(preprocessor, directive);
    return false;
}

/* Conditional inclusion (C++20 [cpp.cond]) */

/* The NAME of `!defined NAME` or `!defined(NAME)`, or NULL. */
static struct name *negated_name(const struct preprocessor *preprocessor, struct lexemes words)
{
    bool is_bracketed = words.count == 5 && lexeme_is(&words.items[2], TOKEN_LEFT_PAREN);
    return (words.count == 3 || is_bracketed) && lexeme_is(words.items, TOKEN_NOT) &&
                   words.items[1].name == preprocessor->names.defined
               ? words.items[2 + is_bracketed].name
               : NULL;
}

/* Sets `guard` to the macro whose absence is all that it tests, if there is one. */
static bool is_true(struct preprocessor *preprocessor, struct directive *directive,
                    struct name **guard)
{
    if (directive->kind == DIRECTIVE_ELSE) {
        expect_end(preprocessor, directive);
        return true;
    }
    if (directive->kind == DIRECTIVE_IF || directive->kind == DIRECTIVE_ELIF) {
        push_rest(preprocessor, directive);
        *guard = negated_name(preprocessor, preprocessor->directive);
        bool value = condition_evaluate(preprocessor, &directive->name);
        pp_pop_bounded(preprocessor);
        return value;
    }
    struct lexeme name;
    if (!read_macro_name(preprocessor, directive, &name))
        return false;
    expect_end(preprocessor, directive);
    bool is_negated = directive->kind == DIRECTIVE_IFNDEF || directive->kind == DIRECTIVE_ELIFNDEF;
    *guard = is_negated ? name.name : NULL;
    return name_is_defined(name.name) != is_negated;
}

static bool opens_conditional(enum directive_kind kind)
{
    return kind == DIRECTIVE_IF || kind == DIRECTIVE_IFDEF || kind == DIRECTIVE_IFNDEF;
}

static bool ends_group(enum directive_kind kind)
{
    return kind == DIRECTIVE_ENDIF || kind == DIRECTIVE_ELSE || kind == DIRECTIVE_ELIF ||
           kind == DIRECTIVE_ELIFDEF || kind == DIRECTIVE_ELIFNDEF;
}

/* Returns whether the lines after the directive are read. */
static bool end_group(struct preprocessor *preprocessor, struct directive *directive)
{
    struct open_file *file = pp_file(preprocessor);
    const char *name = directive->name.name->text;
    if (preprocessor->conditionals.count == file->outer_conditionals) {
        pp_error(preprocessor, &directive->name, "#%s without #if", name);
        skip_rest(preprocessor, directive);
        return true;
    }
    if (preprocessor->conditionals.count == file->outer_conditionals + 1)
        file->guard_state = file->guard_state == GUARD_OPEN && directive->kind == DIRECTIVE_ENDIF
                                ? GUARD_CLOSED
                                : GUARD_ABSENT;
    if (directive->kind == DIRECTIVE_ENDIF) {
        preprocessor->conditionals.count--;
        expect_end(preprocessor, directive);
        return true;
    }

    struct conditional *conditional = &ARRAY_LAST(&preprocessor->conditionals);
    if (conditional->has_else)
        pp_error(preprocessor, &directive->name, "#%s after #else", name);
    conditional->has_else |= directive->kind == DIRECTIVE_ELSE;
    if (conditional->has_taken_group) {
        skip_rest(preprocessor, directive);
        return false;
    }
    return conditional->has_taken_group = is_true(preprocessor, directive, &(struct name *){NULL});
}

static void skip_groups(struct preprocessor *preprocessor)
{
    struct lexer *lexer = &pp_file(preprocessor)->lexer;
    uint32_t depth = 0;
    for (enum line_kind kind;
         (kind = lexer_find_line(preprocessor->scanner, lexer)) != NO_MORE_LINES;) {
        struct directive directive = {.kind = DIRECTIVE_EMPTY};
        if (kind == LINE_OF_DIRECTIVE)
            directive = read_directive(preprocessor);
        if (depth == 0 && ends_group(directive.kind) && end_group(preprocessor, &directive))
            return;
        depth += opens_conditional(directive.kind);
        depth -= depth > 0 && directive.kind == DIRECTIVE_ENDIF;
        skip_rest(preprocessor, &directive);
    }
}

static void open_conditional(struct preprocessor *preprocessor, struct directive *directive)
{
    struct open_file *file = pp_file(preprocessor);
    struct name *guard = NULL;
    bool is_taken = is_true(preprocessor, directive, &guard);
    if (file->guard_state == GUARD_AWAITED) {
        file->guard_state = guard ? GUARD_OPEN : GUARD_ABSENT;
        file->guard = guard;
    }
    ARRAY_PUSH(preprocessor->arena, &preprocessor->conditionals,
               (struct conditional){directive->name.location, .has_taken_group = is_taken});
    if (!is_taken)
        skip_groups(preprocessor);
}

/* The others */

const char *directive_read_header_name(struct preprocessor *preprocessor,
                                       const struct lexeme *where)
{
    struct lexeme lexeme;
    pp_next(preprocessor, &lexeme);
    if (lexeme_is(&lexeme, TOKEN_STRING) && lexeme.name->text[0] == '"')
        return lexeme.name->text;

    /* In __has_include(<linux/fs.h>), `linux` is no macro. */
    bool (*next)(struct preprocessor *, struct lexeme *) =
        preprocessor->top.macro || preprocessor->operator_depth == 0 ? pp_next : pp_next_unexpanded;
    struct lexemes parts = pp_take_buffer(preprocessor);
    const char *name = NULL;
    for (bool has_part = lexeme_is(&lexeme, TOKEN_LESS);
         has_part && !name && pp_reserve(preprocessor, where, &parts, 1);
         has_part = !name && next(preprocessor, &lexeme)) {
        parts.items[parts.count++] = lexeme;
        if (lexeme_is(&lexeme, TOKEN_GREATER))
            name = pp_spell(preprocessor, parts.items, parts.items + parts.count);
    }
    pp_return_buffer(preprocessor, parts);
    if (!name)
        pp_error(preprocessor, where, "expected \"FILE\" or <FILE> after this");
    return preprocessor->has_stopped ? NULL : name;
}

static void run_include(struct preprocessor *preprocessor, struct directive *directive,
                        enum include_form form)
{
    struct lexer *lexer = &pp_file(preprocessor)->lexer;
    const char *name = lexer_read_header_name(preprocessor->scanner, lexer);
    struct lexeme where = directive->name;
    if (name) {
        where.location = lexer_location(lexer);
        where.location.column -= strlen(name) < where.location.column ? strlen(name) : 0;
        expect_end(preprocessor, directive);
    } else {
        push_rest(preprocessor, directive);
        name = directive_read_header_name(preprocessor, &where);
        pp_pop_bounded(preprocessor);
    }
    if (name)
        includes_enter(preprocessor, &where, name, form);
}

/* #line 12 "file", or GCC's # 12 "file" FLAGS, where the flag 3 means a system header. */
static void run_line(struct preprocessor *preprocessor, struct directive *directive)
{
    struct open_file *file = pp_file(preprocessor);
    struct lexeme number = directive->name, next;
    push_rest(preprocessor, directive);
    if (directive->kind == DIRECTIVE_LINE)
        pp_next(preprocessor, &number);
    const char *digits = number.name->text;
    bool is_named = pp_next(preprocessor, &next);
    if (digits[strspn(digits, "0123456789")] || (is_named && next.name->text[0] != '"')) {
        pp_error(preprocessor, &directive->name,
                 "expected a line's number, and perhaps a file's name");
        pp_pop_bounded(preprocessor);
        return;
    }
    file->lexer.line = (uint32_t)strtoul(digits, NULL, 10);
    if (is_named)
        file->lexer.file = source_file(preprocessor->sources,
                                       literal_unquote(preprocessor->arena, next.name->text));
    if (is_named && directive->kind == DIRECTIVE_LINE_MARKER) {
        bool is_entered = file->is_system = false;
        while (pp_next(preprocessor, &next)) {
            is_entered |= strcmp(next.name->text, "1") == 0;
            file->is_system |= strcmp(next.name->text, "3") == 0;
        }
        file->lexer.file->is_system |= is_entered && file->is_system;
    } else {
        file->lexer.file->is_system |= file->header->file->is_system;
    }
    pp_pop_bounded(preprocessor);
}

static void run_message(struct preprocessor *preprocessor, struct directive *directive)
{
    struct lexemes words = read_more(preprocessor, directive, WHOLE_LINE);
    const char *text = pp_spell(preprocessor, words.items, words.items + words.count);
    if (directive->kind == DIRECTIVE_ERROR)
        pp_error(preprocessor, &directive->name, "#error %s", text);
    else
        diagnose_warning(preprocessor->diagnostics, directive->name.location, "#warning %s", text);
}

static void run_definition(struct preprocessor *preprocessor, struct directive *directive)
{
    struct lexeme name;
    if (!read_macro_name(preprocessor, directive, &name))
        return;
    if (directive->kind == DIRECTIVE_DEFINE) {
        macro_define(preprocessor, &name);
    } else {
        name.name->macro = name_is_defined(name.name) ? NULL : name.name->macro;
        expect_end(preprocessor, directive);
    }
}

void directive_run(struct preprocessor *preprocessor)
{
    struct open_file *file = pp_file(preprocessor);
    struct directive directive = read_directive(preprocessor);
    if (file->guard_state == GUARD_CLOSED ||
        (file->guard_state == GUARD_AWAITED && !opens_conditional(directive.kind)))
        file->guard_state = GUARD_ABSENT;

    switch (directive.kind) {
    case DIRECTIVE_DEFINE:
    case DIRECTIVE_UNDEF:
        run_definition(preprocessor, &directive);
        break;
    case DIRECTIVE_IF:
    case DIRECTIVE_IFDEF:
    case DIRECTIVE_IFNDEF:
        open_conditional(preprocessor, &directive);
        break;
    case DIRECTIVE_ELIF:
    case DIRECTIVE_ELIFDEF:
    case DIRECTIVE_ELIFNDEF:
    case DIRECTIVE_ELSE:
    case DIRECTIVE_ENDIF:
        if (!end_group(preprocessor, &directive))
            skip_groups(preprocessor);
        break;
    case DIRECTIVE_INCLUDE:
        run_include(preprocessor, &directive, INCLUDE_PLAIN);
        break;
    case DIRECTIVE_INCLUDE_NEXT:
        run_include(preprocessor, &directive, INCLUDE_NEXT);
        break;
    case DIRECTIVE_IMPORT:
        run_include(preprocessor, &directive, INCLUDE_ONCE);
        break;
    case DIRECTIVE_PRAGMA:
        pragma_run(preprocessor, &directive.hash, read_more(preprocessor, &directive, WHOLE_LINE));
        break;
    case DIRECTIVE_LINE:
    case DIRECTIVE_LINE_MARKER:
        run_line(preprocessor, &directive);
        break;
    case DIRECTIVE_ERROR:
    case DIRECTIVE_WARNING:
        run_message(preprocessor, &directive);
        break;
    case DIRECTIVE_UNKNOWN:
        pp_error(preprocessor, &directive.name, "#%s is not a directive that ptxcc knows",
                 directive.name.name->text);
        /* fall through */
    case DIRECTIVE_IDENT:
    case DIRECTIVE_SCCS:
    case DIRECTIVE_EMPTY:
        skip_rest(preprocessor, &directive);
        break;
    }
}
