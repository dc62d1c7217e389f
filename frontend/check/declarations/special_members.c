/* The six special member functions (C++17 [special]): which of them a class declares, which are
 * declared implicitly, and which are trivial or deleted. Their bodies are generated in
 * statements/members.c. */
#include "frontend/check/calls/calls.h"
#include "frontend/check/declarations/declarations.h"
#include "frontend/check/expressions/expressions.h"

static enum special_member classify(const struct checker *checker, const struct function *function)
{
    if (function->role == FUNCTION_DESTRUCTOR)
        return SPECIAL_DESTRUCTOR;
    uint32_t required = function_required_count(function);
    bool constructs = function->name == checker->names.constructor;
    if (constructs && required == 0)
        return SPECIAL_DEFAULT_CONSTRUCTOR;
    const struct type *first = required == 1 ? type_parameter(function->type, 0) : NULL;
    if (!first || type_referred(first)->unqualified != function->record->type)
        return SPECIAL_NONE;
    bool moves = first->kind == TYPE_RVALUE_REFERENCE;
    if (constructs)
        return moves ? SPECIAL_MOVE_CONSTRUCTOR : SPECIAL_COPY_CONSTRUCTOR;
    return moves ? SPECIAL_MOVE_ASSIGNMENT : SPECIAL_COPY_ASSIGNMENT;
}

static struct name *special_name(struct checker *checker, enum special_member special)
{
    if (special == SPECIAL_DESTRUCTOR)
        return checker->names.destructor;
    return special_member_assigns(special) ? checker_operator_name(checker, TOKEN_ASSIGN)
                                           : checker->names.constructor;
}

/* If a class has both `T(T &)` and `T(const T &)`, we record the second as its copy constructor. */
static bool takes_const(const struct function *function)
{
    const struct type *source =
        type_parameter_count(function->type) > 0 ? type_parameter(function->type, 0) : NULL;
    return !source || source->kind != TYPE_LVALUE_REFERENCE ||
           (source->target->qualifiers & QUALIFIER_CONST);
}

/* Whether a member that failed to parse may be a special one. If so, we do not know how the class
 * is constructed, copied or passed. */
static bool may_be_special(const struct record *record, const struct declaration *member)
{
    const struct token *opener = member->outline.name.end;
    if (opener->kind != TOKEN_LEFT_PAREN)
        return true;
    const struct token *first = opener + 1 + (token_role(opener + 1) == ROLE_QUALIFIER);
    return first == token_partner(opener) ||
           (first->kind == TOKEN_IDENTIFIER && first->name == record->name);
}

/* Notes the declared members of this name, and returns how many there are. */
static uint32_t note_declared(struct checker *checker, struct record *record, struct name *name,
                              bool *has_provided)
{
    const struct binding *binding = scope_binding(checker, record->scope, name);
    uint32_t count = 0;
    for (uint32_t i = 0; i < binding->declarations.count; i++) {
        struct declaration *declaration = binding->declarations.items[i];
        declaration_check(checker, declaration);
        count += declaration->outline.form != FORM_USING;
        if (declaration->failure && declaration->outline.heads.count == 0 &&
            declaration->outline.form == FORM_FUNCTION && may_be_special(record, declaration))
            report_failure(checker, declaration->failure);
        bool is_provided = declaration->entities.count == 0 ||
                           declaration->entities.items[0]->kind != ENTITY_FUNCTION;
        if (!is_provided) {
            struct function *function = declaration->entities.items[0]->function;
            function->special = classify(checker, function);
            const struct function *earlier = record->special[function->special];
            if (function->special != SPECIAL_NONE && (!earlier || !takes_const(earlier)))
                record->special[function->special] = function;
            is_provided = !function->is_defaulted && !function->is_deleted;
        }
        if (name == checker->names.constructor) {
            record->is_aggregate &= !is_provided;
            record->has_constructor_templates |= declaration->outline.heads.count > 0;
        }
        *has_provided |= is_provided;
    }
    return count;
}

static struct function *create_member(struct checker *checker, struct record *record,
                                      struct name *name, const struct type *type)
{
    struct name_syntax name_syntax = {.name = name};
    struct declared declared = {.type = type, .name = &name_syntax, .token = record->token};
    struct function *function = function_create(checker, &declared, record->scope);
    function->is_defaulted = true;
    return function;
}

