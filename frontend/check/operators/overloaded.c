/* Overloaded operators (C++17 [over.match.oper]). */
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

/* The built-in operators are candidates too. One is better if the overload needs a user's
 * conversion for every object, as it does, and for a scalar as well. */
static bool loses_to_built_in(const struct resolution *resolution,
                              const struct candidate *candidate)
{
    bool converts_scalar = false;
    for (uint32_t i = 0; i < resolution->operands.count; i++) {
        struct expression *operand = resolution->operands.items[i];
        bool is_converted = candidate->conversions[i].form == CONVERSION_USER;
        if (operand->type->kind != TYPE_RECORD)
            converts_scalar |= is_converted && operand->kind != EXPRESSION_BRACES;
        else if (!is_converted || !convert_to_scalar(resolution->checker, operand, NULL))
            return false;
    }
    return converts_scalar;
}

struct expression *call_written_operator(struct checker *checker, enum token_kind operation,
                                         struct expression_list operands, bool must_be_found,
                                         const struct token *token)
{
    if (expression_list_has_error(operands))
        return expression_error(checker);
    bool has_object = has_operand(operands, TYPE_RECORD);
    if (!has_object && !has_operand(operands, TYPE_ENUM) && !must_be_found)
        return NULL;

    struct lookup lookup = {checker_operator_name(checker, operation), .position = token};
    struct resolution resolution = {checker, token, operands, .has_object = true,
                                    .is_operator = true};
    const struct type *first = operands.items[0]->type;
    if (first->kind == TYPE_RECORD &&
        (record_try_open(checker, first->record) || first->record->failure)) {
        bool may_be_implicit =
            operation == TOKEN_ASSIGN || (operation == TOKEN_EQUAL && !first->record->failure &&
                                          record_defaults_ordering(checker, first->record));
        if ((may_be_implicit || first->record->failure) && !type_complete(checker, first, token))
            return expression_error(checker);
        resolution_add(&resolution, lookup_member(checker, first->record, lookup.name));
    }
    if (operation != TOKEN_ASSIGN && operation != TOKEN_LEFT_BRACKET && operation != TOKEN_ARROW) {
        lookup.ignores_members = true;
        lookup_unqualified(checker, checker->context.scope, &lookup);
        lookup_by_arguments(checker, operands, &lookup);
        resolution_add(&resolution, lookup.found);
    }
    ARRAY_FOR_EACH(candidate, &resolution.candidates) {
        if (candidate->fitness == VIABLE && !has_object &&
            !takes_enumeration(&resolution, candidate))
            candidate->fitness = UNFIT_OPERAND;
    }

    const struct candidate *best = resolution_best(&resolution);
    if (best && (must_be_found || !loses_to_built_in(&resolution, best))) {
        struct expression *result = call_candidate(&resolution, best, true);
        struct expression *call = result->kind == EXPRESSION_DEREFERENCE ? result->operand : result;
        if (call->kind == EXPRESSION_CALL)
            call->call.is_right_to_left = operation >= TOKEN_ASSIGN;
        return result;
    }
    if (!must_be_found && !resolution.is_ambiguous)
        return NULL;
    bool built_in_wins = !must_be_found;
    ARRAY_FOR_EACH(candidate, &resolution.candidates)
        built_in_wins &= candidate->fitness != VIABLE || loses_to_built_in(&resolution, candidate);
    return built_in_wins ? NULL : resolution_report(&resolution, lookup.name->text);
}

struct expression *call_operator(struct checker *checker, enum token_kind operation,
                                 struct expression_list operands, bool must_be_found,
                                 const struct token *token)
{
    struct expression *call =
        call_written_operator(checker, operation, operands, must_be_found, token);
    return call || checker->options.standard < STANDARD_CXX20 || !has_operand(operands, TYPE_RECORD)
               ? call
               : compare_by_rewriting(checker, operation, operands, token);
}
