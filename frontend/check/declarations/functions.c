/* Function declarations. A function collects the keywords, default arguments and body from all of
 * its declarations. */
#include "frontend/check/declarations/declarations.h"
#include "frontend/check/expressions/expressions.h"
#include "frontend/check/templates/templates.h"

#include <string.h>

bool functions_share_parameters(const struct type *a, const struct type *b)
{
    return a->arguments == b->arguments && a->is_variadic == b->is_variadic &&
           a->this_qualifiers == b->this_qualifiers;
}

bool function_runs_on_device(const struct function *function)
{
    return function_is_for_device(function) || function->is_defaulted ||
           (function->attributes.keywords & KEYWORD_BIT(CONSTEXPR)) ||
           (function->record && function->record->is_closure);
}

enum execution_space function_space(const struct function *function)
{
    const struct record *closure =
        function->record && function->record->is_closure ? function->record : NULL;
    keyword_set keywords = function->attributes.keywords;
    for (const struct token *token = closure ? token_skip(closure->token) : NULL;
         token && (token->kind == TOKEN_DEVICE || token->kind == TOKEN_HOST); token++)
        keywords |= KEYWORD_OF(token->kind);
    if (keywords & (KEYWORD_BIT(DEVICE) | KEYWORD_BIT(GLOBAL)))
        return keywords & KEYWORD_BIT(HOST) ? SPACE_BOTH : SPACE_DEVICE;
    if (closure && closure->home->function && !function->is_defaulted)
        return function_space(closure->home->function);
    return closure || function->is_defaulted   ? SPACE_BOTH
           : keywords & KEYWORD_BIT(CONSTEXPR) ? SPACE_CONSTEXPR_HOST
                                               : SPACE_HOST;
}

bool function_is_inline(const struct function *function)
{
    const keyword_set keywords = KEYWORD_BIT(INLINE) | KEYWORD_BIT(CONSTEXPR) |
                                 KEYWORD_BIT(FRIEND) | KEYWORD_BIT(FORCEINLINE);
    const struct token *body = function->definition.body;
    const struct tag_syntax *tag = function->record ? function->record->tag : NULL;
    return function->attributes.keywords & keywords || !body ||
           (tag && body > tag->body && body < token_partner(tag->body));
}

uint32_t function_required_count(const struct function *function)
{
    uint32_t count = type_parameter_count(function->type);
    while (count > 0 && count <= function->defaults.count &&
           function->defaults.items[count - 1].scope)
        count--;
    return count;
}

/* C++17 [class.ctor] 1, [class.dtor] 1 and [over.ass] 1. Returns the rule that is broken, if any.
 */
static const char *find_broken_rule(struct checker *checker, const struct declared *declared,
                                    const struct scope *home)
{
    const struct name *name = declared->name->name;
    const struct type *type = declared->type;
    bool destroys = name == checker->names.destructor;
    bool builds_or_destroys = destroys || name == checker->names.constructor;
    if (builds_or_destroys && !home->record)
        return "a constructor or destructor must be a member of a class";
    if (name != checker->names.constructor && declared->declarator &&
        declared->declarator->after_colon.first)
        return "only a constructor can initialise members";
    if (destroys && (type_parameter_count(type) > 0 || type->is_variadic))
        return "a destructor cannot have parameters";
    if (builds_or_destroys && type->target->kind != TYPE_VOID)
        return "a constructor or destructor cannot have a result type";
    if ((declared->attributes.keywords & KEYWORD_BIT(STATIC)) &&
        (builds_or_destroys || name == checker_operator_name(checker, TOKEN_ASSIGN)))
        return "a constructor, destructor or assignment operator cannot be static";
    return NULL;
}

struct function *function_create(struct checker *checker, const struct declared *declared,
                                 struct scope *home)
{
    struct name *name = declared->name->name;
    bool allocates = strncmp(name->text, "operator new", strlen("operator new")) == 0 ||
                     strncmp(name->text, "operator delete", strlen("operator delete")) == 0;
    /* A typedef may have said noexcept. */
    const struct type *type = type_with_exceptions(checker, declared->type, THROWS_ANYTHING);
    struct function *function = ARENA_NEW(checker->arena, struct function);
    *function = (struct function){
        .name = name,
        .token = declared->token,
        .type = type,
        .written_type = type,
        .exception_progress = type != declared->type ? PROGRESS_DONE : PROGRESS_NOT_STARTED,
        .home = home,
        .record = home->record,
        .role = name == checker->names.constructor  ? FUNCTION_CONSTRUCTOR
                : name == checker->names.destructor ? FUNCTION_DESTRUCTOR
                                                    : FUNCTION_ORDINARY,
        .has_this =
            home->record && !(declared->attributes.keywords & KEYWORD_BIT(STATIC)) && !allocates,
        .instantiation = checker->context.instantiation,
    };
    /* The compiler calls these implicitly, so after an error they are given a valid form. */
    if (find_broken_rule(checker, declared, home)) {
        function->has_this = home->record;
        if (function->role != FUNCTION_ORDINARY)
            function->type = type_function(&checker->types, type_basic(TYPE_VOID), NULL, 0);
    }
    return function;
}

