/* Virtual functions and their tables (vtables). A class extends the vtable of its primary base, the
 * first polymorphic one, and every function that it overrides has a slot there. Each other
 * polymorphic base gets a secondary vtable, whose entries adjust `this` to the class that overrides
 * them. Vtables never leave the device, so only the position of the vtable pointer has to agree
 * with g++. */
#include "frontend/check/declarations/declarations.h"

static bool overrides(const struct checker *checker, const struct function *function,
                      const struct function *virtual)
{
    bool converts = function->name == checker->names.conversion;
    return function->name == virtual->name &&
           functions_share_parameters(function->type, virtual->type) &&
           (!converts || function->type->target == virtual->type->target);
}

/* A virtual function of some base with this name; if `function` is given, one that it overrides. */
static const struct function *find_in_bases(const struct checker *checker,
                                            const struct record *record, const struct name *name,
                                            const struct function *function)
{
    ARRAY_FOR_EACH(base, &record->bases) {
        ARRAY_FOR_EACH(virtual, &base->record->virtuals) {
            if ((*virtual)->name == name && (!function || overrides(checker, function, *virtual)))
                return *virtual;
        }
        const struct function *found = find_in_bases(checker, base->record, name, function);
        if (found)
            return found;
    }
    return NULL;
}

/* Whether `base` is at offset 0. `derived` may not be laid out yet, so this applies the layout's
 * rules. */
static bool begins_with(const struct record *derived, const struct record *base)
{
    const struct record *first = NULL;
    ARRAY_FOR_EACH(each, &derived->bases) {
        if (!first || (each->record->is_polymorphic && !first->is_polymorphic))
            first = each->record;
    }
    return derived == base ||
           (first && first->is_polymorphic == derived->is_polymorphic && begins_with(first, base));
}

static void check_covariance(struct checker *checker, const struct function *function,
                             const struct function *overridden)
{
    const struct type *result = function->type->target, *base = overridden->type->target;
    if (result == base || !result->target || !base->target || result->target->kind != TYPE_RECORD ||
        base->target->kind != TYPE_RECORD)
        return;
    struct record *derived = result->target->record;
    if (derived->state == RECORD_OPEN || derived->state == RECORD_DECLARED)
        record_complete(checker, derived, function->token);
    if (!begins_with(derived, base->target->record))
        report_unsupported(checker, function->token,
                           "a covariant result whose address must be adjusted is not supported");
}

static void check_covariance_in_bases(struct checker *checker, const struct record *record,
                                      const struct function *function)
{
    ARRAY_FOR_EACH(base, &record->bases) {
        ARRAY_FOR_EACH(virtual, &base->record->virtuals) {
            if (overrides(checker, function, *virtual))
                check_covariance(checker, function, *virtual);
        }
        check_covariance_in_bases(checker, base->record, function);
    }
}

void record_override(struct checker *checker, struct record *record, struct function *function)
{
    const struct function *overridden = find_in_bases(checker, record, function->name, function);
    if (!function->has_this ||
        (!overridden && !(function->attributes.keywords & KEYWORD_BIT(VIRTUAL))))
        return;
    check_covariance_in_bases(checker, record, function);
    if (overridden && function_is_for_device(overridden) && !function_runs_on_device(function)) {
        report_error(checker, function->token,
                     "'%s' must be __device__, like the function that it overrides",
                     describe_function_name(checker->arena, function));
        report_note(checker, overridden->token, "that is declared here");
    }

    uint32_t slot = 0;
    while (slot < record->virtuals.count &&
           !overrides(checker, function, record->virtuals.items[slot]))
        slot++;
    if (slot == record->virtuals.count)
        ARRAY_PUSH(checker->arena, &record->virtuals, function);
    record->virtuals.items[slot] = function;
    function->is_virtual = true;
    function->vtable_slot = slot;
}

