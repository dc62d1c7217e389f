/* Overloaded operators (C++17 [over.match.oper]). In C++20, a comparison's candidates also include
 * those that it can be rewritten to:
 *
 *     a != b    =>    !(a == b)          or    !(b == a)
 *     a < b     =>    (a <=> b) < 0      or    0 < (b <=> a)
 */
#include "frontend/check/calls/calls.h"
#include "frontend/check/declarations/declarations.h"

static bool has_operand(struct expression_list operands, enum type_kind kind)
{
    return operands.items[0]->type->kind == kind || ARRAY_LAST(&operands)->type->kind == kind;
}

/* With no object among the operands, an overload counts only if it takes the enumeration itself. */
static bool takes_enumeration(const struct resolution *resolution,
                              const struct candidate *candidate)
{
    for (uint32_t i = 0; i < resolution->operands.count; i++) {
        if (resolution->operands.items[i]->type->kind == TYPE_ENUM &&
            candidate->conversions[i].form == CONVERSION_STANDARD)
            return true;
    }
    return false;
}

static struct resolution resolution_begin(struct checker *checker, struct expression_list operands,
                                          const struct token *token)
{
    return (struct resolution){checker, token, operands, .has_object = true, .is_operator = true};
}

/* False after an error. */
static bool add_operators(struct resolution *resolution, enum token_kind operation)
{
    struct checker *checker = resolution->checker;
    struct lookup lookup = {checker_operator_name(checker, operation),
                            .position = resolution->token};
    const struct type *first = resolution->operands.items[0]->type;
    if (first->kind == TYPE_RECORD &&
        (record_try_open(checker, first->record) || first->record->failure)) {
        bool may_be_implicit =
            operation == TOKEN_ASSIGN || (operation == TOKEN_EQUAL && !first->record->failure &&
                                          record_defaults_ordering(checker, first->record));
        if ((may_be_implicit || !record_try_open(checker, first->record)) &&
            !type_complete(checker, first, resolution->token))
            return false;
        resolution_add(resolution, lookup_member(checker, first->record, lookup.name));
    }
    if (operation != TOKEN_ASSIGN && operation != TOKEN_LEFT_BRACKET && operation != TOKEN_ARROW) {
        lookup.ignores_members = true;
        lookup_unqualified(checker, checker->context.scope, &lookup);
        lookup_argument_dependent(checker, resolution->operands, &lookup);
        resolution_add(resolution, lookup.found);
    }
    ARRAY_FOR_EACH(candidate, &resolution->candidates) {
        if (candidate->viability == VIABLE && !has_operand(resolution->operands, TYPE_RECORD) &&
            !takes_enumeration(resolution, candidate))
            candidate->viability = NONVIABLE_OPERAND;
    }
    return true;
}

static struct expression_list operands_for(const struct resolution *resolution,
                                           enum rewriting rewriting)
{
    struct expression *const *items = resolution->operands.items;
    return rewriting == REVERSED ? expression_pair(resolution->checker, items[1], items[0])
                                 : resolution->operands;
}

/* Their conversions are put in the order of the operands as they are written. */
static void add_rewritten(struct resolution *resolution, enum token_kind operation)
{
    if (resolution->checker->options.standard < STANDARD_CXX20 ||
        (operation != TOKEN_SPACESHIP && !operator_is_comparison(operation)))
        return;
    enum token_kind basis = operator_is_equality(operation) ? TOKEN_EQUAL : TOKEN_SPACESHIP;
    for (enum rewriting rewriting = basis == operation ? REVERSED : REWRITTEN;
         rewriting <= REVERSED; rewriting++) {
        struct resolution other = resolution_begin(
            resolution->checker, operands_for(resolution, rewriting), resolution->token);
        add_operators(&other, basis);
        ARRAY_FOR_EACH(candidate, &other.candidates) {
            if (candidate->viability != VIABLE)
                continue;
            if (rewriting == REVERSED) {
                struct conversion first = candidate->conversions[0];
                candidate->conversions[0] = candidate->conversions[1];
                candidate->conversions[1] = first;
            }
            candidate->rewriting = rewriting;
            ARRAY_PUSH(resolution->checker->arena, &resolution->candidates, *candidate);
        }
    }
}

