/* Macro expansion and rescanning (C++20 [cpp.replace], [cpp.rescan]).
 *
 * A macro's replacement is pushed on a stack of pending lexemes, and read again from there, so it
 * may use what follows it:
 *
 *     #define f(x) x + g          f(1)(2)   =>   1 + g(2)   =>   1 + f(2)   =>   1 + 2 + g
 *     #define g(x) f(x)
 *
 * While a replacement is on the stack its macro is active. An active macro's name that is read is
 * marked, and never expands, wherever it goes later. That is all that ends recursion.
 */
#include "frontend/preprocess/preprocessor.h"

#include "frontend/tokens/expansions.h"

#include <string.h>

enum {
    DEEPEST_ARGUMENT = 1024, /* each level holds a copy of all the levels inside it */
    MOST_BUFFERED = 1 << 23,
    MOST_NOTED_EXPANSIONS = 1 << 20, /* later ones get no notes in messages */
    FEW_ARGUMENTS = 16,
};

/* Buffers */

struct lexemes pp_take_buffer(struct preprocessor *preprocessor)
{
    return preprocessor->spare_buffers.count ? ARRAY_POP(&preprocessor->spare_buffers)
                                             : (struct lexemes){0};
}

void pp_return_buffer(struct preprocessor *preprocessor, struct lexemes buffer)
{
    buffer.count = 0;
    if (buffer.items)
        ARRAY_PUSH(preprocessor->arena, &preprocessor->spare_buffers, buffer);
}

bool pp_grow(struct preprocessor *preprocessor, const struct lexeme *where, struct lexemes *buffer,
             size_t more)
{
    size_t capacity = buffer->count + more + buffer->capacity + 32;
    if ((preprocessor->buffered += capacity - buffer->capacity) > MOST_BUFFERED) {
        pp_stop(preprocessor, where, "macros expand to too many tokens");
        return false;
    }
    buffer->items =
        arena_grow(preprocessor->arena, buffer->items, buffer->count * sizeof *buffer->items,
                   capacity * sizeof *buffer->items);
    buffer->capacity = (uint32_t)capacity;
    return true;
}

/* The stack */

static void push(struct preprocessor *preprocessor, struct pending pending)
{
    *ARRAY_APPEND(preprocessor->arena, &preprocessor->below) = preprocessor->top;
    preprocessor->top = pending;
}

static void pop(struct preprocessor *preprocessor)
{
    const struct pending *top = &preprocessor->top;
    if (top->macro) {
        top->macro->is_active = false;
        pp_return_buffer(preprocessor, top->buffer);
    }
    preprocessor->carried_flags |= top->ends_in_space ? LEXEME_AFTER_SPACE : 0;
    preprocessor->top = ARRAY_POP(&preprocessor->below);
}

void pp_push_bounded(struct preprocessor *preprocessor, const struct lexeme *first,
                     const struct lexeme *end)
{
    push(preprocessor, (struct pending){first, end, .is_bounded = true});
    preprocessor->bounded_count++;
}

void pp_pop_bounded(struct preprocessor *preprocessor)
{
    while (!preprocessor->top.is_bounded)
        pop(preprocessor);
    pop(preprocessor);
    preprocessor->bounded_count--;
    preprocessor->carried_flags = 0;
}

bool pp_is_rescanning(struct preprocessor *preprocessor)
{
    while (preprocessor->top.macro && preprocessor->top.next == preprocessor->top.end)
        pop(preprocessor);
    return preprocessor->top.macro;
}

/* Returns the next lexeme without taking it, or NULL. */
static inline const struct lexeme *peek(struct preprocessor *preprocessor,
                                        enum directive_policy policy)
{
    while (preprocessor->top.next == preprocessor->top.end) {
        if (preprocessor->top.macro)
            pop(preprocessor);
        else if (preprocessor->top.is_bounded || !pp_read_line(preprocessor, policy))
            return NULL;
    }
    return preprocessor->top.next;
}