void record_find_virtuals(struct checker *checker, struct record *record)
{
    ARRAY_FOR_EACH(base, &record->bases) {
        for (uint32_t i = 0; !record->is_polymorphic && i < base->record->virtuals.count; i++)
            ARRAY_PUSH(checker->arena, &record->virtuals, base->record->virtuals.items[i]);
        record->is_polymorphic |= base->record->is_polymorphic;
    }
    for (uint32_t i = 0; i < record->scope->declarations.count; i++) {
        struct declaration *declaration = record->scope->declarations.items[i];
        bool is_marked = declaration->outline.keywords & KEYWORD_BIT(VIRTUAL);
        if (declaration->outline.form != FORM_FUNCTION || declaration->outline.heads.count > 0 ||
            declaration->home != record->scope ||
            !(is_marked || find_in_bases(checker, record, declaration->outline.name.name, NULL)))
            continue;
        record->is_polymorphic = true;
        declaration_check(checker, declaration);
        ARRAY_FOR_EACH(entity, &declaration->entities) {
            if ((*entity)->kind == ENTITY_FUNCTION)
                record_override(checker, record, (*entity)->function);
        }
    }
}

bool function_is_virtual(struct checker *checker, const struct function *function,
                         const struct token *use)
{
    struct record *record = function->record;
    if (record->state == RECORD_OPEN && !checker->context.is_unevaluated &&
        function_runs_on_device(function) &&
        (record->bases.count > 0 || (function->attributes.keywords & KEYWORD_BIT(VIRTUAL))))
        record_complete(checker, record, use);
    return function->is_virtual;
}

/* The chain of classes from a base subobject out to the complete object. */
struct path {
    const struct record *record;
    uint64_t offset;
    const struct path *outer;
};

static struct vtable_entry final_overrider(const struct checker *checker, const struct path *part,
                                           struct function *virtual)
{
    struct vtable_entry entry = {virtual, 0};
    for (const struct path *step = part->outer; step; step = step->outer) {
        ARRAY_FOR_EACH(function, &step->record->virtuals) {
            if ((*function)->record == step->record && overrides(checker, *function, virtual))
                entry = (struct vtable_entry){*function, (int64_t)(step->offset - part->offset)};
        }
    }
    return entry;
}

static void add_vtables(struct checker *checker, const struct path *part, bool has_own_vtable,
                        struct vtable_list *tables)
{
    if (has_own_vtable) {
        struct vtable table = {.offset = part->offset};
        ARRAY_FOR_EACH(virtual, &part->record->virtuals)
            ARRAY_PUSH(checker->arena, &table.entries, final_overrider(checker, part, *virtual));
        ARRAY_PUSH(checker->arena, tables, table);
    }
    bool is_primary = true;
    ARRAY_FOR_EACH(base, &part->record->bases) {
        if (!base->record->is_polymorphic)
            continue;
        add_vtables(checker, &(struct path){base->record, part->offset + base->offset, part},
                    !is_primary, tables);
        is_primary = false;
    }
}

struct vtable_list record_vtables(struct checker *checker, struct record *record)
{
    struct vtable_list tables = {0};
    if (record->is_polymorphic)
        add_vtables(checker, &(struct path){record, 0, NULL}, true, &tables);
    return tables;
}

const struct function *record_pure_function(struct checker *checker, struct record *record)
{
    struct vtable_list tables = record_vtables(checker, record);
    ARRAY_FOR_EACH(table, &tables) {
        ARRAY_FOR_EACH(entry, &table->entries) {
            if (entry->function->is_pure)
                return entry->function;
        }
    }
    return NULL;
}

bool type_check_concrete(struct checker *checker, const struct type *type, const struct token *use)
{
    type = type_element(type);
    const struct function *pure =
        type->kind == TYPE_RECORD ? record_pure_function(checker, type->record) : NULL;
    if (pure)
        report_error(checker, use, "'%s' is abstract: '%s' is pure virtual",
                     checker_spell(checker, type), describe_function_name(checker->arena, pure));
    return !pure;
}