/* The device library defines functions that the system's headers define too, and a user may define
 * one that the library has. The definition with the higher rank is used. */
static int definition_rank(const struct definition *definition)
{
    return 4 * definition->is_specialisation + 2 * definition->is_for_device +
           !token_is_system(definition->all.first);
}

static void define(struct checker *checker, struct function *function, struct definition definition,
                   const struct token *token)
{
    const struct definition *old = &function->definition;
    if (old->all.first == definition.all.first || function->progress != PROGRESS_NOT_STARTED)
        return;
    int difference = old->prototype ? definition_rank(&definition) - definition_rank(old) : 1;
    if (difference > 0) {
        function->definition = definition;
    } else if (difference == 0 && !token_is_system(token)) {
        report_error(checker, token, "'%s' is defined twice",
                     describe_function_name(checker->arena, function));
        report_note(checker, old->all.first, "the other definition is here");
    }
}

static void check_kernel(struct checker *checker, const struct function *function,
                         const struct declared *declared)
{
    const struct type *result = declared->type->target;
    if (result->kind != TYPE_VOID && !result->is_dependent)
        report_error(checker, declared->token,
                     "a kernel cannot return a value; write it through a pointer parameter");
    if (function->record)
        report_error(checker, declared->token, "a kernel cannot be a member of a class");
    if (declared->attributes.keywords & (KEYWORD_BIT(HOST) | KEYWORD_BIT(DEVICE)))
        report_error(checker, declared->token, "a kernel cannot be __host__ or __device__ as well");
    if (declared->type->is_variadic)
        report_error(checker, declared->token, "a kernel cannot take '...'");
}

void function_redeclare(struct checker *checker, struct function *function,
                        const struct declared *declared, const struct declaration *declaration)
{
    const struct attributes *attributes = &declared->attributes;
    function->attributes.keywords |= attributes->keywords;
    if (checker->options.is_device_only && !(function->attributes.keywords & EXECUTION_SPACES))
        function->attributes.keywords |= KEYWORD_BIT(DEVICE);
    if (attributes->max_threads) {
        function->attributes.max_threads = attributes->max_threads;
        function->attributes.min_blocks = attributes->min_blocks;
    }
    if (attributes->max_registers)
        function->attributes.max_registers = attributes->max_registers;
    if (function->attributes.max_registers && function->attributes.max_threads)
        report_error(checker, declared->token,
                     "a kernel cannot have both __launch_bounds__ and __maxnreg__");
    if (attributes->keywords & KEYWORD_BIT(GLOBAL))
        check_kernel(checker, function, declared);
    const char *broken_rule = find_broken_rule(checker, declared, function->home);
    if (!broken_rule && function->has_this && (attributes->keywords & KEYWORD_BIT(STATIC)))
        broken_rule = "this member was declared without 'static'";
    if (broken_rule) {
        report_error(checker, declared->token, "%s", broken_rule);
        return;
    }

    for (uint32_t i = 0; declared->prototype && i < declared->prototype->defaults.count; i++) {
        if (i == function->defaults.count)
            ARRAY_PUSH(checker->arena, &function->defaults, (struct deferred){0});
        if (declared->prototype->defaults.items[i].scope)
            function->defaults.items[i] = declared->prototype->defaults.items[i];
    }

    if (declared->prototype && declared->prototype->exception_specification.scope)
        function->exception_specification = declared->prototype->exception_specification;

    const struct initialiser_syntax *after = &declared->declarator->initialiser;
    if (after->form == INITIALISER_NONE || !declaration || !declared->prototype)
        return;
    enum token_kind word = after->tokens.first->kind;
    function->is_deleted =
        word == TOKEN_DELETE || (function->is_deleted && !declaration->is_specialisation);
    function->is_pure |= word == TOKEN_NUMBER;
    function->is_defaulted |= word == TOKEN_DEFAULT;
    if (word == TOKEN_DEFAULT || word == TOKEN_LEFT_BRACE)
        define(
            checker, function,
            (struct definition){
                .prototype = declared->prototype,
                .all = declaration->outline.all,
                .member_initialisers = declared->declarator->after_colon,
                .body = word == TOKEN_LEFT_BRACE ? after->tokens.first : NULL,
                .is_for_device = attributes->keywords & (KEYWORD_BIT(DEVICE) | KEYWORD_BIT(GLOBAL)),
                .is_specialisation = declaration->is_specialisation,

            },
            declared->token);
}

