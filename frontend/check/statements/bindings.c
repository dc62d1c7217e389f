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
                                    struct expression *value)
{
    struct variable *whole;
    if (value->type->kind == TYPE_ARRAY && !type_is_reference(type)) {
        whole = hidden_variable(checker, initialise_memberwise(checker, value->type, value));
        statement_add_variable(checker, whole);
    } else {
        whole = local_add_hidden(checker, type, value);
    }
    return whole ? expression_variable(checker, whole, value->token) : expression_error(checker);
}

/* A class for which std::tuple_size is defined gives its parts through `get<i>`. */
static bool is_like_tuple(struct checker *checker, const struct type *type,
                          const struct token *token, uint64_t *count)
{
    const struct type *size = type_from_std(checker, "tuple_size", type->unqualified, token);
    if (!size || !record_try_open(checker, size->record))
        return false;
    struct expression *value = member_named(checker, expression_imagined(checker, size, token),
                                            checker_name(checker, "value"), token);
    return expression_integer_constant(
        checker, value->kind == EXPRESSION_COMMA ? value->operation.right : value, count);
}

static struct expression *get_part(struct checker *checker, struct expression *whole,
                                   uint32_t index, const struct token *token)
{
    struct name *get = checker_name(checker, "get");
    struct written_arguments *written = ARENA_NEW(checker->arena, struct written_arguments);
    ARRAY_PUSH(checker->arena, written,
               (struct written_argument){
                   {.kind = ARGUMENT_VALUE}, expression_size(checker, index, token), token});
    struct overloads member = {get, lookup_member(checker, whole->type->record, get), written,
                               .object = whole};
    struct expression *value =
        member.entities.count > 0
            ? call_expression(checker, expression_overloads(checker, member, token),
                              (struct expression_list){0}, token)
            : call_by_arguments(checker, get, written, expression_pair(checker, whole, NULL),
                                token);
    return add_whole(checker,
                     type_reference(&checker->types, TYPE_RVALUE_REFERENCE, type_basic(TYPE_AUTO)),
                     value);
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
        add_whole(checker, check_type(checker, (struct range){tokens.first, bracket}), value);
    struct expression_list parts = split(checker, whole, (uint32_t)bracket->partner / 2, bracket);
    if (parts.count == 0 || expression_list_has_error(parts)) {
        report_suspect_names(checker, tokens);
        return;
    }
    for (uint32_t i = 0; i < parts.count; i++) {
        const struct token *name = bracket + 1 + 2 * i;
        if (name->kind == TOKEN_IDENTIFIER)
            local_add_name(
                checker, (struct entity){ENTITY_ALIAS, name->name, name, .alias = parts.items[i]});
        else
            report_error(checker, name, "expected a name");
    }
}
