/* What the parts of the preprocessor share. preprocess.h has a map of them. */
#ifndef FRONTEND_PREPROCESS_PREPROCESSOR_H
#define FRONTEND_PREPROCESS_PREPROCESSOR_H

#include "frontend/preprocess/preprocess.h"
#include "frontend/tokens/builder.h"

#include <sys/types.h>

enum macro_kind {
    MACRO_UNREAD, /* most of a system header's macros are never used, so theirs wait until then */
    MACRO_OBJECT,
    MACRO_FUNCTION,
    MACRO_ITSELF, /* `#define stdin stdin`: only #ifdef can tell */
    MACRO_BUILTIN,
    MACRO_POISONED, /* no macro: a name that may not be used */
};

struct preprocessor;

/* Replaces a built-in macro's name by its value. Returns false if it left nothing. */
typedef bool builtin_macro(struct preprocessor *, struct lexeme *name);

struct macro {
    enum macro_kind kind;
    bool is_variadic;
    bool is_active; /* its expansion is being rescanned, and there it does not expand again */
    struct name *name;
    struct location location;
    ARRAY(struct name *) parameters;
    struct lexemes body;
    union {
        struct lexer definition; /* until it is read: the place after its name */
        builtin_macro *builtin;
    };
};

/* Lexemes that are waiting to be read. The bottom one of the stack is the current line. */
struct pending {
    const struct lexeme *next, *end;
    struct macro *macro;   /* whose expansion they are */
    struct lexemes buffer; /* that holds that expansion */
    bool is_bounded;       /* a macro's argument or a directive: reading stops at its end */
    bool ends_in_space;
};

/* A file's text, which is read once however often it is included. */
struct header {
    struct source_file *file;
    struct lexer start;
    struct name *guard; /* the macro of an include guard around all of it */
    bool is_once, was_entered;
    bool is_on_disk;
    struct header_stamp {
        off_t size;
        time_t changed;
    } stamp;
    struct header *next_once; /* with the same stamp */
};

struct open_file {
    struct header *header;
    struct lexer lexer;
    bool is_system;
    int32_t folder;              /* where it was found, or -1 */
    uint32_t outer_conditionals; /* how many were open when it began */

    /* How far it looks like `#ifndef GUARD ... #endif`. */
    enum { GUARD_AWAITED, GUARD_OPEN, GUARD_CLOSED, GUARD_ABSENT } guard_state;
    struct name *guard;
};

struct conditional {
    struct location location;
    bool has_taken_group, has_else;
};

struct preprocessor {
    const struct preprocess_input *input;
    const struct preprocess_setup *setup;
    struct arena *arena;
    struct source_set *sources;
    struct diagnostics *diagnostics;
    struct token_list *list;
    struct scanner *scanner;
    struct token_builder builder;
    struct printer *printer; /* NULL unless text is wanted */
    struct preprocess_result result;
    bool has_stopped; /* by a fatal error: nothing more is read or expanded */
    struct {
        struct name *defined, *variadic, *optional, *strict;
    } names;

    /* Files */
    struct include_search *search;
    ARRAY(struct open_file) files;
    ARRAY(struct conditional) conditionals;
    struct lexemes line, directive;

    /* Macros */
    struct pending top;
    ARRAY(struct pending) below;
    uint32_t bounded_count; /* of those */
    uint32_t carried_flags; /* the space before a macro that became nothing */
    ARRAY(struct lexemes) spare_buffers;
    ARRAY(char) spelling;              /* scratch */
    ARRAY(struct macro *) definitions; /* all there ever were, for -dM */
    struct pointer_table pushed;       /* by name: what #pragma push_macro saved */
    uint32_t counter, next_origin, operator_depth;
    uint64_t steps, buffered;    /* see pp_spend and pp_reserve */
    uint32_t tokens_from_macros; /* that have reached the output */
};

static inline struct open_file *pp_file(const struct preprocessor *preprocessor)
{
    return &ARRAY_LAST(&preprocessor->files);
}

static inline bool lexeme_is(const struct lexeme *lexeme, enum token_kind kind)
{
    return lexeme->name->kind == kind;
}

/* Keywords are identifiers here, but `and` and its like are operators (C++20 [lex.digraph]). */
static inline bool name_is_identifier(const struct name *name)
{
    return name->is_word && (name->kind == TOKEN_IDENTIFIER || name->kind == TOKEN_EXTENSION ||
                             keyword_roles[name->kind] != ROLE_NONE);
}

static inline bool name_is_defined(const struct name *name)
{
    return name->macro && name->macro->kind != MACRO_POISONED;
}

/* preprocess.c */

void pp_error(struct preprocessor *preprocessor, const struct lexeme *where, const char *format,
              ...) __attribute__((format(printf, 3, 4)));