static inline bool next_unexpanded(struct preprocessor *preprocessor, struct lexeme *lexeme)
{
    const struct lexeme *next = peek(preprocessor, RUN_DIRECTIVES);
    if (!next) {
        *lexeme = (struct lexeme){.name = preprocessor->list->name_of_kind[TOKEN_END]};
        return false;
    }
    const struct macro *macro = next->name->macro;
    uint32_t flags = next->flags | preprocessor->carried_flags |
                     (macro && macro->is_active ? LEXEME_NO_EXPAND : 0);
    *lexeme = *next;
    lexeme->flags = flags;
    preprocessor->top.next++;
    preprocessor->carried_flags = 0;
    return true;
}

bool pp_next_unexpanded(struct preprocessor *preprocessor, struct lexeme *lexeme)
{
    return next_unexpanded(preprocessor, lexeme);
}

bool pp_next(struct preprocessor *preprocessor, struct lexeme *lexeme)
{
    while (next_unexpanded(preprocessor, lexeme)) {
        if (!lexeme->name->macro || !pp_expand(preprocessor, lexeme))
            return true;
    }
    return false;
}

bool pp_expand_all(struct preprocessor *preprocessor, const struct lexeme *first,
                   const struct lexeme *end, struct lexemes *output)
{
    pp_push_bounded(preprocessor, first, end);
    while (pp_reserve(preprocessor, first, output, 1) &&
           pp_next(preprocessor, &output->items[output->count]))
        output->count++;
    bool ends_in_space = preprocessor->carried_flags;
    pp_pop_bounded(preprocessor);
    return ends_in_space;
}

/* Arguments */

static bool check_argument_count(struct preprocessor *preprocessor, struct macro_call *call,
                                 uint32_t count)
{
    const struct macro *macro = call->macro;
    uint32_t wanted = macro->parameters.count;
    bool is_empty = count == 1 && call->written.count == 0;
    if (count == wanted || (wanted == 0 && is_empty)) {
        /* In f(), an only parameter `...` is omitted for GNU C++, and empty for ISO's. */
        call->omits_variadic = is_empty && !name_is_defined(preprocessor->names.strict);
        return true;
    }
    if (macro->is_variadic && count + 1 == wanted) {
        call->arguments[count] = (struct macro_argument){0};
        call->omits_variadic = true;
        return true;
    }
    uint32_t least = wanted - macro->is_variadic;
    pp_error(preprocessor, &call->name, "the macro '%s' takes %s%u argument%s, but is given %u",
             macro->name->text, macro->is_variadic ? "at least " : "", least, least == 1 ? "" : "s",
             count);
    if (!preprocessor->has_stopped && location_is_users(macro->location))
        diagnose_note(preprocessor->diagnostics, macro->location, "it is defined here");
    return false;
}

/* The opening parenthesis has been read. */
static bool read_arguments(struct preprocessor *preprocessor, struct macro_call *call)
{
    const struct macro *macro = call->macro;
    struct lexemes *written = &call->written;
    uint32_t count = 0, depth = 0, first = 0;
    while (pp_reserve(preprocessor, &call->name, written, 1)) {
        struct lexeme *lexeme = &written->items[written->count];
        if (!next_unexpanded(preprocessor, lexeme))
            break;
        enum token_kind kind = lexeme->name->kind;
        bool is_last = kind == TOKEN_RIGHT_PAREN && depth == 0;
        if (!is_last && (kind != TOKEN_COMMA || depth > 0 ||
                         (macro->is_variadic && count + 1 == macro->parameters.count))) {
            depth += (kind == TOKEN_LEFT_PAREN) - (kind == TOKEN_RIGHT_PAREN);
            written->count++;
            continue;
        }
        if (count < macro->parameters.count)
            call->arguments[count] = (struct macro_argument){.first = first, .end = written->count};
        count++;
        first = written->count;
        if (is_last)
            return pp_spend(preprocessor, &call->name, written->count + count) &&
                   check_argument_count(preprocessor, call, count);
    }
    pp_stop(preprocessor, &call->name, "the arguments of the macro '%s' never end",
            macro->name->text);
    return false;
}

