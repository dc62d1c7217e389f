/* An entity has the execution or memory spaces of all its declarations, and a specialisation has
 * its template's too. So none of these definitions needs to repeat a qualifier:
 *
 *     __device__ int f();                        int f() { ... }
 *     struct S { __device__ int get(); };        int S::get() { ... }
 *     template <int N> __global__ void k();      template <> void k<2>() { ... }
 *     extern __managed__ int count;              int count = 1;
 *
 * We know no types, so overloads are told apart by how their parameters are spelt. A plain function
 * that matches no other is a new one. A member or a specialisation must have been declared before,
 * so it takes what all the overloads that it could be agree on.
 */
#include "frontend/host/rewriter.h"

#include <string.h>

struct search {
    const struct rewriter *rewriter;
    const struct host_declaration *declaration;
    const struct declarator_outline *declarator;
    bool is_specialisation;
    struct candidates {
        uint32_t count;
        struct redeclarations found;
    } possible, exact;
};

static bool is_specialisation(const struct outline *outline)
{
    return (outline->heads.count > 0 && range_is_empty(ARRAY_LAST(&outline->heads))) ||
           (outline->heads.count > 0 && outline->name.arguments.first);
}

static bool encloses(const struct host_scope *outer, const struct host_scope *scope)
{
    while (scope && scope != outer)
        scope = scope->outer;
    return scope;
}

/* Whether a qualifier such as `a::B<T>::`, written in `from`, can name the scope. */
static bool qualifier_names(struct range qualifier, const struct host_scope *from,
                            const struct host_scope *scope)
{
    for (const struct token *token = qualifier.end - 1; token > qualifier.first;) {
        token--;
        const struct token *less =
            token->kind == TOKEN_GREATER ? skip_back_to_opening_angle(token) : NULL;
        token = less ? less - 1 : token;
        if (token->kind != TOKEN_IDENTIFIER)
            return false;
        while (scope->is_transparent && scope->name != token->name)
            scope = scope->outer;
        if (scope->name != token->name)
            return false;
        scope = scope->outer;
        token -= 1 + (token[-1].kind == TOKEN_TEMPLATE);
    }
    return encloses(from, scope) || encloses(scope, from);
}

static bool shares_scope(const struct search *search, const struct host_declaration *other)
{
    const struct host_scope *home = declaration_home(search->declaration);
    struct range qualifier = search->declarator->name.qualifier;
    if (other->outline.name.qualifier.first)
        return false;
    if (qualifier.first)
        return qualifier_names(qualifier, home, declaration_home(other));
    return search->is_specialisation ? scope_without_transparent(home) ==
                                           scope_without_transparent(declaration_home(other))
                                     : home == declaration_home(other);
}

static void add(struct candidates *candidates, keyword_set keywords, bool is_member)
{
    candidates->found.in_all = candidates->count++ ? candidates->found.in_all & keywords : keywords;
    candidates->found.in_any |= keywords;
    candidates->found.is_member = is_member;
}

static bool may_share_parameter_count(const struct outliner *outliner, const struct token *own,
                                      const struct token *other)
{
    struct parameter_outlines theirs = outline_parameters(outliner, token_contents(other));
    return (theirs.count > 0 && ARRAY_LAST(&theirs).is_pack) ||
           outline_parameters(outliner, token_contents(own)).count == theirs.count;
}

static void consider(struct search *search, const struct host_declaration *other,
                     const struct declarator_outline *theirs)
{
    const struct outliner *outliner = &search->rewriter->outliner;
    const struct declarator_outline *own = search->declarator;
    bool is_member = declaration_home(other)->kind == HOST_CLASS;
    bool is_variable = (own->keywords | theirs->keywords) & MEMORY_SPACES;
    if (is_variable || !own->parameters || !theirs->parameters) {
        if (is_variable || (!own->parameters && !theirs->parameters))
            add(&search->exact, theirs->keywords, is_member);
        return;
    }
    if (!may_share_parameter_count(outliner, own->parameters, theirs->parameters))
        return;

    if (is_member || search->is_specialisation) {
        if (!is_member && other->outline.heads.count == 0)
            return;
        add(&search->possible, theirs->keywords, is_member);
        if (!search->is_specialisation && strcmp(outline_spell_parameters(outliner, own),
                                                 outline_spell_parameters(outliner, theirs)) == 0)
            add(&search->exact, theirs->keywords, is_member);
    } else if (strcmp(outline_spell_signature(outliner, &search->declaration->outline, own),
                      outline_spell_signature(outliner, &other->outline, theirs)) == 0) {
        add(&search->exact, theirs->keywords, is_member);
    }
}

/* A program may declare a system's function again for the device, and the host still has it. */
static bool may_redeclare(const struct search *search, const struct host_declaration *other)
{
    const struct outline *outline = &other->outline;
    if (other == search->declaration || is_specialisation(outline) ||
        (outline->form != FORM_FUNCTION && outline->form != FORM_DATA) ||
        (outline->keywords & KEYWORD_BIT(TYPEDEF)))
        return false;
    if (search->is_specialisation || search->declarator->name.qualifier.first)
        return true;
    return (outline->keywords & ~search->declarator->keywords &
            (EXECUTION_SPACES | MEMORY_SPACES)) &&
           (!token_is_system(search->declarator->name.token) ||
            token_is_system(outline->all.first));
}

struct redeclarations find_redeclarations(const struct rewriter *rewriter,
                                          const struct host_declaration *declaration,
                                          const struct declarator_outline *declarator)
{
    struct search search = {rewriter, declaration, declarator,
                            .is_specialisation = is_specialisation(&declaration->outline)};
    struct host_declarations others = declarations_named(rewriter, declarator->name.name);
    ARRAY_FOR_EACH(other, &others) {
        if (!may_redeclare(&search, *other) || !shares_scope(&search, *other))
            continue;
        for (struct declarator_outline theirs = {0};
             outline_next_declarator(&rewriter->outliner, &(*other)->outline, &theirs);) {
            if (theirs.name.name == declarator->name.name)
                consider(&search, *other, &theirs);
        }
    }
    if (search.exact.count == 0)
        return search.possible.found;
    if (search.possible.count == 0) /* they all declare the one entity */
        search.exact.found.in_all = search.exact.found.in_any;
    return search.exact.found;
}

keyword_set merged_keywords(const struct rewriter *rewriter,
                            const struct host_declaration *declaration,
                            const struct declarator_outline *declarator)
{
    const keyword_set both = KEYWORD_BIT(HOST) | KEYWORD_BIT(DEVICE);
    keyword_set own = declarator->keywords;
    bool is_function = declarator->parameters;
    if (declaration_home(declaration)->kind != HOST_NAMESPACE || (own & both) == both ||
        (own & KEYWORD_BIT(GLOBAL)) || (is_function && !declarator->body))
        return own;

    struct redeclarations others = find_redeclarations(rewriter, declaration, declarator);
    keyword_set inherited = others.in_all & (EXECUTION_SPACES | MEMORY_SPACES);
    if ((others.in_any & ~inherited & KEYWORD_BIT(GLOBAL)) && !(own & EXECUTION_SPACES))
        diagnose_error(rewriter->diagnostics, host_token_location(declarator->name.token),
                       "cannot tell whether this specialises a kernel or a host function; mark it "
                       "__global__ or __host__");
    /* A kernel's plain definition must say __global__ itself, which the device side checks. */
    if (!is_specialisation(&declaration->outline))
        inherited &= ~KEYWORD_BIT(GLOBAL);
    /* If it may be for the host, it keeps its body. */
    return own | inherited | (others.in_any & KEYWORD_BIT(HOST));
}
