/* The checker gives syntax its meaning: it owns the scopes, starts the parser on each range of
 * tokens when it reaches it, and builds the typed tree.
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
    const struct type *flexible; /* a class whose last member, an array, may take any length here */
    bool is_ranking_overload;    /* an initialisation is tried only to rank an overload */
    bool is_unevaluated;         /* in sizeof or decltype */
    bool is_launching;           /* the call being checked has `<<< >>>` */
    bool reaches_any_base;       /* in a cast such as `(Base *)p` (C++17 [expr.cast] 4) */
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
    struct pointer_table qualified; /* by last name: declarations such as `void A::f() {}` */
    struct declaration_list all_declarations;    /* at namespace scope */
    struct declaration_list device_declarations; /* those that are the user's device code */
    struct table marked_lambdas;  /* by number; filled when the host first names one */
    struct table specialisations; /* of function templates */
    ARRAY(struct template *) template_parameters; /* those that are templates, by index */

    struct context context;
    uint32_t depth; /* of contexts */
    struct error_trap *error_trap;
    struct table reported; /* so that no message is given twice */
    bool drops_notes;
    /* While code is checked that nothing calls. An error that may be ours ends that in silence. */
    enum { UNCALLED_NOT_CHECKING, UNCALLED_CHECKING, UNCALLED_ABANDONED } uncalled;
    bool has_given_up; /* a limit was passed: all further work fails, and says nothing */
    uint32_t instantiation_count;
    /* A failure is not remembered, so signatures that try each other can take exponential time. */
    uint32_t substitution_depth, failed_substitutions; /* within the outermost */

    uint32_t local_count; /* numbers unnamed types */

    enum { NOT_SEARCHED, FOUND, NOT_FOUND } users_deallocator; /* anywhere in the file */
    struct function_list checked_functions;
    struct function_list
        uncalled_functions; /* __host__ __device__ ones, which device code may not call */
    struct lowering *lowering;
};

/* Returns false, after an error, if the text's brackets do not match. */
bool checker_begin(struct checker *checker, char *text, size_t size, struct source_set *sources);

/* Starts a fresh context in `scope`, and returns the one to go back to. */
struct context checker_enter(struct checker *checker, struct scope *scope);
void checker_leave(struct checker *checker, struct context outer);

/* Whether contexts or instantiations have passed their limits; if so, says that and gives up. */
bool checker_is_too_deep(struct checker *checker, const struct token *token);

/* Notes why a specialisation is made, for the messages about it. One of the two is NULL. */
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
 * Some errors are not the user's: one in a template's signature only drops a candidate (SFINAE),
 * and one in a host declaration matters only if device code needs that. A trap holds them back.
 *
 * Only an error that the host compiler would meet too may drop a candidate, or the two sides would
 * choose different functions. Text that we cannot parse, a feature that we lack, and any error
 * outside the immediate context (C++17 [temp.deduct] 8) are hard errors, which pass through. */

enum failure_kind { FAILURE_SOFT, FAILURE_HARD, FAILURE_UNSUPPORTED /* is hard as well */ };

struct error_trap {
    struct error_trap *outer;
    struct failure *failure; /* the first error, with its notes */
};

void error_trap_begin(struct checker *checker, struct error_trap *trap);
/* Each returns the first error, or NULL. This one also reports it, if it is hard. */
const struct failure *error_trap_end_sfinae(struct checker *checker, struct error_trap *trap);

/* For a caller that will report the error later, or that loses nothing by ignoring it. */
const struct failure *error_trap_end_deferred(struct checker *checker, struct error_trap *trap);

/* The same around the instantiation of a class, a member or a variable: any error there is hard. */
const struct failure *error_trap_end_instantiation(struct checker *checker,
                                                   struct error_trap *trap);

/* Whether the code is only being tried. Some of what is a warning elsewhere is then an error. */
static inline bool checker_in_sfinae_context(const struct checker *checker)
{
    return checker->error_trap && checker->context.is_unevaluated;
}

/* Reports a held error now. */
void report_failure(struct checker *checker, const struct failure *failure);
const char *failure_message(const struct failure *failure);
enum failure_kind failure_kind(const struct failure *failure);

/* Says that the failure that was just reported stopped something at `token`. */
void report_needed_here(struct checker *checker, const struct token *token, const char *what);

/* One step of the way to an error: a call, or an instantiation. */
struct report_frame {
    struct location location;
    const char *name;
};
struct report_frames ARRAY_OF(struct report_frame);

/* Notes each frame, innermost first, as "`before` 'name'`after`". Those in libraries are folded. */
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
