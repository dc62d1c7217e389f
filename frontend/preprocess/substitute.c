/* Argument substitution, stringising and token pasting (C++20 [cpp.subst], [cpp.stringize],
 * [cpp.concat]).
 *
 *     #define show(x, y) x #y y##_end       show(A, A)   =>   1 "A" A_end
 *     #define A 1
 *
 * An argument is expanded first, by itself, unless # or ## is beside its parameter. An empty
 * operand of ## is a placemarker, which here is a lexeme with no name.
 */
#include "frontend/preprocess/preprocessor.h"

#include <string.h>

struct substitution {
    struct preprocessor *preprocessor;
    struct macro_call *call;
    struct lexemes output;
    uint32_t carried_flags; /* the space before a parameter that became nothing */
    bool has_placemarkers;
};

struct lexeme_range {
    const struct lexeme *first, *end;
};

static struct lexeme_range range_of(struct lexemes lexemes, uint32_t first, uint32_t end)
{
    return first == end ? (struct lexeme_range){0}
                        : (struct lexeme_range){lexemes.items + first, lexemes.items + end};
}

/* Arguments */

static void expand_argument(struct preprocessor *preprocessor, struct macro_call *call,
                            struct macro_argument *argument)
{
    struct lexeme_range written = range_of(call->written, argument->first, argument->end);
    const struct lexeme *macro = written.first;
    while (macro < written.end && !macro->name->macro)
        macro++;
    argument->state = macro == written.end ? ARGUMENT_WITHOUT_MACROS : ARGUMENT_EXPANDED;
    if (argument->state == ARGUMENT_WITHOUT_MACROS)
        return;

    struct lexemes *expanded = &call->expanded;
    if (!expanded->items)
        *expanded = pp_take_buffer(preprocessor);
    argument->expanded_first = expanded->count;
    uint32_t *first_flags = &call->written.items[argument->first].flags, flags = *first_flags;
    *first_flags &= ~LEXEME_AFTER_SPACE;
    argument->ends_in_space = pp_expand_all(preprocessor, written.first, written.end, expanded);
    *first_flags = flags;
    argument->expanded_end = expanded->count;
}

static struct lexeme_range argument_of(struct substitution *substitution, uint32_t parameter,
                                       bool is_expanded)
{
    struct macro_call *call = substitution->call;
    struct macro_argument *argument = &call->arguments[parameter];
    if (is_expanded && argument->state == ARGUMENT_AS_WRITTEN)
        expand_argument(substitution->preprocessor, call, argument);
    return is_expanded && argument->state == ARGUMENT_EXPANDED
               ? range_of(call->expanded, argument->expanded_first, argument->expanded_end)
               : range_of(call->written, argument->first, argument->end);
}

/* Output */

/* A lexeme of the body takes the place of the macro's use. */
static inline void add(struct substitution *substitution, const struct lexeme *model,
                       struct name *name)
{
    const struct macro_call *call = substitution->call;
    if (!pp_reserve(substitution->preprocessor, &call->name, &substitution->output, 1))
        return;
    struct lexeme *lexeme = &substitution->output.items[substitution->output.count++];
    lexeme->location = call->name.location;
    lexeme->name = name;
    lexeme->origin =
        call->first_origin ? call->first_origin + (uint32_t)(model - call->macro->body.items) : 0;
    lexeme->flags = (model->flags & LEXEME_AFTER_SPACE) | substitution->carried_flags;
    substitution->carried_flags = 0;
}

static void add_placemarker(struct substitution *substitution, const struct lexeme *model)
{
    add(substitution, model, NULL);
    substitution->has_placemarkers = true;
}

static void add_argument(struct substitution *substitution, uint32_t space,
                         struct lexeme_range argument)
{
    struct lexemes *output = &substitution->output;
    size_t count = argument.end - argument.first;
    substitution->carried_flags |= space;
    if (count == 0 ||
        !pp_reserve(substitution->preprocessor, &substitution->call->name, output, count))
        return;
    struct lexeme *first =
        memcpy(output->items + output->count, argument.first, count * sizeof *first);
    first->flags = (first->flags & ~LEXEME_AFTER_SPACE) | substitution->carried_flags;
    substitution->carried_flags = 0;
    output->count += count;
}

