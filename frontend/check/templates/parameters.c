/* A template's parameters, and the scopes that bind them to arguments or to placeholders. */
#include "frontend/check/templates/templates.h"

static bool declares_type(struct range tokens)
{
    const struct token *token = tokens.first + 1;
    if (tokens.first->kind != TOKEN_CLASS && tokens.first->kind != TOKEN_TYPENAME)
        return false;
    token += token->kind == TOKEN_ELLIPSIS;
    return token + (token->kind == TOKEN_IDENTIFIER) >= tokens.end;
}

static struct template_parameter read_parameter(struct checker *checker, struct range tokens)
{
    struct template_parameter parameter = {.token = tokens.first};
    const struct token *equals = skip_to(&checker->outliner, tokens, TOKEN_ASSIGN);
    if (equals < tokens.end)
        parameter.default_value = (struct range){equals + 1, tokens.end};
    tokens.end = equals;
    parameter.is_pack = skip_to(&checker->outliner, tokens, TOKEN_ELLIPSIS) < tokens.end;

    if (concept_named(checker, tokens) && range_find(tokens, TOKEN_AUTO) == tokens.end) {
        parameter.kind = ARGUMENT_TYPE;
        parameter.constraint =
            (struct range){tokens.first, skip_name(&checker->outliner, tokens).end};
        if (tokens.end > parameter.constraint.end && tokens.end[-1].kind == TOKEN_IDENTIFIER)
            parameter.name = tokens.end[-1].name;
        return parameter;
    }
    if (tokens.first->kind == TOKEN_TEMPLATE || declares_type(tokens)) {
        parameter.kind = tokens.first->kind == TOKEN_TEMPLATE ? ARGUMENT_TEMPLATE : ARGUMENT_TYPE;
        if (tokens.end[-1].kind == TOKEN_IDENTIFIER)
            parameter.name = tokens.end[-1].name;
        return parameter;
    }
    struct outline outline;
    outline_declaration(&checker->outliner, tokens, NULL, &outline);
    parameter.kind = ARGUMENT_VALUE;
    parameter.name = outline.name.name;
    parameter.declaration = tokens;
    return parameter;
}

struct template_parameter_list template_read_head(struct checker *checker, struct range head)
{
    struct template_parameter_list parameters = {0};
    while (head.first < head.end) {
        const struct token *comma = skip_to(&checker->outliner, head, TOKEN_COMMA);
        ARRAY_PUSH(checker->arena, &parameters,
                   read_parameter(checker, (struct range){head.first, comma}));
        head.first = comma + 1;
    }
    return parameters;
}

void template_invent_parameters(struct checker *checker, struct range tokens,
                                struct template_parameter_list *parameters)
{
    while (tokens.first < tokens.end) {
        struct range item = {tokens.first, skip_to(&checker->outliner, tokens, TOKEN_COMMA)};
        tokens.first = item.end + 1;
        const struct token *word = range_find(item, TOKEN_AUTO);
        if (word == item.end)
            continue;
        struct range before = {item.first + (item.first->kind == TOKEN_CONST), word};
        struct template_parameter parameter = {
            ARGUMENT_TYPE, range_find(item, TOKEN_ELLIPSIS) < item.end, .token = word};
        if (concept_named(checker, before))
            parameter.constraint = before;
        ARRAY_PUSH(checker->arena, parameters, parameter);
    }
}

const struct template_parameter_list *template_parameters(struct checker *checker,
                                                          struct declaration *declaration)
{
    if (!declaration->parameters) {
        struct context outer = checker_enter(checker, declaration->scope);
        struct template_parameter_list parameters = {0};
        if (ARRAY_LAST(&declaration->outline.heads).first !=
            declaration->outline.auto_parameters.first)
            parameters = template_read_head(checker, ARRAY_LAST(&declaration->outline.heads));
        template_invent_parameters(checker, declaration->outline.auto_parameters, &parameters);
        checker_leave(checker, outer);
        declaration->parameters = arena_copy(checker->arena, &parameters, sizeof parameters);
    }
    return declaration->parameters;
}