/* An error after which nothing more is read. */
void pp_stop(struct preprocessor *preprocessor, const struct lexeme *where, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Is silent in a system header. */
void pp_warning(struct preprocessor *preprocessor, const struct lexeme *where, const char *format,
                ...) __attribute__((format(printf, 3, 4)));

/* Counts work, in lexemes or bytes, and stops everything past the limit. Returns whether to go on.
 */
bool pp_spend(struct preprocessor *preprocessor, const struct lexeme *where, size_t steps);

/* Makes the file's next line of text the pending one. Returns false at the end of the file. */
enum directive_policy { RUN_DIRECTIVES, STOP_AT_DIRECTIVE };
bool pp_read_line(struct preprocessor *preprocessor, enum directive_policy policy);

/* The lexemes' spelling, with one space where any stood. */
const char *pp_spell(struct preprocessor *preprocessor, const struct lexeme *first,
                     const struct lexeme *end);

/* Lexes one line of text, and appends it. All its lexemes take the place of `where`. */
void pp_lex(struct preprocessor *preprocessor, const char *text, size_t size,
            const struct lexeme *where, struct lexemes *output);

/* includes.c */

enum include_form { INCLUDE_PLAIN, INCLUDE_NEXT, INCLUDE_ONCE /* #import */ };

void includes_begin(struct preprocessor *preprocessor);

/* `name` has its quotes or angle brackets. */
void includes_enter(struct preprocessor *preprocessor, const struct lexeme *where, const char *name,
                    enum include_form form);
bool includes_find(struct preprocessor *preprocessor, const char *name, enum include_form form);
void includes_enter_text(struct preprocessor *preprocessor, struct named_text text, bool is_system);
void includes_leave(struct preprocessor *preprocessor);
void includes_mark_once(struct preprocessor *preprocessor, struct header *header);

/* directives.c */

/* The file's lexer stands at a `#`. */
void directive_run(struct preprocessor *preprocessor);

/* Reads a header's name from the pending lexemes, with its delimiters. NULL after an error. */
const char *directive_read_header_name(struct preprocessor *preprocessor,
                                       const struct lexeme *where);

/* condition.y. Evaluates the pending lexemes, which are bounded. */
bool condition_evaluate(struct preprocessor *preprocessor, const struct lexeme *directive);

/* pragmas.c */

void pragma_run(struct preprocessor *preprocessor, const struct lexeme *hash, struct lexemes words);
builtin_macro pragma_operator;

/* macros.c */

/* The file's lexer stands after the name, and passes the line. */
void macro_define(struct preprocessor *preprocessor, const struct lexeme *name);
void macro_read(struct preprocessor *preprocessor, struct macro *macro);
void macros_print(struct preprocessor *preprocessor, FILE *stream);

/* expand.c */

/* These return false, and give a TOKEN_END, at the end of the file or of bounded lexemes. */
bool pp_next_unexpanded(struct preprocessor *preprocessor, struct lexeme *lexeme);
bool pp_next(struct preprocessor *preprocessor, struct lexeme *lexeme);

/* Expands the lexeme that was just read, if it is a macro. Returns true if it is gone, and what
 * it became is pending; or false if it stands, perhaps changed. */
bool pp_expand(struct preprocessor *preprocessor, struct lexeme *lexeme);

/* Expands these lexemes by themselves, and appends the result. Returns whether a space is left at
 * its end. */
bool pp_expand_all(struct preprocessor *preprocessor, const struct lexeme *first,
                   const struct lexeme *end, struct lexemes *output);

/* Drops the expansions that have been read. Returns whether any is left. */
bool pp_is_rescanning(struct preprocessor *preprocessor);

void pp_push_bounded(struct preprocessor *preprocessor, const struct lexeme *first,
                     const struct lexeme *end);
void pp_pop_bounded(struct preprocessor *preprocessor);

/* Buffers are used again, so memory depends on the largest expansion and not on their number. */
struct lexemes pp_take_buffer(struct preprocessor *preprocessor);
void pp_return_buffer(struct preprocessor *preprocessor, struct lexemes buffer);

/* Makes room for more lexemes. Returns false, having stopped everything, past the limit. */
bool pp_grow(struct preprocessor *preprocessor, const struct lexeme *where, struct lexemes *buffer,
             size_t more);
static inline bool pp_reserve(struct preprocessor *preprocessor, const struct lexeme *where,
                              struct lexemes *buffer, size_t more)
{
    return buffer->count + more <= buffer->capacity || pp_grow(preprocessor, where, buffer, more);
}

/* substitute.c */

struct macro_argument {
    uint32_t first, end;                   /* in the call's `written` */
    uint32_t expanded_first, expanded_end; /* in its `expanded` */
    enum { ARGUMENT_AS_WRITTEN, ARGUMENT_EXPANDED, ARGUMENT_WITHOUT_MACROS } state;
    bool ends_in_space; /* once it is expanded */
};

struct macro_call {
    struct macro *macro;
    struct lexeme name;
    uint32_t first_origin; /* of its body, or 0 */
    struct macro_argument *arguments;
    bool omits_variadic; /* as f(a) does, and f(a,) does not */
    struct lexemes written, expanded;
};

/* Fills in `buffer` and `ends_in_space` of the result. */
void substitute(struct preprocessor *preprocessor, struct macro_call *call, struct pending *result);

/* The first token of the two spellings run together, or NULL if that is a comment. */
const struct name *substitute_first_of_joined(struct preprocessor *preprocessor,
                                              const struct lexeme *left,
                                              const struct lexeme *right);

/* builtins.c */

void builtins_define(struct preprocessor *preprocessor);

/* Reads the next lexeme, and says that the operator needs this kind if it has another. `found` may
 * be NULL. */
bool builtin_expect(struct preprocessor *preprocessor, const struct lexeme *name,
                    enum token_kind kind, struct lexeme *found);

/* print.c */

struct printer *printer_create(struct preprocessor *preprocessor);
void printer_add(struct printer *printer, const struct lexeme *lexeme, struct location line);
void printer_add_pragma(struct printer *printer, struct location where, const char *text);

/* The current file has changed. `flag` is GCC's: 1 on entering one, 2 on coming back. */
void printer_mark_file(struct printer *printer, const char *flag);
void printer_finish(struct printer *printer);

#endif
