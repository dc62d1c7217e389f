/* The checker is the compiler's semantic analysis, or type checker. It owns the scopes, starts the
 * parser on each range of tokens when it reaches it, and builds the typed tree.
 *
 * It works on demand. Looking a name up parses that name's declarations, needing a class's size
 * lays it out, and calling a function checks its body. So any step may run inside any other, and
 * each runs in a context of its own.
 */
#ifndef FRONTEND_CHECK_CHECKER_H
#define FRONTEND_CHECK_CHECKER_H

#include "frontend/frontend.h"
#include "frontend/model/describe.h"
#include "frontend/parser/parser.h"

struct context {
    struct scope *scope;
    struct body *body; /* the function body that statements belong to */
    const struct instantiation *instantiation;
    const struct token *call_site; /* in a default argument */
    const struct type *flexible;   /* a class whose flexible array member may be initialised here */
    bool is_ranking_overload; /* an initialisation is only being tried, for overload resolution */
    bool is_unevaluated;      /* in an unevaluated operand, such as sizeof's or decltype's */
    bool is_launching;        /* the call being checked has `<<< >>>` */
    /* In a C-style cast such as `(Base *)p`, which ignores access (C++17 [expr.cast] 4). */
    bool reaches_any_base;
};

struct checker {
    struct arena *arena;
    struct diagnostics *diagnostics;
    struct frontend_options options;
    struct token_list tokens;
    struct outliner outliner;       /* decides what `<` means by lookup */
    struct outliner index_outliner; /* guesses, for tokens that have no scope yet */
    struct type_table types;
    struct {
        struct name *constructor, *destructor, *conversion, *this, *release;
    } names;

    struct record *complex_types[BASIC_TYPE_COUNT];

    struct scope *global;
    /* By last name: out-of-line definitions such as `void A::f() {}`. */
    struct pointer_table qualified;
    struct declaration_list all_declarations;    /* at namespace scope */
    struct declaration_list device_declarations; /* those that are the user's device code */
    struct table marked_lambdas;  /* by number; filled when the host first names one */
    struct table specialisations; /* of function templates */
    ARRAY(struct template *) template_parameters; /* template template parameters, by index */

    struct context context;
    uint32_t depth; /* of contexts */
    struct error_trap *error_trap;
    struct table reported; /* so that no message is given twice */
    bool drops_notes;
    /* The state of function_check_uncalled. After an error that may be the fault of ptxcc and not
     * of the program, it stops and reports nothing. */
    enum { UNCALLED_NOT_CHECKING, UNCALLED_CHECKING, UNCALLED_ABANDONED } uncalled;
    bool has_given_up; /* a limit was passed: all further work fails, and says nothing */
    uint32_t instantiation_count;
    /* Substitution failures are not cached, so signatures that refer to each other can take
     * exponential time. These counts limit that. */
    uint32_t substitution_depth, failed_substitutions; /* within the outermost substitution */

    bool spells_dependent_parts; /* see templates/dependent.c */
    uint32_t local_count;        /* numbers unnamed types */

    /* Whether the user's code has an `operator delete` anywhere. */
    enum { NOT_SEARCHED, FOUND, NOT_FOUND } users_deallocator;
    struct function_list checked_functions;
    /* __host__ __device__ ones, which device code may not call. */
    struct function_list uncalled_functions;
    struct lowering *lowering;
};

void checker_begin(struct checker *checker, const struct token_list *tokens);

/* Starts a fresh context in `scope`, and returns the one to go back to. */
struct context checker_enter(struct checker *checker, struct scope *scope);
void checker_leave(struct checker *checker, struct context outer);

/* Whether contexts or instantiations have passed their limits; if so, says that and gives up. */
bool checker_is_too_deep(struct checker *checker, const struct token *token);

/* Adds a frame to the instantiation backtrace. One of `function` and `record` is NULL. */
const struct instantiation *checker_instantiation(struct checker *checker, const struct token *use,
                                                  struct function *function, struct record *record);

struct name *checker_name(struct checker *checker, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
struct name *checker_operator_name(struct checker *checker, enum token_kind kind);

static inline const char *checker_spell(struct checker *checker, const struct type *type)
{
    return describe_type(checker->arena, type);
}

/* Reports (report.c)
 *
 * An error trap collects errors instead of printing them. It implements SFINAE ("substitution
 * failure is not an error"): if putting a template's arguments into its signature fails, as
 * `typename T::type` does for int, that only drops the candidate. A trap also defers an error in a
 * host declaration until device code needs that declaration.
 *
 * Only an error that the host compiler would meet too may drop a candidate, or the two sides would
 * choose different functions. Text that we cannot parse, a feature that we lack, and any error
 * outside the immediate context (C++17 [temp.deduct] 8) are hard errors, which SFINAE does not
 * ignore. */

enum failure_kind { FAILURE_SOFT, FAILURE_HARD, FAILURE_UNSUPPORTED /* is hard as well */ };

struct error_trap {
    struct error_trap *outer;
    struct failure *failure; /* the first error, with its notes */
};

void error_trap_begin(struct checker *checker, struct error_trap *trap);
/* Each of these returns the first error, or NULL. This one is for SFINAE: it reports only a hard
 * error. */
const struct failure *error_trap_end_sfinae(struct checker *checker, struct error_trap *trap);

/* Reports nothing: for a caller that will report the error later, or that can safely ignore it. */
const struct failure *error_trap_end_deferred(struct checker *checker, struct error_trap *trap);

/* The same around the instantiation of a class, a member or a variable. That is outside the
 * immediate context, so any error becomes a hard one. */
const struct failure *error_trap_end_instantiation(struct checker *checker,
                                                   struct error_trap *trap);

/* Whether an error here would be a substitution failure. Some extensions that only get a warning
 * elsewhere must then fail, as they do in g++. */
static inline bool checker_in_sfinae_context(const struct checker *checker)
{
    return checker->error_trap && checker->context.is_unevaluated;
}

/* Reports a trapped error now. */
void report_failure(struct checker *checker, const struct failure *failure);
const char *failure_message(const struct failure *failure);
enum failure_kind failure_kind(const struct failure *failure);

/* Adds a note to the error that was just reported: device code needs `what` at `token`. */
void report_needed_here(struct checker *checker, const struct token *token, const char *what);

/* One frame of an error's backtrace: a call, or an instantiation. */
struct report_frame {
    struct location location;
    const char *name;
};
struct report_frames ARRAY_OF(struct report_frame);

/* Adds a note for each frame, innermost first, as "`before` 'name'`after`". A run of frames in
 * libraries gets one note. */
void report_frames(struct checker *checker, struct report_frames frames, const char *before,
                   const char *after);

/* The user's token to blame for an error in a library, or NULL (blame.c). */
const struct token *blame_user_token(struct checker *checker, const char *message,
                                     const struct instantiation *chain);

void report_warning(struct checker *checker, const struct token *token, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void report_note(struct checker *checker, const struct token *token, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

#endif