static struct entity *entity_for(struct checker *checker,
                                 const struct template_parameter *parameter,
                                 const struct template_argument *argument)
{
    struct entity *entity =
        entity_create(checker, (struct entity){ENTITY_CONSTANT, parameter->name, parameter->token,
                                               .constant = *argument});
    entity->is_placeholder = argument_is_dependent(argument);
    if (argument->kind == ARGUMENT_TYPE) {
        entity->kind = ENTITY_TYPE;
        entity->type = argument->type;
    } else if (argument->kind == ARGUMENT_TEMPLATE) {
        entity->kind = ENTITY_TEMPLATE;
        entity->template = argument->template;
    } else if (argument->kind == ARGUMENT_PACK) {
        entity->kind = ENTITY_PACK;
        entity->element_kind = parameter->kind;
        entity->elements = (struct entity_list){0};
        entity->is_placeholder = false;
        for (uint32_t i = 0; i < argument->pack->count; i++) {
            struct entity *element = entity_for(checker, parameter, &argument->pack->items[i]);
            element->pack = entity;
            element->is_single = !argument->pack->items[i].is_expansion;
            entity->is_placeholder |= argument->pack->items[i].is_expansion;
            ARRAY_PUSH(checker->arena, &entity->elements, element);
        }
    } else if (entity->is_placeholder) {
        /* A non-type parameter gets a type here, which tells it from a template template
         * parameter. */
        entity->constant.type =
            parameter->kind == ARGUMENT_VALUE ? type_basic(TYPE_UNDEDUCED) : NULL;
    }
    return entity;
}

struct scope *template_bind(struct checker *checker, struct scope *parent,
                            const struct template_parameter_list *parameters,
                            const struct template_argument *arguments, uint32_t count)
{
    struct scope *scope = scope_create(checker, SCOPE_TEMPLATE, parent);
    scope->in_template = true;
    for (uint32_t i = 0; i < count && i < parameters->count; i++) {
        const struct template_parameter *parameter = &parameters->items[i];
        struct entity *entity = entity_for(checker, parameter, &arguments[i]);
        scope->in_pattern |= argument_is_dependent(&arguments[i]);
        if (parameter->name)
            scope_add(checker, scope, entity, NULL);
        else if (parameter->token->kind == TOKEN_AUTO)
            ARRAY_PUSH(checker->arena, &scope_binding(checker, scope, parameter->token)->meanings,
                       (struct meaning){entity, NULL});
    }
    return scope;
}

struct scope *template_partial_scope(struct checker *checker, struct declaration *declaration,
                                     const struct template_argument *arguments, uint32_t count)
{
    struct scope *around = declaration->guided ? guide_scope(checker, declaration, arguments, count)
                                               : declaration->scope;
    struct scope *scope =
        template_bind(checker, around, template_parameters(checker, declaration), arguments, count);
    scope->declaring = declaration->outline.name.name;
    return scope;
}

struct scope *template_scope(struct checker *checker, struct declaration *declaration,
                             const struct argument_list *arguments)
{
    return template_partial_scope(checker, declaration, arguments->items, arguments->count);
}

struct scope *template_pattern_scope(struct checker *checker, struct declaration *declaration)
{
    const struct template_parameter_list *parameters = template_parameters(checker, declaration);
    struct template_argument *placeholders =
        ARENA_NEW_ARRAY(checker->arena, struct template_argument, parameters->count);
    for (uint32_t i = 0; i < parameters->count; i++) {
        struct template_argument placeholder = {ARGUMENT_PARAMETER, parameters->items[i].is_pack,
                                                .value = i};
        if (parameters->items[i].kind == ARGUMENT_TYPE) {
            placeholder.kind = ARGUMENT_TYPE;
            placeholder.value = 0;
            placeholder.type =
                type_intern(&checker->types, (struct type){.kind = TYPE_PARAMETER, .index = i});
        }
        placeholders[i] = placeholder;
        if (placeholder.is_expansion)
            placeholders[i] = (struct template_argument){
                ARGUMENT_PACK, .pack = argument_list(&checker->types, &placeholder, 1)};
    }
    return template_partial_scope(checker, declaration, placeholders, parameters->count);
}

static bool is_dependent(const struct entity *entity)
{
    if (entity->kind == ENTITY_PACK) {
        ARRAY_FOR_EACH(element, &entity->elements) {
            if (is_dependent(*element))
                return true;
        }
    }
    return entity->is_placeholder || (entity->kind == ENTITY_TYPE && entity->type->is_dependent) ||
           (entity->kind == ENTITY_VARIABLE && entity->variable->type->is_dependent);
}

bool template_mentions_placeholder(struct checker *checker, struct range tokens)
{
    const struct scope *scope = checker->context.scope;
    for (const struct token *token = tokens.first; scope->in_pattern && token < tokens.end;
         token++) {
        const struct entity *entity =
            token->kind == TOKEN_IDENTIFIER ? scope_peek(scope, token->name) : NULL;
        if (entity && is_dependent(entity))
            return true;
    }
    return false;
}

struct template_argument template_dependent_value(struct checker *checker, struct range tokens)
{
    const struct entity *entity = tokens.first + 1 == tokens.end
                                      ? scope_peek(checker->context.scope, tokens.first->name)
                                      : NULL;
    if (entity && entity->kind == ENTITY_CONSTANT && entity->constant.kind == ARGUMENT_PARAMETER)
        return (struct template_argument){ARGUMENT_PARAMETER, .value = entity->constant.value};
    return dependent_expression(checker, tokens);
}