static bool is_mutable(const struct field *field)
{
    return field->attributes.keywords & KEYWORD_BIT(MUTABLE);
}

static bool copies_from_const(const struct type *type, enum special_member special)
{
    type = type_element(type);
    return type->kind != TYPE_RECORD || takes_const(type->record->special[special]);
}

/* C++17 [class.copy.ctor] 7, [class.copy.assign] 2. */
static unsigned source_qualifiers(const struct record *record, enum special_member special)
{
    bool is_const = true;
    ARRAY_FOR_EACH(base, &record->bases)
        is_const &= copies_from_const(base->record->type, special);
    ARRAY_FOR_EACH(field, &record->fields)
        is_const &= is_mutable(*field) || copies_from_const((*field)->type, special);
    return is_const ? QUALIFIER_CONST : 0;
}

static void declare_implicitly(struct checker *checker, struct record *record,
                               enum special_member special)
{
    struct type_table *types = &checker->types;
    const struct type *result = type_basic(TYPE_VOID), *source = NULL;
    if (special == SPECIAL_COPY_CONSTRUCTOR || special == SPECIAL_COPY_ASSIGNMENT)
        source =
            type_reference(types, TYPE_LVALUE_REFERENCE,
                           type_qualified(types, record->type, source_qualifiers(record, special)));
    if (special == SPECIAL_MOVE_CONSTRUCTOR || special == SPECIAL_MOVE_ASSIGNMENT)
        source = type_reference(types, TYPE_RVALUE_REFERENCE, record->type);
    if (special_member_assigns(special))
        result = type_reference(types, TYPE_LVALUE_REFERENCE, record->type);

    struct function *function =
        create_member(checker, record, special_name(checker, special),
                      type_function(types, result, &source, source != NULL));
    function->special = special;
    record->special[special] = function;
    scope_add(checker, record->scope, entity_of_function(checker, function), NULL);
}

static bool is_unusable(struct checker *checker, const struct function *function)
{
    return function->is_deleted || !access_allows(checker, function);
}

/* What overload resolution chooses to move a class that has no move member: the copy member, or a
 * template. */
static const struct function *overload_for_move(struct checker *checker, struct record *record,
                                                enum special_member special)
{
    struct expression *rvalue = expression_declval(
        checker, type_reference(&checker->types, TYPE_RVALUE_REFERENCE, record->type),
        record->token);
    struct expression *lvalue = expression_viewed(checker, rvalue, record->type, CATEGORY_LVALUE);
    bool assigns = special == SPECIAL_MOVE_ASSIGNMENT;
    struct resolution resolution = {checker, record->token,
                                    assigns ? expression_pair(checker, lvalue, rvalue)
                                            : expression_pair(checker, rvalue, NULL),
                                    .has_object = assigns, .forbids_user_conversions = true};
    resolution_add(&resolution, lookup_member(checker, record, special_name(checker, special)));
    const struct candidate *best = resolution_best(&resolution);
    return best ? best->function : NULL;
}

/* What overload resolution chooses if there is no default constructor: a template, or an inherited
 * constructor. */
static const struct function *overload_for_default(struct checker *checker, struct record *record)
{
    struct resolution resolution = {checker, .token = record->token};
    resolution_add_constructors(&resolution, record);
    const struct candidate *best = resolution_best(&resolution);
    return best ? best->function : NULL;
}

/* A defaulted member is trivial if that of each part is, and deleted if one of those cannot be
 * called (C++17 [class.ctor] 5, [class.copy.ctor] 10, [class.copy.assign] 7, [class.dtor] 5). */
static void consider_part(struct checker *checker, struct function *function, struct record *record)
{
    enum special_member special = function->special;
    const struct function *part = record->special[special];
    if ((special == SPECIAL_MOVE_CONSTRUCTOR || special == SPECIAL_MOVE_ASSIGNMENT) &&
        (!part || (part->is_defaulted && part->is_deleted)))
        part = overload_for_move(checker, record, special);
    if (special == SPECIAL_DEFAULT_CONSTRUCTOR && !part)
        part = overload_for_default(checker, record);
    function->is_trivial &= part && part->is_trivial;
    function->is_deleted |= !part || is_unusable(checker, part);
    function->is_deleted |= function->role == FUNCTION_CONSTRUCTOR &&
                            is_unusable(checker, record->special[SPECIAL_DESTRUCTOR]);
}

