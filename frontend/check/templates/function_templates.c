/* Function templates: deduction, substitution (with SFINAE), and partial ordering.
 *
 * Telling whether two declarations are of one template would mean comparing expressions that we
 * never parse. So each declaration is specialised separately, and specialisations with the same
 * scope, name, arguments, pattern and type are one function, unless the tokens of their
 * declarations tell them apart. A definition that follows its declaration is found by specialising
 * it too.
 */
#include "frontend/check/declarations/declarations.h"
#include "frontend/check/templates/templates.h"

struct specialisation_key {
    const struct scope *home;
    const struct name *name, *constraints;
    const struct argument_list *arguments;
    const struct type *pattern, *type;
};

static struct declaration *declaration_of(const struct template *template)
{
    return template->declarations.items[0];
}

static const struct type *pattern_of(struct checker *checker, struct template *template,
                                     const struct token *use)
{
    if (template->pattern)
        return template->pattern;
    if (template->pattern_progress == PROGRESS_UNDER_WAY) {
        report_error(checker, use, "'%s' is used in its own signature", template->name->text);
        return NULL;
    }
    template->pattern_progress = PROGRESS_UNDER_WAY;
    struct context outer =
        checker_enter(checker, template_pattern_scope(checker, declaration_of(template)));
    struct declared declared = declaration_declared(checker, declaration_of(template));
    checker_leave(checker, outer);
    template->pattern_progress = PROGRESS_DONE;
    if (declared.type->kind != TYPE_FUNCTION)
        return NULL;
    template->pattern = declared.type;
    for (uint32_t i = 0; declared.prototype && i < declared.prototype->defaults.count; i++)
        template->required_count += !declared.prototype->defaults.items[i].scope &&
                                    !declared.type->arguments->items[i].is_expansion;
    return template->pattern;
}

/* The next token of a signature that can tell two templates apart: an operator, a literal, or the
 * name of a template, a function or a member. Names of parameters and default values cannot. */
static const struct token *next_significant_token(struct checker *checker, struct range *rest)
{
    for (; rest->first < rest->end && rest->first->kind != TOKEN_LEFT_BRACE; rest->first++) {
        const struct token *token = rest->first = skip_attributes(rest->first);
        if (token->kind == TOKEN_ASSIGN) {
            while (rest->first < rest->end && rest->first->kind != TOKEN_COMMA &&
                   rest->first->kind != TOKEN_GREATER && !token_closes(rest->first))
                rest->first = skip_item(&checker->index_outliner, rest->first, rest->end);
            rest->first--;
        } else if (token->kind == TOKEN_IDENTIFIER
                       ? token[1].kind == TOKEN_LESS || token[1].kind == TOKEN_LEFT_PAREN ||
                             (token[-1].kind == TOKEN_SCOPE && token[1].kind != TOKEN_SCOPE) ||
                             token[-1].kind == TOKEN_DOT
                       : token_role(token) == ROLE_NONE && token->kind != TOKEN_SCOPE) {
            return token < rest->end && token->kind != TOKEN_LEFT_BRACE ? rest->first++ : NULL;
        }
    }
    return NULL;
}

static bool are_spelt_alike(struct checker *checker, const struct declaration *a,
                            const struct declaration *b)
{
    struct range first = a->outline.all, second = b->outline.all;
    if (first.first != second.first && a->outline.has_body && b->outline.has_body &&
        !a->is_specialisation && !b->is_specialisation)
        return false;
    for (;;) {
        const struct token *p = next_significant_token(checker, &first);
        const struct token *q = next_significant_token(checker, &second);
        if (!p || !q || p->kind != q->kind || (!token_is_bracket(p) && p->name != q->name))
            return !p && !q;
    }
}

/* Whether the declaration may be the definition of `function`, or the reverse, though they are
 * spelt differently. Two in the same class body never are. */
static bool may_complete(const struct declaration *declaration, const struct function *function)
{
    const struct declaration *other = declaration_of(function->template);
    bool is_in_class = function->record && !declaration->outline.name.qualifier.first &&
                       !other->outline.name.qualifier.first;
    return declaration->is_specialisation ||
           (!is_in_class && declaration->outline.has_body == !function->definition.body);
}

