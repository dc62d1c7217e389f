/* The main loop. Lines are lexed as they are needed, and most tokens go straight to the list. A
 * macro's name starts an expansion, whose tokens all go there before the line goes on.
 */
#include "frontend/preprocess/preprocessor.h"

#include "frontend/tokens/expansions.h"
#include "support/prefix.h"
#include "support/text.h"

#include <string.h>

/* A dozen macros can ask for more tokens than any memory holds. A program on Thrust 3.0 takes
 * about a twentieth of each of these. */
enum { STEP_LIMIT = 1 << 28, MOST_TOKENS_FROM_MACROS = 1 << 23 };

/* Messages */

static void report(struct preprocessor *preprocessor, enum severity severity,
                   const struct lexeme *where, const char *format, va_list arguments)
    __attribute__((format(printf, 4, 0)));

static void report(struct preprocessor *preprocessor, enum severity severity,
                   const struct lexeme *where, const char *format, va_list arguments)
{
    if (preprocessor->has_stopped)
        return;
    diagnose_list(preprocessor->diagnostics, severity, where->location, format, arguments);
    macro_frames_note(preprocessor->list, where->origin, preprocessor->diagnostics);

    /* A library's complaint is about the user's line that included it. */
    for (uint32_t i = preprocessor->files.count; i > 1 && location_is_in_library(where->location) &&
                                                 preprocessor->files.items[i - 1].is_system;
         i--) {
        const struct open_file *outer = &preprocessor->files.items[i - 2];
        if (!outer->is_system)
            diagnose_note(preprocessor->diagnostics,
                          (struct location){outer->lexer.file, outer->lexer.line - 1, 0},
                          "that header is included from here");
    }
}

#define REPORT(severity)                                                                           \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    report(preprocessor, severity, where, format, arguments);                                      \
    va_end(arguments)

void pp_error(struct preprocessor *preprocessor, const struct lexeme *where, const char *format,
              ...)
{
    REPORT(SEVERITY_ERROR);
}

void pp_stop(struct preprocessor *preprocessor, const struct lexeme *where, const char *format, ...)
{
    REPORT(SEVERITY_ERROR);
    preprocessor->has_stopped = true;
    preprocessor->builder.is_unbalanced = true;
}

void pp_warning(struct preprocessor *preprocessor, const struct lexeme *where, const char *format,
                ...)
{
    if (pp_file(preprocessor)->is_system)
        return;
    REPORT(SEVERITY_WARNING);
}

bool pp_spend(struct preprocessor *preprocessor, const struct lexeme *where, size_t steps)
{
    uint32_t limit = preprocessor->setup->step_limit ? preprocessor->setup->step_limit : STEP_LIMIT;
    if ((preprocessor->steps += steps) > limit)
        pp_stop(preprocessor, where, "macros and headers expand to too much text");
    return !preprocessor->has_stopped;
}

/* Text */

const char *pp_spell(struct preprocessor *preprocessor, const struct lexeme *first,
                     const struct lexeme *end)
{
    size_t size = 1;
    for (const struct lexeme *lexeme = first; lexeme < end; lexeme++)
        size += lexeme->name->length + 1;
    if (first == end || !pp_spend(preprocessor, first, size))
        return "";
    char *text = arena_allocate(preprocessor->arena, size), *out = text;
    for (const struct lexeme *lexeme = first; lexeme < end; lexeme++) {
        if (lexeme > first && (lexeme->flags & LEXEME_AFTER_SPACE))
            *out++ = ' ';
        out = stpcpy(out, lexeme->name->text);
    }
    return text;
}

void pp_lex(struct preprocessor *preprocessor, const char *text, size_t size,
            const struct lexeme *where, struct lexemes *output)
{
    char small[64 + SOURCE_PADDING];
    char *copy = size + SOURCE_PADDING <= sizeof small
                     ? small
                     : arena_allocate(preprocessor->arena, size + SOURCE_PADDING);
    struct lexer lexer = lexer_open_plain(NULL, memcpy(copy, text, size), size);
    uint32_t first = output->count;
    lexer_read(preprocessor->scanner, &lexer, output, WHOLE_LINE);
    for (uint32_t i = first; i < output->count; i++) {
        output->items[i].location = where->location;
        output->items[i].origin = where->origin;
    }
}

