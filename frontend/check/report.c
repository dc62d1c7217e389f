/* Error reporting. An error is either collected by an error trap (see checker.h), or printed with
 * its instantiation backtrace. */
#include "frontend/check/checker.h"

#include "frontend/tokens/expansions.h"
#include "support/names.h"

#include <string.h>

enum { LONGEST_CHAIN = 8 };

struct message {
    struct location location;
    const char *text;
    uint32_t origin; /* of its token */
};

struct failure {
    enum failure_kind kind;
    struct message error;
    ARRAY(struct message) notes;
    const struct instantiation *instantiation;
};

void error_trap_begin(struct checker *checker, struct error_trap *trap)
{
    *trap = (struct error_trap){.outer = checker->error_trap};
    checker->error_trap = trap;
}

const struct failure *error_trap_end_deferred(struct checker *checker, struct error_trap *trap)
{
    checker->error_trap = trap->outer;
    return trap->failure;
}

const struct failure *error_trap_end_sfinae(struct checker *checker, struct error_trap *trap)
{
    const struct failure *failure = error_trap_end_deferred(checker, trap);
    if (failure && failure->kind != FAILURE_SOFT)
        report_failure(checker, failure);
    return failure;
}

const struct failure *error_trap_end_instantiation(struct checker *checker, struct error_trap *trap)
{
    if (trap->failure && trap->failure->kind == FAILURE_SOFT)
        trap->failure->kind = FAILURE_HARD;
    return error_trap_end_deferred(checker, trap);
}

enum failure_kind failure_kind(const struct failure *failure)
{
    return failure->kind;
}

const char *failure_message(const struct failure *failure)
{
    return failure->error.text;
}

static void add_note(struct checker *checker, struct message message)
{
    if (checker->drops_notes)
        return;
    if (!checker->error_trap)
        diagnose_note(checker->diagnostics, message.location, "%s",
                      names_shorten(checker->arena, message.text));
    else if (checker->error_trap->failure &&
             checker->error_trap->failure->notes.count < LONGEST_CHAIN)
        ARRAY_PUSH(checker->arena, &checker->error_trap->failure->notes, message);
}

void report_frames(struct checker *checker, struct report_frames frames, const char *before,
                   const char *after)
{
    uint32_t shown = 0, folded = 0;
    ARRAY_FOR_EACH(frame, &frames) {
        bool is_last = frame == &ARRAY_LAST(&frames);
        const char *text = NULL;
        if (!location_is_in_library(frame->location))
            text = arena_format(checker->arena, "%s '%s'%s", before, frame->name, after);
        else if (folded++, is_last || !location_is_in_library(frame[1].location))
            text = arena_format(checker->arena, "by way of %u frame%s in a library, from '%s'",
                                folded, folded == 1 ? "" : "s", frame->name);
        if (text && (shown++ < LONGEST_CHAIN || is_last))
            add_note(checker,
                     (struct message){folded ? (struct location){0} : frame->location, text, 0});
        folded = text ? 0 : folded;
    }
}

/* A template's body is checked once for each instantiation, so the same error would often be
 * repeated. */
static bool is_new(struct checker *checker, struct message message)
{
    const char *key = arena_format(checker->arena, "%p:%u:%u:%s", (void *)message.location.file,
                                   message.location.line, message.location.column, message.text);
    void **seen = table_slot_string(checker->arena, &checker->reported, key);
    bool was_seen = *seen;
    *seen = checker;
    return !was_seen;
}