/* Whether a field of this type, with no initialiser, makes the defaulted member deleted. */
static bool forbids(const struct type *type, enum special_member special)
{
    bool is_fixed = type_is_reference(type) || (type->qualifiers & QUALIFIER_CONST);
    if (special == SPECIAL_DEFAULT_CONSTRUCTOR)
        return is_fixed && type_element(type)->kind != TYPE_RECORD;
    if (special == SPECIAL_COPY_CONSTRUCTOR)
        return type->kind == TYPE_RVALUE_REFERENCE;
    return is_fixed && special_member_assigns(special);
}

static void define_defaulted(struct checker *checker, const struct record *record,
                             struct function *function)
{
    enum special_member special = function->special;
    bool has_initialisers = false;
    function->is_trivial =
        special == SPECIAL_DESTRUCTOR ? !function->is_virtual : !record->is_polymorphic;
    ARRAY_FOR_EACH(base, &record->bases)
        consider_part(checker, function, base->record);
    ARRAY_FOR_EACH(field, &record->fields) {
        const struct type *element = type_element((*field)->type);
        if (special == SPECIAL_DEFAULT_CONSTRUCTOR && (*field)->written) {
            has_initialisers = true;
            continue;
        }
        function->is_deleted |= forbids((*field)->type, special);
        bool was_deleted = function->is_deleted;
        if (element->kind == TYPE_RECORD)
            consider_part(checker, function, element->record);
        if (is_mutable(*field)) /* another overload may copy it */
            function->is_deleted = was_deleted;
    }

    /* A union does not know which member to act on, unless one has an initialiser. */
    if (record->is_union)
        function->is_deleted = !has_initialisers && (function->is_deleted || !function->is_trivial);
    function->is_trivial &= !has_initialisers;
}

static bool is_trivial_or_absent(const struct function *function)
{
    return !function || function->is_trivial || function->is_deleted;
}

static bool is_available(const struct function *function)
{
    return function && !function->is_deleted;
}

/* The Itanium ABI's "POD for the purpose of layout": a derived class does not reuse its tail
 * padding. */
static bool is_pod(const struct record *record, bool has_provided)
{
    bool is_plain = record->is_aggregate && !has_provided && record->bases.count == 0;
    ARRAY_FOR_EACH(field, &record->fields) {
        const struct type *type = type_element((*field)->type);
        is_plain &= !(*field)->written && !(*field)->attributes.may_overlap &&
                    !type_is_reference(type) && (type->kind != TYPE_RECORD || type->record->is_pod);
    }
    return is_plain;
}

bool record_defaults_ordering(struct checker *checker, const struct record *record)
{
    const struct name *ordering = checker_operator_name(checker, TOKEN_SPACESHIP);
    ARRAY_FOR_EACH(declaration, &record->scope->declarations) {
        if ((*declaration)->outline.name.name == ordering &&
            (*declaration)->outline.tokens.end[-1].kind == TOKEN_DEFAULT)
            return true;
    }
    return false;
}

/* C++20 [class.compare.default] 4: a defaulted `<=>` also declares an `==`. */
static void declare_equality(struct checker *checker, struct record *record)
{
    struct type_table *types = &checker->types;
    struct name *name = checker_operator_name(checker, TOKEN_EQUAL);
    if (scope_find(record->scope, name) || (record->friends && scope_find(record->friends, name)))
        return;
    const struct type *other = type_reference(types, TYPE_LVALUE_REFERENCE,
                                              type_qualified(types, record->type, QUALIFIER_CONST));
    struct type type = *type_function(types, type_basic(TYPE_BOOL), &other, 1);
    type.this_qualifiers = QUALIFIER_CONST;
    scope_add(
        checker, record->scope,
        entity_of_function(checker, create_member(checker, record, name, type_intern(types, type))),
        NULL);
}