bool pp_read_line(struct preprocessor *preprocessor, enum directive_policy policy)
{
    while (!preprocessor->has_stopped) {
        struct open_file *file = pp_file(preprocessor);
        enum line_kind kind = lexer_find_line(preprocessor->scanner, &file->lexer);
        if (kind == NO_MORE_LINES || (kind == LINE_OF_DIRECTIVE && policy == STOP_AT_DIRECTIVE))
            break;
        if (kind == LINE_OF_DIRECTIVE) {
            directive_run(preprocessor);
            continue;
        }
        if (file->guard_state != GUARD_OPEN)
            file->guard_state = GUARD_ABSENT;

        struct lexemes *line = &preprocessor->line;
        line->count = 0;
        lexer_read(preprocessor->scanner, &file->lexer, line, WHOLE_LINE);
        preprocessor->top.next = line->items;
        preprocessor->top.end = line->items + line->count;
        return true;
    }
    return false;
}

/* The main loop */

static void emit(struct preprocessor *preprocessor, const struct lexeme *lexeme,
                 struct location line)
{
    if (preprocessor->printer)
        printer_add(preprocessor->printer, lexeme, line);
    else
        token_builder_add(&preprocessor->builder, lexeme);
}

/* The fast path: pending lexemes that name no macro. Returns where it stopped. */
static const struct lexeme *emit_plain(struct preprocessor *preprocessor)
{
    struct pending *top = &preprocessor->top;
    if (!preprocessor->printer && !preprocessor->carried_flags)
        top->next = token_builder_add_plain(&preprocessor->builder, top->next, top->end);
    return top->next;
}

/* Expands a macro that stands in the text, and all that comes of it. Returns how many tokens. */
static uint32_t emit_expansion(struct preprocessor *preprocessor, struct lexeme lexeme)
{
    struct macro_use use = {lexeme.location, lexeme.name, preprocessor->builder.tokens.count - 1,
                            0};
    if (!pp_expand(preprocessor, &lexeme)) {
        emit(preprocessor, &lexeme, use.location);
        return 1;
    }
    uint32_t count = 0;
    bool is_noted = !use.location.file->is_system;
    while (count <= MOST_TOKENS_FROM_MACROS && pp_is_rescanning(preprocessor)) {
        for (const struct lexeme *plain = preprocessor->top.next, *end = emit_plain(preprocessor);
             plain < end; plain++, count++)
            is_noted |= plain->location.line != use.location.line;
        if (preprocessor->top.next == preprocessor->top.end)
            continue;
        pp_next_unexpanded(preprocessor, &lexeme);
        if (lexeme.name->macro && pp_expand(preprocessor, &lexeme))
            continue;
        is_noted |= lexeme.location.line != use.location.line;
        emit(preprocessor, &lexeme, use.location);
        count++;
    }
    use.end = preprocessor->builder.tokens.count - 1;
    if (is_noted)
        ARRAY_PUSH(preprocessor->arena, &preprocessor->list->macro_uses, use);
    return count;
}

static void emit_line(struct preprocessor *preprocessor)
{
    struct pending *line = &preprocessor->top;
    while (line->next < line->end && !preprocessor->has_stopped) {
        emit_plain(preprocessor);
        struct lexeme lexeme;
        if (line->next < line->end && pp_next_unexpanded(preprocessor, &lexeme)) {
            uint32_t count = emit_expansion(preprocessor, lexeme);
            if (lexeme.name->macro &&
                (preprocessor->tokens_from_macros += count) > MOST_TOKENS_FROM_MACROS)
                pp_stop(preprocessor, &lexeme, "macros expand to too many tokens");
        }
    }
}

/* Reads the open file to its end, with all that it includes. Returns where that is. */
static struct lexeme read_open_file(struct preprocessor *preprocessor)
{
    struct lexeme end = {.flags = LEXEME_AFTER_SPACE};
    while (preprocessor->files.count > 0) {
        while (pp_read_line(preprocessor, RUN_DIRECTIVES))
            emit_line(preprocessor);
        const struct lexer *lexer = &pp_file(preprocessor)->lexer;
        end.location = (struct location){lexer->file, lexer->line - 1, 1};
        includes_leave(preprocessor);
    }
    return end;
}

/* Programs pass macros such as -DReal=float, which would spoil an implicit header that has a
 * parameter of that name. So only those that could be meant for it are defined before it. */
static bool is_early(const struct macro_option *macro)
{
    return macro->is_undefined || *macro->text == '_' || starts_with(macro->text, "CUDA") ||
           starts_with(macro->text, "NDEBUG");
}

static int name_length(const struct macro_option *macro)
{
    return (int)strcspn(macro->text, "(= \t\r\n");
}

/* The last option that names a macro counts. */
static bool is_overridden(const struct macro_options *macros, const struct macro_option *macro)
{
    for (const struct macro_option *later = macro + 1; later < macros->items + macros->count;
         later++) {
        if (name_length(later) == name_length(macro) &&
            memcmp(later->text, macro->text, name_length(macro)) == 0)
            return true;
    }
    return false;
}