static struct function *find_or_create(struct checker *checker, struct template *template,
                                       const struct argument_list *arguments,
                                       const struct declared *declared, const struct token *use)
{
    struct specialisation_key key = {
        template->home, template->name,    constraints_spelling(checker, declaration_of(template)),
        arguments,      template->pattern, declared->type};
    struct function *first = table_find(&checker->specialisations, &key, sizeof key), *function;
    const struct declaration *declaration = declaration_of(template);
    for (function = first; function; function = function->next_alike) {
        if (are_spelt_alike(checker, declaration, declaration_of(function->template)))
            return function;
    }
    for (function = first; function; function = function->next_alike) {
        if (may_complete(declaration, function))
            return function;
    }

    function = function_create(checker, declared, template->home);
    function->next_alike = first;
    function->template = template;
    function->arguments = arguments;
    function->instantiation = checker_instantiation(checker, use, function, NULL);
    *table_slot(checker->arena, &checker->specialisations,
                arena_copy(checker->arena, &key, sizeof key), sizeof key) = function;
    return function;
}

struct function *template_specialise(struct checker *checker, struct template *template,
                                     const struct argument_list *arguments, const struct token *use)
{
    struct function *function = pointer_table_find(&template->instances, arguments);
    if (function || !pattern_of(checker, template, use) || checker_is_too_deep(checker, use))
        return function;

    struct declaration *declaration = declaration_of(template);
    struct context outer = checker_enter(checker, template_scope(checker, declaration, arguments));
    struct error_trap trap;
    error_trap_begin(checker, &trap);
    struct declared declared = declaration_declared(checker, declaration);
    const struct failure *failure = error_trap_end_deferred(checker, &trap);

    /* Constraints are checked before substitution (CWG 2369), so if they fail, a hard error in the
     * signature is ignored. We parse the signature first all the same, since they may name its
     * parameters. */
    if (declared.prototype)
        checker->context.scope = declared.prototype->scope;
    if ((!failure || failure_kind(failure) != FAILURE_SOFT) &&
        !constraints_hold(checker, declaration, arguments)) {
        report_error(checker, use, "its constraints do not hold");
    } else if (failure) {
        report_failure(checker, failure);
    } else if (declared.type->kind == TYPE_FUNCTION) {
        function = find_or_create(checker, template, arguments, &declared, use);
        function_redeclare(checker, function, &declared, declaration);
        *pointer_table_slot(checker->arena, &template->instances, arguments) = function;
    }
    checker_leave(checker, outer);
    return function;
}

static struct deduction begin(struct checker *checker, struct template *template,
                              const struct written_arguments *written)
{
    struct deduction deduction =
        deduction_begin(checker, template_parameters(checker, declaration_of(template)), false);
    deduction.written = written ? written->items : NULL;
    while (written && deduction.written_count < written->count &&
           deduction.written_count < deduction.count &&
           !deduction.parameters->items[deduction.written_count].is_pack)
        deduction.written_count++;
    return deduction;
}

static struct function *finish(struct checker *checker, struct template *template,
                               const struct written_arguments *written,
                               const struct deduction *deduction, const struct token *use)
{
    checker->substitution_depth++;
    const struct argument_list *arguments =
        checker_is_too_deep(checker, use)
            ? NULL
            : template_complete(checker, template, written, deduction->arguments, use);
    struct function *function =
        arguments ? template_specialise(checker, template, arguments, use) : NULL;
    checker->failed_substitutions =
        --checker->substitution_depth > 0 ? checker->failed_substitutions + !function : 0;
    return function;
}