static void show_error(struct checker *checker, struct message message,
                       const struct instantiation *chain)
{
    const struct token *blamed = location_is_in_library(message.location)
                                     ? blame_user_token(checker, message.text, chain)
                                     : NULL;
    if (blamed && !is_new(checker, (struct message){blamed->location, message.text, 0})) {
        checker->drops_notes = true;
        return;
    }
    diagnose_error(checker->diagnostics, blamed ? blamed->location : message.location, "%s",
                   names_shorten(checker->arena, message.text));
    macro_frames_note(&checker->tokens, blamed ? blamed->origin : message.origin,
                      checker->diagnostics);
    if (blamed)
        diagnose_note(checker->diagnostics, message.location, "the library meets the error here");
    struct report_frames frames = {0};
    for (; chain; chain = chain->outer)
        ARRAY_PUSH(checker->arena, &frames,
                   (struct report_frame){
                       chain->token->location,
                       chain->function ? describe_function_name(checker->arena, chain->function)
                                       : checker_spell(checker, chain->record->type)});
    report_frames(checker, frames, "in the instantiation of", ", needed here");
}

static void add_error(struct checker *checker, enum failure_kind kind, struct message message,
                      const struct instantiation *chain)
{
    struct error_trap *trap = checker->error_trap;
    if (!trap && checker->uncalled == UNCALLED_CHECKING &&
        (kind == FAILURE_UNSUPPORTED || location_is_in_library(message.location)))
        checker->uncalled = UNCALLED_ABANDONED;
    checker->drops_notes = trap
                               ? trap->failure != NULL
                               : checker->has_given_up || checker->uncalled == UNCALLED_ABANDONED ||
                                     !is_new(checker, message);
    if (checker->drops_notes)
        return;
    if (trap) {
        trap->failure = ARENA_NEW(checker->arena, struct failure);
        *trap->failure = (struct failure){kind, message, .instantiation = chain};
    } else {
        show_error(checker, message, chain);
    }
}

void report_failure(struct checker *checker, const struct failure *failure)
{
    add_error(checker, failure->kind, failure->error, failure->instantiation);
    ARRAY_FOR_EACH(note, &failure->notes)
        add_note(checker, *note);
}

void report_needed_here(struct checker *checker, const struct token *token, const char *what)
{
    if (!token_is_system(token))
        report_note(checker, token, "device code needs '%s' here", what);
}

#define FORMAT_MESSAGE(message, token)                                                             \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    struct message message = {                                                                     \
        (token)->location, arena_format_list(checker->arena, format, arguments), (token)->origin}; \
    va_end(arguments)

void report_error(struct checker *checker, const struct token *token, const char *format, ...)
{
    FORMAT_MESSAGE(message, token);
    add_error(checker, FAILURE_SOFT, message, checker->context.instantiation);
}

void report_hard_error(struct checker *checker, const struct token *token, const char *format, ...)
{
    FORMAT_MESSAGE(message, token);
    add_error(checker, FAILURE_HARD, message, checker->context.instantiation);
}

void report_unsupported(struct checker *checker, const struct token *token, const char *format, ...)
{
    FORMAT_MESSAGE(message, token);
    add_error(checker, FAILURE_UNSUPPORTED, message, checker->context.instantiation);
}

void report_error_after(struct checker *checker, const struct token *token, const char *format, ...)
{
    FORMAT_MESSAGE(message, token);
    message.location.column += token->origin ? 0 : (uint32_t)strlen(token_spelling(token));
    add_error(checker, FAILURE_HARD, message, checker->context.instantiation);
}

void report_warning(struct checker *checker, const struct token *token, const char *format, ...)
{
    FORMAT_MESSAGE(message, token);
    if (!checker->error_trap && !checker->has_given_up && checker->uncalled != UNCALLED_ABANDONED &&
        !location_is_in_library(message.location) && is_new(checker, message)) {
        diagnose_warning(checker->diagnostics, message.location, "%s",
                         names_shorten(checker->arena, message.text));
        macro_frames_note(&checker->tokens, message.origin, checker->diagnostics);
    }
}

void report_note(struct checker *checker, const struct token *token, const char *format, ...)
{
    FORMAT_MESSAGE(message, token);
    add_note(checker, message);
}

void report_suspect_names(struct checker *checker, struct range tokens)
{
    for (const struct token *token = tokens.first; !checker->error_trap && token < tokens.end;
         token++) {
        if (token->kind == TOKEN_IDENTIFIER && token > tokens.first)
            token->name->is_suspect = true;
    }
}
