/* Access control: who may use a member or a base (C++17 [class.access]). This decides more than
 * errors: using a private member is a substitution failure (SFINAE), and must be one here as it is
 * on the host.
 *
 * Access is checked from the current scope. Where the rules need more information than we keep, we
 * allow the access: for example, a friend template is matched by its name alone.
 */
#include "frontend/check/declarations/declarations.h"

/* All tokens lie in one array, so a member's access is that of the last label before it. */
enum access access_at(const struct record *record, const struct token *member)
{
    enum access access = ACCESS_PUBLIC;
    ARRAY_FOR_EACH(section, &record->sections) {
        if (section->first <= member && member < token_partner(record->tag->body))
            access = section->access;
    }
    return access;
}

/* The class that a friend declaration names, or the function's type. The error type if that cannot
 * be resolved in the class's scope. */
static const struct type *befriended_type(struct checker *checker, struct declaration *friend)
{
    if (friend->defined_type)
        return friend->defined_type;
    friend->defined_type = type_basic(TYPE_ERROR);
    const struct outline *outline = &friend->outline;
    struct context outer = checker_enter(checker, friend->scope);
    struct error_trap trap;
    error_trap_begin(checker, &trap);
    const struct token *name = outline->tag.key ? outline->tag.key + 1 : outline->tokens.first + 1;
    if (outline->heads.count == 0)
        friend->defined_type = outline->form == FORM_FUNCTION
                                   ? declaration_declared(checker, friend).type
                                   : check_type(checker, (struct range){name, outline->tokens.end});
    error_trap_end_deferred(checker, &trap);
    checker_leave(checker, outer);
    return friend->defined_type;
}

static bool befriends(struct checker *checker, struct declaration *friend,
                      const struct scope *scope)
{
    const struct outline *outline = &friend->outline;
    const struct record *record = scope->record;
    if (scope->declaring && !scope->function && /* a friend's signature, or its bases */
        (scope->declaring == outline->name.name || scope->declaring == outline->tag.name.name))
        return true;
    if (outline->form != FORM_FUNCTION) {
        const struct type *type = record ? befriended_type(checker, friend) : NULL;
        return type && (type_is_error(type) ? range_mentions(outline->tokens, record->name)
                                            : type->kind == TYPE_RECORD && type->record == record);
    }
    const struct function *function = scope->function;
    if (!function ||
        (function->name != outline->name.name && function->role == FUNCTION_ORDINARY) ||
        (function->record && !range_mentions(outline->name.qualifier, function->record->name)))
        return false;
    const struct type *type = befriended_type(checker, friend);
    return type->kind != TYPE_FUNCTION || functions_share_parameters(type, function->type);
}

static bool is_member_or_friend(struct checker *checker, const struct record *record)
{
    for (const struct scope *scope = checker->context.scope; scope; scope = scope->parent) {
        if (scope->record == record)
            return true;
        ARRAY_FOR_EACH(friend, &record->friend_declarations) {
            if (befriends(checker, *friend, scope))
                return true;
        }
    }
    return false;
}

/* The innermost class around the current scope that is `base`, or is derived from it. */
static struct record *enclosing_derived_class(struct checker *checker, const struct record *base)
{
    for (const struct scope *scope = checker->context.scope; scope; scope = scope->parent) {
        if (scope->record && record_base_distance(checker, scope->record, base, NULL) >= 0)
            return scope->record;
    }
    return NULL;
}

/* The chain of classes from the naming class down to one of its bases. */
struct inheritance_path {
    const struct record *record;
    const struct inheritance_path *derived;
};

static bool may_use(struct checker *checker, const struct inheritance_path *owner,
                    enum access access)
{
    if (access == ACCESS_PUBLIC)
        return true;
    if (access == ACCESS_PRIVATE)
        return is_member_or_friend(checker, owner->record);
    for (const struct inheritance_path *step = owner; step; step = step->derived) {
        if (is_member_or_friend(checker, step->record))
            return true;
    }
    return enclosing_derived_class(checker, owner->record);
}

/* Why access is denied: the member's own access, or that of a base on the path to it. */
struct denial {
    enum access access; /* public if there is none */
    const struct record *record;
    const struct record *base;
    const struct token *token;
};

static struct denial denial_at(struct checker *checker, const struct inheritance_path *owner,
                               const struct token *token)
{
    enum access access = access_at(owner->record, token);
    return (struct denial){may_use(checker, owner, access) ? ACCESS_PUBLIC : access, owner->record,
                           .token = token};
}

/* `using Base::name;` gives the member the access of the place where it stands. */
static const struct token *find_using(const struct checker *checker, const struct record *record,
                                      const struct name *name)
{
    const struct binding *binding =
        name && name != checker->names.constructor ? scope_find(record->scope, name) : NULL;
    for (uint32_t i = 0; binding && i < binding->declarations.count; i++) {
        if (binding->declarations.items[i]->outline.form == FORM_USING)
            return binding->declarations.items[i]->outline.all.first;
    }
    return NULL;
}