struct function *template_for_call(struct checker *checker, struct template *template,
                                   const struct written_arguments *written,
                                   struct expression_list arguments, const struct token *use)
{
    const struct type *pattern = pattern_of(checker, template, use);
    if (!pattern)
        return NULL;
    uint32_t count = type_parameter_count(pattern);
    bool is_open_ended =
        pattern->is_variadic || (count > 0 && pattern->arguments->items[count - 1].is_expansion);
    struct deduction deduction = begin(checker, template, written);
    bool has_too_few = arguments.count < template->required_count;
    uint32_t wanted = has_too_few ? template->required_count : count;
    if (has_too_few || (arguments.count > count && !is_open_ended))
        report_error(checker, use, "it takes %u argument%s", wanted, wanted == 1 ? "" : "s");
    else if (!deduce_call(&deduction, pattern, arguments))
        report_error(checker, use, "its template arguments cannot be deduced from these types");
    else
        return finish(checker, template, written, &deduction, use);
    return NULL;
}

struct function *template_for_type(struct checker *checker, struct template *template,
                                   const struct written_arguments *written, const struct type *type,
                                   const struct token *use)
{
    const struct type *pattern = pattern_of(checker, template, use);
    if (!pattern)
        return NULL;
    struct deduction deduction = begin(checker, template, written);
    bool matches = true;
    if (type && template->name == checker->names.conversion && type->kind != TYPE_FUNCTION)
        matches = deduce_type(&deduction, type_referred(pattern->target), type);

    else if (type)
        matches =
            deduce_list(&deduction, pattern->arguments, type->arguments) &&
            (pattern->target->kind == TYPE_AUTO || pattern->target->kind == TYPE_DECLTYPE_AUTO ||
             deduce_type(&deduction, pattern->target, type->target));
    if (matches)
        return finish(checker, template, written, &deduction, use);
    report_error(checker, use, "the template arguments of '%s' cannot be deduced",
                 template->name->text);
    return NULL;
}

/* A pattern's parameters for partial ordering: with no references or top-level qualifiers. */
static const struct argument_list *ordering_list(struct checker *checker,
                                                 const struct function *function,
                                                 const struct function *other, uint32_t count)
{
    const struct argument_list *parameters = function->template->pattern->arguments;
    struct argument_array list = {0};
    if (function->name == checker->names.conversion) /* C++17 [temp.deduct.partial] 3 */
        ARRAY_PUSH(checker->arena, &list,
                   (struct template_argument){
                       ARGUMENT_TYPE,
                       .type = type_referred(function->template->pattern->target)->unqualified});
    if (function->has_this != other->has_this && !(function->record && other->record)) {
        /* When a member operator meets a non-member, its object counts as its first parameter. */
        count = UINT32_MAX;
        if (function->has_this)
            ARRAY_PUSH(checker->arena, &list,
                       (struct template_argument){ARGUMENT_TYPE, .type = function->record->type});
    }
    for (uint32_t i = 0; i < parameters->count && (i < count || parameters->items[i].is_expansion);
         i++) {
        struct template_argument parameter = parameters->items[i];
        parameter.type = type_referred(parameter.type)->unqualified;
        ARRAY_PUSH(checker->arena, &list, parameter);
    }
    return argument_list(&checker->types, list.items, list.count);
}

static bool is_at_least_as_specialised(struct checker *checker, const struct function *a,
                                       const struct function *b, uint32_t count)
{
    struct deduction deduction =
        deduction_begin(checker, template_parameters(checker, declaration_of(b->template)), true);
    return deduce_list(&deduction, ordering_list(checker, b, a, count),
                       ordering_list(checker, a, b, count));
}

/* Partial ordering of function templates (C++17 [temp.deduct.partial]). */
int template_compare(struct checker *checker, const struct function *a, const struct function *b,
                     uint32_t count)
{
    bool a_is = is_at_least_as_specialised(checker, a, b, count),
         b_is = is_at_least_as_specialised(checker, b, a, count);
    if (!a_is || !b_is)
        return a_is - b_is;
    const struct type *a_type = a->template->pattern, *b_type = b->template->pattern;
    for (uint32_t i = 0;
         i < count && i < type_parameter_count(a_type) && i < type_parameter_count(b_type); i++) {
        const struct type *p = type_parameter(a_type, i), *q = type_parameter(b_type, i);
        if (!type_is_reference(p) || !type_is_reference(q))
            continue;
        if (p->kind != q->kind)
            return p->kind == TYPE_LVALUE_REFERENCE ? 1 : -1;
        if (p->target->qualifiers != q->target->qualifiers)
            return p->target->qualifiers > q->target->qualifiers ? 1 : -1;
    }
    return constraints_compare(checker, declaration_of(a->template), declaration_of(b->template));
}