/* Each gives its space to what follows it. Returns the space that is left at the end. */
static uint32_t remove_placemarkers(struct lexemes *lexemes, uint32_t first)
{
    uint32_t count = first, space = 0;
    for (uint32_t i = first; i < lexemes->count; i++) {
        struct lexeme lexeme = lexemes->items[i];
        lexeme.flags |= space;
        space = lexeme.name ? 0 : lexeme.flags & LEXEME_AFTER_SPACE;
        if (lexeme.name)
            lexemes->items[count++] = lexeme;
    }
    lexemes->count = count;
    return space;
}

/* # and ## */

static void spell(struct preprocessor *preprocessor, char byte)
{
    ARRAY_PUSH(preprocessor->arena, &preprocessor->spelling, byte);
}

static struct name *stringise(struct preprocessor *preprocessor, struct lexeme_range range)
{
    preprocessor->spelling.count = 0;
    spell(preprocessor, '"');
    bool is_escaping = false; /* a stray backslash would swallow the closing quote */
    for (const struct lexeme *lexeme = range.first;
         lexeme < range.end && pp_spend(preprocessor, lexeme, 4 * lexeme->name->length); lexeme++) {
        bool is_literal = lexeme_is(lexeme, TOKEN_STRING) || lexeme_is(lexeme, TOKEN_CHARACTER);
        if (lexeme > range.first && (lexeme->flags & LEXEME_AFTER_SPACE))
            spell(preprocessor, ' ');
        for (const char *byte = lexeme->name->text; *byte; byte++) {
            if (*byte == '"' || (is_literal && (*byte == '\\' || *byte == '\n')))
                spell(preprocessor, '\\');
            spell(preprocessor, *byte == '\n' ? 'n' : *byte);
            is_escaping = !is_literal && *byte == '\\' && !is_escaping;
        }
    }
    preprocessor->spelling.count -= is_escaping;
    spell(preprocessor, '"');
    return token_list_intern(preprocessor->list, TOKEN_STRING, preprocessor->spelling.items,
                             preprocessor->spelling.count);
}

const struct name *substitute_first_of_joined(struct preprocessor *preprocessor,
                                              const struct lexeme *left, const struct lexeme *right)
{
    preprocessor->spelling.count = 0;
    for (const char *byte = left->name->text; *byte; byte++)
        spell(preprocessor, *byte);
    for (const char *byte = right->name->text; *byte; byte++)
        spell(preprocessor, *byte);
    struct lexemes joined = pp_take_buffer(preprocessor);
    pp_lex(preprocessor, preprocessor->spelling.items, preprocessor->spelling.count, left, &joined);
    const struct name *first =
        joined.count > 0 && joined.items[0].name->text[0] == left->name->text[0]
            ? joined.items[0].name
            : NULL;
    pp_return_buffer(preprocessor, joined);
    return first;
}

/* Joins the output's lexeme at `index` to the one before it. */
static void paste(struct substitution *substitution, uint32_t index)
{
    struct preprocessor *preprocessor = substitution->preprocessor;
    struct lexemes *output = &substitution->output;
    struct lexeme *right = &output->items[index], *left = right - 1;
    if (left->name && right->name) {
        size_t length = left->name->length + right->name->length;
        if (!pp_spend(preprocessor, left, 4 * length))
            return;
        const struct name *joined = substitute_first_of_joined(preprocessor, left, right);
        if (!joined || joined->length != length) {
            bool is_literal = lexeme_is(left, TOKEN_STRING) || lexeme_is(left, TOKEN_CHARACTER);
            if (is_literal && right->name->is_word) /* a suffix, which is a token of its own here */
                right->flags = LEXEME_NO_EXPAND;
            else
                pp_error(preprocessor, left, "pasting '%s' and '%s' does not give one token",
                         left->name->text, right->name->text);
            return;
        }
        left->name = (struct name *)joined;
        left->flags &= LEXEME_AFTER_SPACE;
    } else if (right->name) {
        right->flags = (right->flags & ~LEXEME_AFTER_SPACE) | (left->flags & LEXEME_AFTER_SPACE);
        *left = *right;
    }
    memmove(right, right + 1, (--output->count - index) * sizeof *right);
}

/* The body */

static void add_body(struct substitution *substitution, struct lexeme_range body, bool is_optional);