static struct function *find_declared(struct checker *checker, const struct declared *declared,
                                      struct scope *home)
{
    struct function *function = NULL;
    ARRAY_FOR_EACH(meaning, &scope_binding(checker, home, declared->name->name)->meanings) {
        struct function *other =
            meaning->entity->kind == ENTITY_FUNCTION ? meaning->entity->function : NULL;
        if (other && other->home == home &&
            functions_share_parameters(other->type, declared->type) &&
            other->written_type->target == declared->type->target)
            function = other;
    }
    return function;
}

struct function *function_declare_in(struct checker *checker, const struct declared *declared,
                                     struct scope *home, const struct declaration *declaration)
{
    struct function *function = find_declared(checker, declared, home);

    /* A friend may be declared or defined in the namespace too. */
    if (!function && home->kind == SCOPE_NAMESPACE && home->holds_friends &&
        !(token_is_system(declared->token) && declaration && declaration->outline.has_body)) {
        index_check_all(checker, home->parent, declared->name->name);
        function = find_declared(checker, declared, home->parent);
    }
    if (!function) {
        function = function_create(checker, declared, home);
        function->has_c_linkage = declaration && declaration->has_c_linkage;
    }
    function_redeclare(checker, function, declared, declaration);

    /* C++17 [class.copy.ctor] 5: `X(X)` would call itself to pass its argument. */
    if (function->role == FUNCTION_CONSTRUCTOR && function_required_count(function) == 1 &&
        type_parameter(function->type, 0) == function->record->type) {
        report_error(checker, declared->token, "a copy constructor must take a reference");
        function->is_deleted = true;
    }
    scope_add(checker, home, entity_of_function(checker, function), declared->token);
    return function;
}

/* The class of a parameter, through any pointers and references, if the function may be its
 * friend. */
static struct record *befriending_class(const struct function *function, uint32_t parameter)
{
    const struct type *type = type_parameter(function->type, parameter);
    while (type->target)
        type = type->target;
    return !function->record && type->kind == TYPE_RECORD &&
                   scope_namespace(type->record->home) == function->home
               ? type->record
               : NULL;
}

bool function_find_definition(struct checker *checker, struct function *function)
{
    if (function->progress == PROGRESS_NOT_STARTED) {
        index_check_specialisations(checker, function->home, function->name);
        if (function->template)
            template_find_definition(checker, function);
        for (uint32_t i = 0;
             i < type_parameter_count(function->type) && !function->definition.prototype; i++) {
            struct record *record = befriending_class(function, i);
            if (record && record->friends)
                index_check_all(checker, record->friends, function->name);
        }
    }
    return function->definition.prototype;
}

/* A friend declaration in a class may say __device__, while lookup found only the definition
 * outside. */
static void merge_spaces_from_friend(struct checker *checker, struct function *function,
                                     struct declaration *friend)
{
    const struct outline *outline = &friend->outline;
    if (outline->name.name != function->name || outline->name.qualifier.first ||
        outline->has_body || !(outline->keywords & KEYWORD_BIT(DEVICE)) ||
        (outline->heads.count > 0 &&
         (!function->arguments ||
          template_parameters(checker, friend)->count != function->arguments->count)))
        return;
    struct context outer = checker_enter(
        checker, outline->heads.count > 0 ? template_scope(checker, friend, function->arguments)
                                          : friend->scope);
    struct error_trap trap;
    error_trap_begin(checker, &trap);
    struct declared declared = declaration_declared(checker, friend);
    if (!error_trap_end_deferred(checker, &trap) && declared.type->kind == TYPE_FUNCTION &&
        functions_share_parameters(declared.type, function->type))
        function->attributes.keywords |= outline->keywords & EXECUTION_SPACES;
    checker_leave(checker, outer);
}

void function_merge_execution_spaces(struct checker *checker, struct function *function)
{
    if (function_runs_on_device(function))
        return;
    function_find_definition(checker, function);
    for (uint32_t i = 0; i < type_parameter_count(function->type); i++) {
        const struct record *record = befriending_class(function, i);
        if (!record)
            continue;
        ARRAY_FOR_EACH(friend, &record->friend_declarations)
            merge_spaces_from_friend(checker, function, *friend);
    }
}