void template_find_definition(struct checker *checker, struct function *function)
{
    const struct binding *binding = scope_binding(checker, function->home, function->name);
    for (uint32_t i = 0; i < binding->meanings.count; i++) {
        const struct entity *entity = binding->meanings.items[i].entity;
        if (entity->kind != ENTITY_TEMPLATE || !entity_is_callable(entity) ||
            !declaration_of(entity->template)->outline.has_body ||
            (function->definition.prototype &&
             !declaration_of(entity->template)->is_specialisation) ||
            template_parameters(checker, declaration_of(entity->template))->count !=
                function->arguments->count)
            continue;
        struct error_trap trap;
        error_trap_begin(checker, &trap);
        if (template_complete(checker, entity->template, NULL, function->arguments->items,
                              function->token))
            template_specialise(checker, entity->template, function->arguments, function->token);
        error_trap_end_sfinae(checker, &trap);
    }
}

/* The specialisation that an explicit specialisation or an explicit instantiation names. */
static struct function *find_declared(struct checker *checker, const struct declared *declared,
                                      struct scope *home)
{
    const struct name_syntax *name = declared->name;
    const struct written_arguments *written =
        name->arguments.first ? template_read_arguments(checker, name->arguments) : NULL;
    struct lookup lookup = {.name = name->name, .position = name->token};
    lookup_qualified(checker, home, &lookup);

    struct function *best = NULL;
    ARRAY_FOR_EACH(entity, &lookup.found) {
        if ((*entity)->kind != ENTITY_TEMPLATE || !entity_is_callable(*entity))
            continue;
        struct error_trap trap;
        error_trap_begin(checker, &trap);
        struct function *function =
            template_for_type(checker, (*entity)->template, written, declared->type, name->token);
        error_trap_end_sfinae(checker, &trap);
        if (function && functions_share_parameters(function->type, declared->type) &&
            (function->written_type->target->is_dependent || declared->type->target->is_dependent ||
             function->type->target == declared->type->target) &&
            (!best || template_compare(checker, function, best, UINT32_MAX) > 0))
            best = function;
    }
    if (!best)
        report_error(checker, name->token, "no template of '%s' has this signature",
                     name->name->text);
    return best;
}

void template_specialise_explicitly(struct checker *checker, struct declaration *declaration)
{
    struct declared declared = declaration_declared(checker, declaration);
    struct function *function = declared.type->kind == TYPE_FUNCTION
                                    ? find_declared(checker, &declared, declaration->home)
                                    : NULL;
    if (!function)
        return;
    declaration->is_specialisation = true;
    function_redeclare(checker, function, &declared, declaration);
    ARRAY_PUSH(checker->arena, &declaration->entities, entity_of_function(checker, function));
}

/* An explicit instantiation such as `template __device__ float f<float>(float);` matters only where
 * another file may call it. */
void template_instantiate_explicitly(struct checker *checker, struct declaration *declaration)
{
    struct range tokens = {declaration->outline.tokens.first + 1, declaration->outline.tokens.end};
    if (token_role(tokens.first) == ROLE_TAG) {
        tokens.first = skip_attributes(tokens.first + 1);
        declaration->defined_type = name_resolve_type(checker, tokens, NULL);
        return;
    }
    struct declared declared = check_single_declaration(checker, tokens, NULL);
    if (declared.type->kind != TYPE_FUNCTION || !declared.name)
        return;
    struct scope *home = declared.name->qualifier.first
                             ? name_resolve_qualifier(checker, declared.name->qualifier)
                             : declaration->home;
    struct function *function = home ? find_declared(checker, &declared, home) : NULL;
    if (function)
        ARRAY_PUSH(checker->arena, &declaration->entities, entity_of_function(checker, function));
}