static void add_optional(struct substitution *substitution, const struct lexeme *optional)
{
    struct lexeme_range rest =
        argument_of(substitution, substitution->call->macro->parameters.count - 1, true);
    struct lexemes *output = &substitution->output;
    uint32_t first = output->count, before = substitution->carried_flags;
    substitution->carried_flags |= optional->flags & LEXEME_AFTER_SPACE;
    if (rest.first < rest.end)
        add_body(substitution,
                 (struct lexeme_range){optional + 1, optional + 1 + optional->optional_count},
                 true);
    if (optional->flags & LEXEME_STRINGISED) {
        remove_placemarkers(output, first);
        struct name *string =
            stringise(substitution->preprocessor, range_of(*output, first, output->count));
        output->count = first;
        substitution->carried_flags = before;
        add(substitution, optional, string);
    }
}

/* In GNU's `, ## __VA_ARGS__` nothing is pasted. The comma goes if the arguments are omitted. */
static bool is_comma_before_variadic(const struct macro *macro, const struct lexeme *lexeme)
{
    return (lexeme->flags & LEXEME_PASTED) && lexeme_is(lexeme, TOKEN_COMMA) &&
           macro->is_variadic &&
           (lexeme[1].flags & (LEXEME_PARAMETER | LEXEME_STRINGISED)) == LEXEME_PARAMETER &&
           lexeme[1].parameter + 1 == macro->parameters.count;
}

static void add_parameter(struct substitution *substitution, const struct lexeme *parameter,
                          bool *follows_paste)
{
    bool is_expanded = !*follows_paste && !(parameter->flags & (LEXEME_STRINGISED | LEXEME_PASTED));
    struct lexeme_range argument = argument_of(substitution, parameter->parameter, is_expanded);
    uint32_t space = parameter->flags & LEXEME_AFTER_SPACE;
    if (parameter->flags & LEXEME_STRINGISED) {
        add(substitution, parameter, stringise(substitution->preprocessor, argument));
        return;
    }
    if (*follows_paste && is_comma_before_variadic(substitution->call->macro, parameter - 1)) {
        *follows_paste = false;
        space = argument.first ? argument.first->flags & LEXEME_AFTER_SPACE : 0;
    }
    const struct macro_argument *state = &substitution->call->arguments[parameter->parameter];
    bool has_changed = is_expanded && state->state == ARGUMENT_EXPANDED;
    if (has_changed && argument.first) /* a macro at its start may have left a space */
        space |= argument.first->flags & LEXEME_AFTER_SPACE;
    add_argument(substitution, space, argument);
    substitution->carried_flags |= has_changed && state->ends_in_space ? LEXEME_AFTER_SPACE : 0;
}

static void add_body(struct substitution *substitution, struct lexeme_range body, bool is_optional)
{
    struct lexemes *output = &substitution->output;
    const struct macro_call *call = substitution->call;
    bool follows_paste = false;
    for (const struct lexeme *lexeme = body.first;
         lexeme < body.end && !substitution->preprocessor->has_stopped; lexeme++) {
        uint32_t first = output->count;
        if (lexeme->flags & LEXEME_PARAMETER)
            add_parameter(substitution, lexeme, &follows_paste);
        else if (lexeme->flags & LEXEME_OPTIONAL)
            add_optional(substitution, lexeme);
        else if (!is_comma_before_variadic(call->macro, lexeme) || !call->omits_variadic)
            add(substitution, lexeme, lexeme->name);

        /* A ## may stand outside the __VA_OPT__. */
        if (output->count == first &&
            (follows_paste || (lexeme->flags & LEXEME_PASTED) || is_optional))
            add_placemarker(substitution, lexeme);
        if (follows_paste && output->count > first)
            paste(substitution, first);
        follows_paste = lexeme->flags & LEXEME_PASTED;
        if (lexeme->flags & LEXEME_OPTIONAL)
            lexeme += lexeme->optional_count;
    }
}

void substitute(struct preprocessor *preprocessor, struct macro_call *call, struct pending *result)
{
    struct substitution substitution = {preprocessor, call, .output = pp_take_buffer(preprocessor)};
    struct lexemes body = call->macro->body;
    preprocessor->carried_flags = 0;
    add_body(&substitution, range_of(body, 0, body.count), false);
    if (substitution.has_placemarkers)
        substitution.carried_flags |= remove_placemarkers(&substitution.output, 0);
    pp_spend(preprocessor, &call->name, 1 + body.count + substitution.output.count);
    result->buffer = substitution.output;
    result->ends_in_space = substitution.carried_flags;
}