/* Expansion */

static uint32_t reserve_origins(struct preprocessor *preprocessor, const struct macro_call *call)
{
    struct token_list *list = preprocessor->list;
    const struct lexemes *body = &call->macro->body;
    uint32_t first = preprocessor->next_origin;
    if (call->name.location.file->is_system || body->count == 0 ||
        list->expansions.count == MOST_NOTED_EXPANSIONS)
        return 0;
    ARRAY_PUSH(preprocessor->arena, &list->expansions,
               (struct macro_expansion){first, call->name.origin, call->macro->name, body->items});
    preprocessor->next_origin += body->count;
    return first;
}

static void replace(struct preprocessor *preprocessor, struct macro_call *call)
{
    struct pending result = {.macro = call->macro};
    call->first_origin = reserve_origins(preprocessor, call);
    substitute(preprocessor, call, &result);
    result.next = result.buffer.items;
    result.end = result.next ? result.next + result.buffer.count : NULL;
    push(preprocessor, result);
    preprocessor->carried_flags = call->name.flags & LEXEME_AFTER_SPACE;
    call->macro->is_active = true;
}

/* The name of a function-like macro is an ordinary name unless a `(` is next. */
static bool expand_function(struct preprocessor *preprocessor, struct macro_call *call)
{
    const struct lexeme *next = peek(preprocessor, STOP_AT_DIRECTIVE);
    if (!next || !lexeme_is(next, TOKEN_LEFT_PAREN))
        return false;
    if (preprocessor->bounded_count > DEEPEST_ARGUMENT) {
        pp_stop(preprocessor, &call->name, "macros are nested too deeply in arguments");
        return false;
    }
    preprocessor->top.next++;

    struct macro_argument few[FEW_ARGUMENTS];
    uint32_t count = call->macro->parameters.count;
    if (count > FEW_ARGUMENTS && !pp_spend(preprocessor, &call->name, count * sizeof *few))
        return false;
    call->arguments = count <= FEW_ARGUMENTS
                          ? few
                          : ARENA_NEW_ARRAY(preprocessor->arena, struct macro_argument, count);
    call->written = pp_take_buffer(preprocessor);
    if (read_arguments(preprocessor, call))
        replace(preprocessor, call);
    call->arguments = NULL;
    pp_return_buffer(preprocessor, call->written);
    pp_return_buffer(preprocessor, call->expanded);
    return true;
}

bool pp_expand(struct preprocessor *preprocessor, struct lexeme *lexeme)
{
    struct macro *macro = lexeme->name->macro;
    if (!macro || (lexeme->flags & LEXEME_NO_EXPAND) || preprocessor->has_stopped)
        return false;
    if (macro->kind == MACRO_UNREAD)
        macro_read(preprocessor, macro);

    switch (macro->kind) {
    case MACRO_OBJECT:
        replace(preprocessor, &(struct macro_call){macro, *lexeme, .arguments = NULL});
        return true;
    case MACRO_FUNCTION:
        return expand_function(preprocessor,
                               &(struct macro_call){macro, *lexeme, .arguments = NULL});
    case MACRO_BUILTIN:
        return !macro->builtin(preprocessor, lexeme);
    case MACRO_POISONED: /* a macro from before may still use it */
        if (!preprocessor->top.macro)
            pp_error(preprocessor, lexeme, "'%s' is poisoned", lexeme->name->text);
        lexeme->flags |= LEXEME_NO_EXPAND;
        break;
    case MACRO_UNREAD:
    case MACRO_ITSELF:
        break;
    }
    return false;
}
