/* Choosing where to report an error in a library's template. The cause is nearly always an argument
 * from the user, so the message goes to the user's line that started the instantiation. If there is
 * none in device code, as with a kernel that Thrust launches, it goes to the user's functor or type
 * among the template's arguments.
 */
#include "frontend/check/names/names.h"

#include <string.h>

struct search {
    struct checker *checker;
    const char *message;
    struct pointer_table seen;
    const struct token *best;
    int best_score;
};

static void search_arguments(struct search *search, const struct argument_list *arguments);

static void consider(struct search *search, const struct record *record)
{
    const struct binding *calls =
        record->scope
            ? scope_find(record->scope, checker_operator_name(search->checker, TOKEN_LEFT_PAREN))
            : NULL;
    bool is_about_call = calls && strstr(search->message, "operator()");
    int score = is_about_call                                                 ? 4
                : record->name && strstr(search->message, record->name->text) ? 3
                : calls                                                       ? 2
                                                                              : 1;
    if (score <= search->best_score)
        return;
    search->best_score = score;
    search->best = is_about_call && calls->declarations.count == 1
                       ? calls->declarations.items[0]->outline.name.token
                       : record->token;
}

static void search_type(struct search *search, const struct type *type)
{
    while (type->target)
        type = type->target;
    if (type->kind != TYPE_RECORD || pointer_table_find(&search->seen, type->record))
        return;
    const struct record *record = type->record;
    *pointer_table_slot(search->checker->arena, &search->seen, record) = search;
    if (!location_is_in_library(record->token->location))
        consider(search, record);
    search_arguments(search, record->arguments);
    if (record->home->record)
        search_type(search, record->home->record->type);
}

static void search_arguments(struct search *search, const struct argument_list *arguments)
{
    for (uint32_t i = 0; arguments && i < arguments->count; i++) {
        if (arguments->items[i].kind == ARGUMENT_TYPE)
            search_type(search, arguments->items[i].type);
        else if (arguments->items[i].kind == ARGUMENT_PACK)
            search_arguments(search, arguments->items[i].pack);
    }
}

const struct token *blame_user_token(struct checker *checker, const char *message,
                                     const struct instantiation *chain)
{
    for (const struct instantiation *link = chain; link; link = link->outer) {
        if (!location_is_in_library(link->token->location))
            return link->token;
    }
    struct search search = {.checker = checker, .message = message};
    for (; chain && !search.best; chain = chain->outer) {
        const struct record *record = chain->function ? chain->function->record : chain->record;
        if (chain->function)
            search_arguments(&search, chain->function->arguments);
        if (record)
            search_type(&search, record->type);
    }
    return search.best;
}
