/* Labels, and the statements that jump (C++17 [stmt.jump]). */
#include "frontend/check/statements/body.h"

static struct label *label_named(struct checker *checker, const struct token *name)
{
    struct body *body = checker->context.body;
    void **slot = pointer_table_slot(checker->arena, &body->labels_by_name, name->name);
    if (!*slot) {
        *slot = label_create(checker, name);
        ARRAY_PUSH(checker->arena, &body->named_labels, *slot);
    }
    return *slot;
}

void check_label(struct checker *checker, const struct token *name)
{
    if (name->kind != TOKEN_IDENTIFIER) /* `try`, which the parser has reported */
        return;
    struct label *label = label_named(checker, name);
    if (label->is_placed) {
        report_error(checker, name, "the label '%s' is defined twice", name->name->text);
    } else {
        label->token = name;
        label_place(checker, label);
    }
}

void check_jump(struct checker *checker, const struct statement_syntax *syntax)
{
    struct body *body = checker->context.body;
    const struct token *keyword = syntax->token, *operand = syntax->tokens.first;
    bool is_bare = range_is_empty(syntax->tokens);
    if (keyword->kind == TOKEN_RETURN) {
        statement_add_return(checker, is_bare ? NULL : check_expression(checker, syntax->tokens),
                             keyword);
    } else if (keyword->kind == TOKEN_GOTO) {
        if (operand->kind != TOKEN_IDENTIFIER || operand + 1 != syntax->tokens.end) {
            report_error(checker, operand, "expected a label's name and ';' after 'goto'");
            return;
        }
        struct jump jump = {keyword, checker->context.scope, label_named(checker, operand)};
        ARRAY_PUSH(checker->arena, &body->gotos, jump);
        label_jump(checker, jump.label, keyword);
    } else {
        struct label *label = keyword->kind == TOKEN_BREAK ? body->on_break : body->on_continue;
        if (!is_bare)
            report_error_after(checker, keyword, "expected ';'");
        if (label)
            label_jump(checker, label, keyword);
        else
            report_error(checker, keyword, "'%s' is not inside a loop%s", token_spelling(keyword),
                         keyword->kind == TOKEN_BREAK ? " or a switch" : "");
    }
}

/* A variable of this scope that has a value or a destructor, and is declared between two tokens. */
static const struct variable *find_initialised(const struct scope *scope, const struct token *first,
                                               const struct token *end)
{
    ARRAY_FOR_EACH(binding, &scope->bindings) {
        const struct entity *entity =
            (*binding)->meanings.count > 0 ? ARRAY_LAST(&(*binding)->meanings).entity : NULL;
        const struct variable *variable =
            entity && entity->kind == ENTITY_VARIABLE ? entity->variable : NULL;
        if (variable && variable->storage == STORAGE_AUTOMATIC && variable->initialiser &&
            first < variable->token && variable->token < end &&
            (variable->initialiser->kind != EXPRESSION_NOTHING || type_destructor(variable->type)))
            return variable;
    }
    return NULL;
}

/* A jump may not bypass an initialisation (C++17 [stmt.dcl] 3). As in nvcc, a `case` gets only a
 * warning if the variable has no destructor. */
void jump_check_bypass(struct checker *checker, struct jump jump)
{
    const struct variable *variable = NULL;
    bool is_shared = false;
    for (const struct scope *scope = jump.label->scope; scope && !variable && !is_shared;
         scope = scope->parent) {
        is_shared = scope_encloses(scope, jump.scope);
        if (!is_shared || jump.token->kind == TOKEN_GOTO)
            variable = find_initialised(scope, is_shared ? jump.token : checker->tokens.all.first,
                                        jump.label->token);
    }
    if (!variable)
        return;
    bool is_harmless = jump.token->kind == TOKEN_SWITCH && !type_destructor(variable->type);
    (is_harmless ? report_warning : report_error)(
        checker, jump.token->kind == TOKEN_SWITCH ? jump.label->token : jump.token,
        "this jump passes over the initialisation of '%s'; put braces around its part of the code",
        variable->name->text);
}

void jumps_finish(struct checker *checker)
{
    const struct body *body = checker->context.body;
    ARRAY_FOR_EACH(jump, &body->gotos)
        jump_check_bypass(checker, *jump);
    ARRAY_FOR_EACH(label, &body->named_labels) {
        if (!(*label)->is_placed) {
            report_error(checker, (*label)->token, "there is no label '%s' in this function",
                         token_spelling((*label)->token));
            label_place(checker, *label);
        }
    }
}
