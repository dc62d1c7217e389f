/* What follows `struct`, `class`, `union` or `enum`. A class's body is only noted here; an
 * enumeration's is read at once. */
#include "frontend/check/declarations/declarations.h"
#include "frontend/check/expressions/expressions.h"

static struct entity *find_tag_here(struct scope *home, const struct name *name)
{
    const struct binding *binding = scope_find(home, name);
    for (uint32_t i = 0; binding && i < binding->meanings.count; i++) {
        struct entity *entity = binding->meanings.items[i].entity;
        if (entity->is_tag &&
            (entity->type->kind == TYPE_ENUM || entity->type->record->home == home))
            return entity;
    }
    return NULL;
}

static const struct type *create_type(struct checker *checker, const struct tag_syntax *tag,
                                      struct scope *home)
{
    const struct token *token = tag->name.name ? tag->name.token : tag->key;
    if (tag->key->kind != TOKEN_ENUM)
        return record_create(checker, tag->name.name, token, home)->type;

    struct enumeration *enumeration = ARENA_NEW(checker->arena, struct enumeration);
    *enumeration = (struct enumeration){
        .name = tag->name.name,
        .token = token,
        .home = home,
        .scope = scope_create(checker, SCOPE_ENUM, checker->context.scope),
        .underlying = type_basic(TYPE_INT),
        .promoted = type_basic(TYPE_INT),
        .is_scoped = tag->is_scoped,
        .number = checker->local_count++,
    };
    return type_intern(&checker->types,
                       (struct type){.kind = TYPE_ENUM, .enumeration = enumeration});
}

static const struct type *declare_tag(struct checker *checker, const struct tag_syntax *tag,
                                      struct scope *home)
{
    if (!tag->name.name)
        return create_type(checker, tag, home);
    struct entity *entity = find_tag_here(home, tag->name.name);
    if (!entity)
        entity = entity_create(checker, (struct entity){ENTITY_TYPE, tag->name.name,
                                                        tag->name.token, .is_tag = true,
                                                        .type = create_type(checker, tag, home)});
    scope_add(checker, home, entity, tag->key);
    return entity->type;
}

/* An elaborated type specifier: `struct S *p;` refers to a visible S, or else declares one
 * (C++17 [basic.scope.pdecl] 7). */
static const struct type *refer_to_tag(struct checker *checker, const struct tag_syntax *tag)
{
    const struct name_syntax *name = &tag->name;
    if (name->qualifier.first || name->arguments.first) {
        const struct token *first = name->qualifier.first ? name->qualifier.first : name->token;
        return name_resolve_type(checker, (struct range){first, name->end}, NULL);
    }
    struct lookup lookup = {.name = name->name, .position = name->token, .filter = LOOKUP_TYPES};
    lookup_unqualified(checker, checker->context.scope, &lookup);
    if (lookup.found.count > 0 && lookup.found.items[0]->kind == ENTITY_TYPE)
        return lookup.found.items[0]->type;
    struct scope *scope = checker->context.scope;
    return declare_tag(checker, tag,
                       checker->context.body ? scope_home(scope) : scope_namespace(scope));
}

/* With no fixed underlying type, an enumeration gets the first that holds its values, as in GCC. */
static void choose_underlying(struct enumeration *enumeration, int64_t least, uint64_t most,
                              bool is_packed)
{
    bool fits_int = least >= INT32_MIN && most <= INT32_MAX;
    enum type_kind kind = least < 0 ? (fits_int ? TYPE_INT : TYPE_LONG)
                                    : (most <= UINT32_MAX ? TYPE_UNSIGNED : TYPE_UNSIGNED_LONG);
    enumeration->underlying = type_basic(kind);
    enum type_kind smaller[] = {least < 0 ? TYPE_SHORT : TYPE_UNSIGNED_SHORT,
                                least < 0 ? TYPE_SIGNED_CHAR : TYPE_UNSIGNED_CHAR};
    for (size_t i = 0; is_packed && i < COUNT_OF(smaller); i++) {
        const struct type *type = type_basic(smaller[i]);
        if (type_wrap(type, (uint64_t)least) == (uint64_t)least && type_wrap(type, most) == most)
            enumeration->underlying = type;
    }
    enumeration->promoted = type_basic(fits_int                                          ? TYPE_INT
                                       : kind == TYPE_UNSIGNED_LONG && most <= INT64_MAX ? TYPE_LONG
                                                                                         : kind);
}