/* C++17 [class.access.base] 5. If several paths lead to a member, the most permissive counts. */
static struct denial find_denial(struct checker *checker, const struct inheritance_path *step,
                                 const struct member *member)
{
    const struct token *declared = step->record == member->record
                                       ? member->token
                                       : find_using(checker, step->record, member->name);
    if (declared)
        return denial_at(checker, step, declared);
    struct denial denial = {ACCESS_PUBLIC};
    ARRAY_FOR_EACH(base, &step->record->bases) {
        if (record_base_distance(checker, base->record, member->record, NULL) < 0)
            continue;
        denial = may_use(checker, step, base->access)
                     ? find_denial(checker, &(struct inheritance_path){base->record, step}, member)
                     : (struct denial){base->access, step->record, base->record, base->token};
        if (denial.access == ACCESS_PUBLIC)
            break;
    }
    return denial;
}

static bool holds_twice(struct checker *checker, const struct record *derived,
                        const struct record *base)
{
    const struct record *holder = NULL;
    ARRAY_FOR_EACH(each, &derived->bases) {
        if (record_base_distance(checker, each->record, base, NULL) < 0)
            continue;
        if (holder)
            return true;
        holder = each->record;
    }
    return holder && holds_twice(checker, holder, base);
}

static void report_denial(struct checker *checker, const struct denial *denial,
                          const struct member *member, const struct token *use)
{
    const char *word = denial->access == ACCESS_PRIVATE ? "private" : "protected",
               *owner = checker_spell(checker, denial->record->type);
    const char *kind = member->name == checker->names.constructor  ? "constructor"
                       : member->name == checker->names.destructor ? "destructor"
                       : member->name == checker->names.conversion ? "conversion function"
                                                                   : NULL;
    if (denial->base)
        report_error(checker, use, "'%s' is a %s base of '%s'",
                     checker_spell(checker, denial->base->type), word, owner);
    else if (kind)
        report_error(checker, use, "this %s of '%s' is %s", kind, owner, word);
    else
        report_error(checker, use, "'%s' is a %s member of '%s'", member->name->text, word, owner);
    report_note(checker, denial->token, "it is declared here");
}

bool access_check(struct checker *checker, const struct record *named_in, struct member member,
                  const struct token *use)
{
    if (!member.record)
        return true;
    if (!named_in)
        named_in = enclosing_derived_class(checker, member.record);
    struct denial denial = find_denial(
        checker, &(struct inheritance_path){named_in ? named_in : member.record, NULL}, &member);
    if (denial.access != ACCESS_PUBLIC) {
        report_denial(checker, &denial, &member, use);
        return false;
    }
    if (member.needs_object && named_in && holds_twice(checker, named_in, member.record)) {
        report_error(checker, use, "'%s' is a base of '%s' more than once",
                     checker_spell(checker, member.record->type),
                     checker_spell(checker, named_in->type));
        return false;
    }
    return true;
}

bool access_check_base(struct checker *checker, const struct record *derived,
                       const struct record *base, const struct token *use)
{
    return derived == base || checker->context.reaches_any_base ||
           checker->context.is_ranking_overload ||
           access_check(checker, derived, (struct member){base, .needs_object = true}, use);
}

bool access_allows(struct checker *checker, const struct function *function)
{
    struct inheritance_path owner = {function->record, NULL};
    return denial_at(checker, &owner, function->token).access == ACCESS_PUBLIC;
}

/* The class or the base in whose body a token stands, or NULL. */
static const struct record *find_enclosing_class(const struct record *record,
                                                 const struct token *token)
{
    if (record->tag && record->tag->body < token && token < token_partner(record->tag->body))
        return record;
    const struct record *writer = NULL;
    for (uint32_t i = 0; !writer && i < record->bases.count; i++)
        writer = find_enclosing_class(record->bases.items[i].record, token);
    return writer;
}

bool access_check_nested(struct checker *checker, const struct record *named_in,
                         const struct entity *entity, const struct token *use)
{
    struct member member = {.name = entity->name, .token = entity->token};
    member.record = entity->token ? find_enclosing_class(named_in, entity->token) : NULL;
    return access_check(checker, named_in, member, use);
}

struct member member_of_function(const struct function *function)
{
    return (struct member){function->record, function->name, function->token, function->has_this};
}

struct member member_of_entity(const struct entity *entity)
{
    struct member member = {.name = entity->name, .token = entity->token};
    if (entity->kind == ENTITY_FIELD) {
        member.record = entity->field->record;
        while (member.record->anonymous_member)
            member.record = member.record->anonymous_member->record;
        member.needs_object = true;
    } else if (entity->kind == ENTITY_VARIABLE) {
        member.record = entity->variable->home ? entity->variable->home->record : NULL;
    }
    return member;
}