void record_declare_special_members(struct checker *checker, struct record *record)
{
    struct function **special = record->special;
    bool has_provided = false, has_assignments = false;
    record->is_aggregate &= !record->is_polymorphic;
    uint32_t constructor_count =
        note_declared(checker, record, checker->names.constructor, &has_provided);
    note_declared(checker, record, checker->names.destructor, &has_provided);
    note_declared(checker, record, special_name(checker, SPECIAL_COPY_ASSIGNMENT),
                  &has_assignments);
    has_provided |=
        special[SPECIAL_COPY_ASSIGNMENT] && !special[SPECIAL_COPY_ASSIGNMENT]->is_defaulted;

    /* C++17 [class.copy.ctor] 6 and 8, [class.copy.assign] 2 and 4. */
    bool declares_move = special[SPECIAL_MOVE_CONSTRUCTOR] || special[SPECIAL_MOVE_ASSIGNMENT];
    bool gets_move = !declares_move && !special[SPECIAL_COPY_CONSTRUCTOR] &&
                     !special[SPECIAL_COPY_ASSIGNMENT] && !special[SPECIAL_DESTRUCTOR];
    for (enum special_member kind = SPECIAL_DEFAULT_CONSTRUCTOR; kind < SPECIAL_MEMBER_COUNT;
         kind++) {
        bool moves = kind == SPECIAL_MOVE_CONSTRUCTOR || kind == SPECIAL_MOVE_ASSIGNMENT;
        bool is_wanted =
            kind == SPECIAL_DEFAULT_CONSTRUCTOR ? constructor_count == 0 : !moves || gets_move;
        if (!special[kind] && is_wanted) {
            declare_implicitly(checker, record, kind);
            special[kind]->is_deleted = declares_move && (kind == SPECIAL_COPY_CONSTRUCTOR ||
                                                          kind == SPECIAL_COPY_ASSIGNMENT);
            if (special_member_assigns(kind) || kind == SPECIAL_DESTRUCTOR)
                record_override(checker, record, special[kind]);
        }
        /* A deleted default constructor is trivial too, if the parts' are. */
        if (special[kind] &&
            (special[kind]->is_defaulted || (kind == SPECIAL_DEFAULT_CONSTRUCTOR &&
                                             special[kind]->is_deleted && !record->is_union)))
            define_defaulted(checker, record, special[kind]);
    }

    if (record_defaults_ordering(checker, record))
        declare_equality(checker, record);
    record->is_pod = is_pod(record, has_provided);
    record->is_trivial_to_copy = is_trivial_or_absent(special[SPECIAL_COPY_CONSTRUCTOR]) &&
                                 is_trivial_or_absent(special[SPECIAL_MOVE_CONSTRUCTOR]) &&
                                 special[SPECIAL_DESTRUCTOR]->is_trivial;

    record->is_non_trivial_for_calls =
        !record->is_trivial_to_copy || !(is_available(special[SPECIAL_COPY_CONSTRUCTOR]) ||
                                         is_available(special[SPECIAL_MOVE_CONSTRUCTOR]));
}

struct function *record_forwarding_member(struct checker *checker, struct record *record,
                                          struct function *target, const struct type *type)
{
    struct binding *made = scope_binding(checker, record->scope, target);
    if (made->meanings.count == 0) {
        bool constructs = target->role == FUNCTION_CONSTRUCTOR;
        struct function *function = create_member(
            checker, record, constructs ? target->name : checker_name(checker, "_FUN"), type);
        function->has_this = !record->is_closure;
        function->inherited = target;
        function->defaults = target->defaults;
        function->attributes.keywords = target->attributes.keywords;
        ARRAY_PUSH(checker->arena, &made->meanings,
                   (struct meaning){entity_of_function(checker, function), NULL});
    }
    return made->meanings.items[0].entity->function;
}

struct function *record_deallocation_thunk(struct checker *checker, struct record *record)
{
    return record_has_own_deallocator(checker, record)
               ? create_member(checker, record, checker->names.release,
                               type_function(&checker->types, type_basic(TYPE_VOID), NULL, 0))
               : NULL;
}

bool type_check_destructor(struct checker *checker, const struct type *type,
                           const struct token *use)
{
    type = type_element(type);
    const struct function *destructor =
        type->kind == TYPE_RECORD ? type->record->special[SPECIAL_DESTRUCTOR] : NULL;
    if (destructor && destructor->is_deleted) {
        report_error(checker, use, "the destructor of '%s' is deleted",
                     checker_spell(checker, type->unqualified));
        return false;
    }
    return !destructor || access_check(checker, type->record, member_of_function(destructor), use);
}

struct function *type_destructor(const struct type *type)
{
    type = type_element(type);
    struct function *destructor =
        type->kind == TYPE_RECORD ? type->record->special[SPECIAL_DESTRUCTOR] : NULL;
    return destructor && !destructor->is_trivial ? destructor : NULL;
}