static void read_enumerators(struct checker *checker, const struct tag_syntax *tag,
                             const struct type *type)
{
    struct enumeration *enumeration = type->enumeration;
    bool has_fixed_type = enumeration->has_fixed_type;
    struct entity_list enumerators = {0};
    struct template_argument next = {ARGUMENT_VALUE, .type = enumeration->underlying};
    int64_t least = 0;
    uint64_t most = 0;
    for (struct range rest = token_contents(tag->body); rest.first < rest.end; next.value++) {
        struct range item = {rest.first, skip_to(&checker->outliner, rest, TOKEN_COMMA)};
        const struct token *equals = skip_attributes(item.first + 1);
        rest.first = item.end + 1;
        if (item.first->kind != TOKEN_IDENTIFIER ||
            (equals < item.end && equals->kind != TOKEN_ASSIGN)) {
            report_error(checker, item.first, "expected an enumerator");
            continue;
        }
        if (equals < item.end) {
            struct expression *value =
                check_expression(checker, (struct range){equals + 1, item.end});
            if (expression_integer_constant(checker, value, &next.value) && !has_fixed_type &&
                type_is_integral(value->type))
                next.type = type_promoted(value->type);
        }
        if (type_is_signed(next.type) && (int64_t)next.value < 0)
            least = (int64_t)next.value < least ? (int64_t)next.value : least;
        else
            most = next.value > most ? next.value : most;

        struct entity *entity =
            entity_create(checker, (struct entity){ENTITY_CONSTANT, item.first->name, item.first,
                                                   .constant = next});
        ARRAY_PUSH(checker->arena, &enumerators, entity);
        scope_add(checker, enumeration->scope, entity, NULL);
        if (!tag->is_scoped)
            scope_add(checker, enumeration->home, entity, item.first);
    }

    /* Inside the braces each enumerator had the type of its value; now it gets the enumeration's
     * (C++17 [dcl.enum] 5). */
    struct attributes attributes = {0};
    attributes_read(checker, (struct range){tag->key, tag->end}, &attributes);
    enumeration->least = least;
    enumeration->most = most;
    if (!has_fixed_type)
        choose_underlying(enumeration, least, most, attributes.is_packed);
    ARRAY_FOR_EACH(entity, &enumerators)
        (*entity)->constant.type = type;
}

static void define_enumeration(struct checker *checker, const struct tag_syntax *tag,
                               const struct type *type)
{
    struct enumeration *enumeration = type->enumeration;
    if (tag->bases.first) {
        const struct type *underlying = check_type(checker, tag->bases)->unqualified;
        if (type_is_integer(underlying)) {
            enumeration->underlying = underlying;
            enumeration->promoted = type_promoted(underlying);
        } else if (!type_is_error(underlying)) {
            report_error(checker, tag->bases.first, "an enumeration must be based on an integer");
        }
    }
    enumeration->has_fixed_type = tag->bases.first || tag->is_scoped;
    if (!tag->body)
        return;

    struct context outer = checker_enter(checker, enumeration->scope);
    read_enumerators(checker, tag, type);
    checker_leave(checker, outer);
}

const struct type *tag_type(struct checker *checker, const struct tag_syntax *tag, bool is_alone)
{
    if (!tag->name.name && !tag->body) {
        report_error(checker, tag->key + 1, "expected a name or '{' after '%s'",
                     token_spelling(tag->key));
        return type_basic(TYPE_ERROR);
    }
    if (!tag->body && !is_alone)
        return refer_to_tag(checker, tag);

    const struct type *type = declare_tag(checker, tag, scope_home(checker->context.scope));
    if ((type->kind == TYPE_ENUM) != (tag->key->kind == TOKEN_ENUM) ||
        (tag->body && type->kind == TYPE_RECORD && type->record->tag)) {
        report_error(checker, tag->name.token, "'%s' is defined twice", tag->name.name->text);
        return type_basic(TYPE_ERROR);
    }
    if (type->kind == TYPE_ENUM) {
        define_enumeration(checker, tag, type);
        if (!tag->body) /* its enumerators may be defined out of line */
            index_check_all(checker, type->enumeration->home, tag->name.name);
    } else if (tag->body) {
        type->record->tag = tag;
        type->record->tag_scope = checker->context.scope;
    }
    return type;
}
