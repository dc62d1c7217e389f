/* Structured bindings (C++17 [dcl.struct.bind]). In `auto [a, b] = pair;` a hidden variable takes
 * the value, and each name stands for one of its parts. */
#include "frontend/check/statements/body.h"
#include "frontend/check/templates/templates.h"

const struct token *binding_bracket(struct range tokens)
{
    const struct token *token = tokens.first;
    bool has_auto = false;
    for (; token < tokens.end && token->kind != TOKEN_LEFT_BRACKET; token++) {
        has_auto |= token->kind == TOKEN_AUTO;
        if (token->kind != TOKEN_AUTO && token_role(token) != ROLE_QUALIFIER &&
            token->kind != TOKEN_AMPERSAND && token->kind != TOKEN_AND)
            return NULL;
    }
    return has_auto && token < tokens.end ? token : NULL;
}

static struct expression *add_whole(struct checker *checker, const struct type *type,
                                    struct expression *value, bool is_direct)
{
    struct variable *whole;
    if (value->type->kind == TYPE_ARRAY && !type_is_reference(type)) {
        whole = hidden_variable(
            checker, initialise_elementwise(checker, value->type->unqualified, value, is_direct));
        whole->type = type_qualified(&checker->types, value->type, type->qualifiers);
        statement_add_variable(checker, whole);
    } else {
        whole = local_add_hidden(checker, type, value);
    }
    return whole ? expression_variable(checker, whole, value->token) : expression_error(checker);
}

/* The tuple-like protocol: if std::tuple_size is defined for the class, `get<i>` gives its
 * parts. */
static bool is_like_tuple(struct checker *checker, const struct type *type,
                          const struct token *token, uint64_t *count)
{
    const struct type *size = type_from_std(checker, "tuple_size", type->unqualified, token);
    if (!size || !record_try_open(checker, size->record))
        return false;
    struct expression *value = member_named(checker, expression_declval(checker, size, token),
                                            checker_name(checker, "value"), token);
    return expression_integer_constant(
        checker, value->kind == EXPRESSION_COMMA ? value->operation.right : value, count);
}

/* `std::tuple_element<index, type>::type`, or NULL after an error. */
static const struct type *element_type(struct checker *checker, const struct type *type,
                                       uint32_t index, const struct token *token)
{
    const struct entity *template = lookup_in_std(checker, "tuple_element");
    struct template_argument arguments[] = {
        {ARGUMENT_VALUE, .type = type_basic(TYPE_UNSIGNED_LONG), .value = index},
        {ARGUMENT_TYPE, .type = type}};
    struct entity_list found = {0};
    if (template && template->kind == ENTITY_TEMPLATE) {
        struct record *record = template_class(checker, template->template,
                                               argument_list(&checker->types, arguments, 2), token)
                                    ->record;
        if (record_open(checker, record, token))
            found = lookup_member(checker, record, checker_name(checker, "type"));
    }
    if (found.count > 0 && found.items[0]->kind == ENTITY_TYPE)
        return found.items[0]->type;
    report_error(checker, token, "std::tuple_element gives no type for part %u of '%s'", index,
                 checker_spell(checker, type));
    return NULL;
}

static struct expression *get_part(struct checker *checker, struct expression *whole,
                                   uint32_t index, const struct token *token)
{
    const struct type *type = element_type(checker, whole->type, index, token);
    if (!type)
        return expression_error(checker);
    if (whole->declared_type->kind != TYPE_LVALUE_REFERENCE)
        whole = expression_viewed(checker, whole, whole->type, CATEGORY_XVALUE);
    struct name *get = checker_name(checker, "get");
    struct written_arguments *written = ARENA_NEW(checker->arena, struct written_arguments);
    ARRAY_PUSH(checker->arena, written,
               (struct written_argument){
                   {.kind = ARGUMENT_VALUE}, expression_size(checker, index, token), token});
    struct overloads member = {get, lookup_member(checker, whole->type->record, get), written,
                               .object = whole};
    struct expression *value =
        member.entities.count > 0 && member.entities.items[0]->kind == ENTITY_TEMPLATE
            ? call_expression(checker, expression_overloads(checker, member, token),
                              (struct expression_list){0}, token)
            : call_by_adl(checker, get, written, expression_pair(checker, whole, NULL), token);
    enum type_kind kind =
        value->category == CATEGORY_LVALUE ? TYPE_LVALUE_REFERENCE : TYPE_RVALUE_REFERENCE;
    struct expression *part =
        add_whole(checker, type_reference(&checker->types, kind, type), value, false);
    part->declared_type = type;
    return part;
}

/* The parts, if there are as many as `wanted`. */
static struct expression_list split(struct checker *checker, struct expression *whole,
                                    uint32_t wanted, const struct token *token)
{
    const struct type *type = whole->type;
    struct expression_list parts = {0};
    uint64_t count = type->kind == TYPE_ARRAY ? type->length : 0;
    if (!type_complete(checker, type, token))
        return parts;
    bool uses_get = type->kind == TYPE_RECORD && is_like_tuple(checker, type, token, &count);
    const struct record *record = type->kind == TYPE_RECORD && !uses_get ? type->record : NULL;
    while (record && record->fields.count == 0 && record->bases.count == 1)
        record = record->bases.items[0].record;
    if ((record ? record->fields.count : count) != wanted) {
        report_error(checker, token, "'%s' does not have %u parts to bind",
                     checker_spell(checker, type), wanted);
        return parts;
    }
    for (uint32_t i = 0; i < wanted; i++)
        ARRAY_PUSH(checker->arena, &parts,
                   uses_get ? get_part(checker, whole, i, token)
                   : record ? member_of_field(checker, whole, record->fields.items[i], token)
                            : expression_part(checker, whole, type->target,
                                              i * type_size(type->target), NULL));
    return parts;
}

/* For decltype. A field has the qualifiers of the whole as well as its own. */
static const struct type *binding_type(const struct expression *part)
{
    return part->kind == EXPRESSION_MEMBER ? part->type : part->declared_type;
}

void check_bindings(struct checker *checker, struct range tokens, struct expression *value)
{
    const struct token *bracket = binding_bracket(tokens), *after = token_skip(bracket);
    if (!value) {
        value = after >= tokens.end
                    ? expression_fail(checker, bracket, "these names need a value")
                    : check_expression(checker, after->kind == TOKEN_ASSIGN
                                                    ? (struct range){after + 1, tokens.end}
                                                : token_opens(after)
                                                    ? token_contents(after)
                                                    : (struct range){after, tokens.end});
    }
    struct expression *whole =
        add_whole(checker, check_type(checker, (struct range){tokens.first, bracket}), value,
                  after < tokens.end && token_opens(after));
    struct expression_list parts = split(checker, whole, (uint32_t)bracket->partner / 2, bracket);
    if (parts.count == 0 || expression_list_has_error(parts)) {
        report_suspect_names(checker, tokens);
        return;
    }
    for (uint32_t i = 0; i < parts.count; i++) {
        const struct token *name = bracket + 1 + 2 * i;
        if (name->kind == TOKEN_IDENTIFIER)
            local_add_name(checker, (struct entity){ENTITY_ALIAS, name->name, name,
                                                    .declared_type = binding_type(parts.items[i]),
                                                    .alias = parts.items[i]});
        else
            report_error(checker, name, "expected a name");
    }
}