static struct expression *call_best(struct resolution resolution, const struct candidate *best,
                                    enum token_kind operation)
{
    struct checker *checker = resolution.checker;
    resolution.operands = operands_for(&resolution, best->rewriting);
    struct expression *result = call_candidate(&resolution, best, true);
    struct expression *call = result->kind == EXPRESSION_DEREFERENCE ? result->operand : result;
    if (call->kind == EXPRESSION_CALL)
        call->call.is_right_to_left =
            operator_is_assignment(operation) || best->rewriting == REVERSED;
    if (best->rewriting == AS_WRITTEN || operation == TOKEN_EQUAL)
        return result;
    if (operation == TOKEN_NOT_EQUAL)
        return operator_prefix(checker, TOKEN_NOT, result, resolution.token);
    struct expression *zero = expression_null(checker, type_basic(TYPE_INT), resolution.token);
    zero->is_null_pointer_constant = true;
    bool is_reversed = best->rewriting == REVERSED;
    return operator_binary(checker, operation, is_reversed ? zero : result,
                           is_reversed ? result : zero, resolution.token);
}

/* These operators need no built-in candidates: they apply to an object of any class, or convert it
 * to bool. */
static bool takes_any_object(enum token_kind operation, uint32_t operand_count)
{
    return operation == TOKEN_COMMA || operation == TOKEN_NOT || operation == TOKEN_AND ||
           operation == TOKEN_OR || operation == TOKEN_ARROW_STAR ||
           (operation == TOKEN_AMPERSAND && operand_count == 1);
}

static bool has_built_in_candidates(enum token_kind operation, uint32_t operand_count)
{
    return operation != TOKEN_COMMA && operation != TOKEN_ASSIGN && operation != TOKEN_ARROW &&
           operation != TOKEN_ARROW_STAR && (operation != TOKEN_AMPERSAND || operand_count == 2);
}

struct expression *call_operator(struct checker *checker, enum token_kind operation,
                                 struct expression_list operands, const struct token *token)
{
    if (expression_list_has_error(operands))
        return expression_error(checker);
    bool has_object = operation == TOKEN_ASSIGN ? operands.items[0]->type->kind == TYPE_RECORD
                                                : has_operand(operands, TYPE_RECORD);
    if (!has_object && (operation == TOKEN_ASSIGN || !has_operand(operands, TYPE_ENUM)))
        return NULL;
    struct resolution resolution = resolution_begin(checker, operands, token);
    if (!add_operators(&resolution, operation))
        return expression_error(checker);
    add_rewritten(&resolution, operation);
    if (!resolution_best(&resolution) && !resolution.is_ambiguous &&
        (!has_object || takes_any_object(operation, operands.count)))
        return NULL;

    if (has_built_in_candidates(operation, operands.count))
        resolution_add_built_in(&resolution, operation);
    const struct candidate *best = resolution_best(&resolution);
    if (!best)
        return resolution_report(&resolution, checker_operator_name(checker, operation)->text);
    if (!best->function->is_built_in)
        return call_best(resolution, best, operation);
    resolution_convert_operands(&resolution, best);
    return expression_list_has_error(operands) ? expression_error(checker) : NULL;
}

struct expression *call_rewritten_operator(struct checker *checker, enum token_kind operation,
                                           struct expression_list operands,
                                           const struct token *token)
{
    struct resolution resolution = resolution_begin(checker, operands, token);
    add_rewritten(&resolution, operation);
    const struct candidate *best = resolution_best(&resolution);
    return best ? call_best(resolution, best, operation) : NULL;
}
