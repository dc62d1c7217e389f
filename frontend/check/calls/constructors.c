/* Choosing a constructor (C++17 [over.match.ctor], [over.match.list]), and calling it. */
#include "frontend/check/calls/calls.h"
#include "frontend/check/declarations/declarations.h"

void resolution_add_constructors(struct resolution *resolution, struct record *record)
{
    struct checker *checker = resolution->checker;
    resolution_add(resolution, lookup_member(checker, record, checker->names.constructor));
}

static bool takes_list(const struct function *constructor)
{
    return constructor && type_parameter_count(constructor->type) > 0 &&
           type_initializer_list_element(type_referred(type_parameter(constructor->type, 0)));
}

bool resolution_add_initializer_list_constructors(struct resolution *resolution,
                                                  struct entity_list entities,
                                                  struct expression *braces)
{
    /* Without user-defined conversions, trying the copy constructor cannot recurse to here. */
    struct resolution whole = *resolution;
    whole.operands = expression_pair(resolution->checker, braces, NULL);
    whole.forbids_user_conversions = true;
    resolution_add(&whole, entities);
    uint32_t count = 0;
    ARRAY_FOR_EACH(candidate, &whole.candidates) {
        if (candidate->viability == VIABLE && takes_list(candidate->function))
            whole.candidates.items[count++] = *candidate;
    }
    whole.candidates.count = count;
    if (count > 0)
        *resolution = whole;
    return count > 0;
}

void resolution_add_list_constructors(struct resolution *resolution, struct record *record,
                                      struct expression *braces)
{
    struct checker *checker = resolution->checker;
    if ((braces->list.count > 0 || !record->special[SPECIAL_DEFAULT_CONSTRUCTOR]) &&
        resolution_add_initializer_list_constructors(
            resolution, lookup_member(checker, record, checker->names.constructor), braces))
        return;
    resolution->operands = braces->list;
    resolution_add_constructors(resolution, record);

    /* C++17 [over.best.ics] 4: `X{{1}}` does not make an X and then copy it. */
    ARRAY_FOR_EACH(candidate, &resolution->candidates) {
        enum special_member special =
            candidate->function ? candidate->function->special : SPECIAL_NONE;
        if (candidate->viability == VIABLE && braces->list.count == 1 &&
            braces->list.items[0]->kind == EXPRESSION_BRACES &&
            (special == SPECIAL_COPY_CONSTRUCTOR || special == SPECIAL_MOVE_CONSTRUCTOR))
            candidate->viability = NONVIABLE_OPERAND;
    }
}

static struct expression *construct_trivially(struct checker *checker,
                                              const struct function *constructor,
                                              struct expression_list arguments,
                                              const struct token *token)
{
    const struct type *type = constructor->record->type;
    struct expression *nothing = expression_new(checker, EXPRESSION_NOTHING, type, token);
    if (arguments.count == 0)
        return nothing;
    struct expression *source = expression_dereference(
        checker, initialise_copy(checker, type_parameter(constructor->type, 0), arguments.items[0]),
        token);

    /* An empty base may overlap another object, so its byte must not be copied. */
    return constructor->record->is_empty
               ? expression_comma(checker, expression_discarded(checker, source), nothing)
               : expression_load(checker, source);
}

struct expression *resolution_construct(struct resolution *resolution, struct record *record)
{
    struct checker *checker = resolution->checker;
    const struct candidate *best = resolution_best(resolution);
    if (!best)
        return resolution_report(resolution, arena_format(checker->arena, "%s constructor",
                                                          checker_spell(checker, record->type)));
    struct function *constructor = best->function;
    if (!constructor->is_deleted &&
        !access_check(checker, constructor->record, member_of_function(constructor),
                      resolution->token))
        return expression_error(checker);
    if (constructor->record != record && !constructor->is_deleted)
        constructor = record_forwarding_member(checker, record, constructor, constructor->type);
    if (constructor->is_trivial && !constructor->is_deleted)
        return construct_trivially(checker, constructor, resolution->operands, resolution->token);
    return call_function(checker, constructor, NULL, resolution->operands, false,
                         resolution->token);
}