/* The command line's macros, as the directives that they stand for. A late one yields to the
 * implicit header's, as it would have if it had come first. */
static const char *write_macros(struct arena *arena, const struct macro_options *macros, bool early)
{
    struct text text;
    FILE *stream = text_open(&text);
    ARRAY_FOR_EACH(macro, macros) {
        if (is_early(macro) != early || is_overridden(macros, macro))
            continue;
        int line = (int)strcspn(macro->text, "\r\n"), head = (int)strcspn(macro->text, "=\r\n");
        fprintf(stream, "#%s %.*s\n", early ? "undef" : "ifndef", name_length(macro), macro->text);
        if (!macro->is_undefined) /* the comment keeps a final backslash from joining two lines */
            fprintf(stream, "#define %.*s %.*s /**/\n", head, macro->text,
                    head == line ? 1 : line - head - 1,
                    head == line ? "1" : macro->text + head + 1);
        fputs(early ? "" : "#endif\n", stream);
    }
    text_close(arena, &text, stream);
    return text.bytes;
}

static struct lexeme read_text(struct preprocessor *preprocessor, struct named_text text,
                               bool is_system)
{
    includes_enter_text(preprocessor, text, is_system);
    return read_open_file(preprocessor);
}

static struct named_text named(const char *name, const char *text)
{
    return (struct named_text){name, text ? text : "", text ? strlen(text) : 0};
}

static void read_inclusions(struct preprocessor *preprocessor, const struct words *names,
                            const char *delimiters)
{
    ARRAY_FOR_EACH(name, names) {
        includes_enter_text(preprocessor, named("<command line>", ""), false);
        includes_enter(
            preprocessor, &(struct lexeme){0},
            arena_format(preprocessor->arena, "%c%s%c", delimiters[0], *name, delimiters[1]),
            INCLUDE_PLAIN);
        read_open_file(preprocessor);
    }
}

static void read_everything(struct preprocessor *preprocessor)
{
    const struct preprocess_input *input = preprocessor->input;
    const struct preprocess_setup *setup = preprocessor->setup;
    read_text(preprocessor, named("<built-in>", setup->predefined), true);
    read_text(preprocessor,
              named("<command line>", write_macros(preprocessor->arena, &input->macros, true)),
              false);
    read_inclusions(preprocessor, &setup->includes, "<>");
    read_text(preprocessor,
              named("<command line>", write_macros(preprocessor->arena, &input->macros, false)),
              false);
    preprocessor->list->implicit_count = preprocessor->builder.tokens.count - 1;
    preprocessor->list->implicit_word_count = preprocessor->list->words.count;
    read_inclusions(preprocessor, &input->includes, "\"\"");

    struct lexeme end = read_text(preprocessor, input->source, false);
    token_builder_end_part(&preprocessor->builder, &end);
    ARRAY_FOR_EACH(expression, &input->expressions) {
        const char *name = arena_format(preprocessor->arena, "<name expression %td>",
                                        expression - input->expressions.items + 1);
        end = read_text(preprocessor, named(name, *expression), false);
        token_builder_end_part(&preprocessor->builder, &end);
    }
}

struct preprocess_result preprocess(const struct preprocess_input *input,
                                    const struct preprocess_setup *setup, struct token_list *tokens,
                                    struct source_set *sources, struct diagnostics *diagnostics)
{
    uint32_t earlier_errors = diagnostics->error_count;
    struct preprocessor preprocessor = {
        .input = input,
        .setup = setup,
        .arena = tokens->arena,
        .sources = sources,
        .diagnostics = diagnostics,
        .list = tokens,
        .scanner = scanner_create(tokens, diagnostics),
        .builder = token_builder_begin(tokens, diagnostics),
        .names = {token_list_name(tokens, "defined"), token_list_name(tokens, "__VA_ARGS__"),
                  token_list_name(tokens, "__VA_OPT__"),
                  token_list_name(tokens, "__STRICT_ANSI__")},
        .next_origin = 1,
    };
    if (setup->text_stream)
        preprocessor.printer = printer_create(&preprocessor);
    includes_begin(&preprocessor);
    builtins_define(&preprocessor);
    read_everything(&preprocessor);
    if (preprocessor.printer)
        printer_finish(preprocessor.printer);
    preprocessor.result.is_valid =
        token_builder_finish(&preprocessor.builder) && diagnostics->error_count == earlier_errors;
    return preprocessor.result;
}
