/* A class is processed in steps, each only when it is needed. `S *` needs just the name. `S::x`
 * opens it: its definition is found, its bases are read and its members are indexed. An object of
 * it completes it: its fields are parsed and laid out, and its special members are declared. */
#include "frontend/check/declarations/declarations.h"
#include "frontend/check/expressions/expressions.h"
#include "frontend/check/templates/templates.h"

struct record *record_create(struct checker *checker, struct name *name, const struct token *token,
                             struct scope *home)
{
    struct record *record = ARENA_NEW(checker->arena, struct record);
    *record = (struct record){.name = name,
                              .token = token,
                              .home = home,
                              .number = checker->local_count++,
                              .instantiation = checker->context.instantiation};
    record->type =
        type_intern(&checker->types, (struct type){.kind = TYPE_RECORD, .record = record});
    return record;
}

static void read_base(struct checker *checker, struct record *record, struct range tokens)
{
    enum access access = access_after(record->tag->key);
    for (; tokens.first < tokens.end && !name_starts_here(tokens.first); tokens.first++) {
        if (tokens.first->kind == TOKEN_VIRTUAL)
            record->virtual_base = tokens.first;
        else
            access = access_after(tokens.first);
    }
    record->is_aggregate &= access == ACCESS_PUBLIC;

    const struct type *type = name_resolve_type(checker, tokens, NULL);
    if (type->kind != TYPE_RECORD) {
        if (!type_is_error(type))
            report_error(checker, tokens.first, "'%s' is not a class",
                         checker_spell(checker, type));
    } else if (record_base_distance(checker, type->record, record, NULL) >= 0) {
        report_error(checker, tokens.first, "a class cannot be its own base");
    } else if (record_open(checker, type->record, tokens.first)) {
        ARRAY_PUSH(checker->arena, &record->bases,
                   (struct base){type->record, tokens.first, access,
                                 scope_binds_any(checker->context.scope, tokens), 0});
    }
}

void record_open_empty(struct checker *checker, struct record *record, struct scope *around)
{
    record->scope = scope_create(checker, SCOPE_CLASS, around);
    record->scope->record = record;
    record->state = RECORD_OPEN;
}

static void open_definition(struct checker *checker, struct record *record)
{
    const struct tag_syntax *tag = record->tag;
    record->is_union = tag->key->kind == TOKEN_UNION;
    record->is_final = tag->is_final;
    record->is_aggregate = true;
    record_open_empty(checker, record, record->tag_scope);

    struct list_items bases = list_split(checker, tag->bases);
    ARRAY_FOR_EACH(base, &bases) {
        checker->context.scope = base->part.scope;
        read_base(checker, record, base->part.tokens);
    }
    checker->context.scope = record->scope;
    if (tag->name.name) {
        struct entity own_name = {ENTITY_TYPE, record->name, record->token, .is_tag = true,
                                  .type = record->type};
        scope_add(checker, record->scope, entity_create(checker, own_name), NULL);
    }
    index_class(checker, record);
}

/* Runs one step in an error trap. The error is saved, since each later use of the class must fail
 * too. */
static void run_step(struct checker *checker, struct record *record, struct scope *scope,
                     void (*step)(struct checker *checker, struct record *record))
{
    struct context outer = checker_enter(checker, scope);
    checker->context.instantiation = record->instantiation;
    struct error_trap trap;
    error_trap_begin(checker, &trap);
    if (!checker_is_too_deep(checker, record->token))
        step(checker, record);
    record->failure = error_trap_end_instantiation(checker, &trap);
    checker_leave(checker, outer);
}

bool record_try_open(struct checker *checker, struct record *record)
{
    if (record->state == RECORD_DECLARED && !record->failure) {
        if (record->template)
            run_step(checker, record, record->home, template_choose_class);
        else if (!record->tag && record->name)
            index_check_all(checker, record->home, record->name);
        if (record->tag && record->state == RECORD_DECLARED && !record->failure)
            run_step(checker, record, record->tag_scope, open_definition);
    }
    return record->state != RECORD_DECLARED && (!record->failure || record->has_opened);
}

static bool report_unusable(struct checker *checker, const struct record *record,
                            const struct token *use)
{
    if (checker->has_given_up)
        return !checker_is_too_deep(checker, use);
    const char *name = checker_spell(checker, record->type);
    if (!record->failure) {
        report_error(checker, use, "'%s' is not a complete type here", name);
        return false;
    }
    report_failure(checker, record->failure);
    report_needed_here(checker, use, name);
    return false;
}

bool record_open(struct checker *checker, struct record *record, const struct token *use)
{
    return record_try_open(checker, record) || report_unusable(checker, record, use);
}

struct field *field_declare(struct checker *checker, const struct declared *declared,
                            struct record *record)
{
    struct field *field = ARENA_NEW(checker->arena, struct field);
    *field = (struct field){.name = declared->name ? declared->name->name : NULL,
                            .token = declared->token,
                            .type = declared->type,
                            .record = record,
                            .attributes = declared->attributes};
    const struct declarator *declarator = declared->declarator;
    if (declarator && declarator->initialiser.form != INITIALISER_NONE)
        field->written = &declarator->initialiser;

    uint64_t width;
    if (declarator && declarator->after_colon.first &&
        check_integer_constant(checker, declarator->after_colon, &width)) {
        if (!type_is_integer(type_underlying(field->type)) || width > 8 * type_size(field->type)) {
            report_error(checker, field->token, "a bit-field must be an integer, and fit its type");
        } else if (width == 0 && field->name) { /* C++17 [class.bit] 2 */
            report_error(checker, field->token, "a bit-field with a name cannot have width 0");
        } else {
            field->is_bit_field = true;
            field->bit_width = (uint32_t)width;
        }
    }
    return field;
}

static void read_fields(struct checker *checker, struct record *record)
{
    for (uint32_t i = 0; i < record->scope->declarations.count; i++) {
        struct declaration *declaration = record->scope->declarations.items[i];
        bool may_hold_fields =
            declaration->outline.form == FORM_DATA || declaration->outline.is_anonymous;
        if (!may_hold_fields || declaration->outline.heads.count > 0 ||
            (declaration->outline.keywords & (KEYWORD_BIT(STATIC) | KEYWORD_BIT(TYPEDEF))))
            continue;
        declaration_check(checker, declaration);
        if (declaration->progress != PROGRESS_DONE)
            report_unusable(checker, record, declaration->outline.all.first);
        if (declaration->failure)
            report_failure(checker, declaration->failure);

        ARRAY_FOR_EACH(entity, &declaration->entities) {
            if ((*entity)->kind != ENTITY_FIELD)
                continue;
            struct field *field = (*entity)->field;
            if (type_complete(checker,
                              type_is_unsized(field->type) ? field->type->target : field->type,
                              field->token))
                ARRAY_PUSH(checker->arena, &record->fields, field);
            record->is_aggregate &= declaration->access == ACCESS_PUBLIC;
        }
    }
}

static void complete(struct checker *checker, struct record *record)
{
    if (record->virtual_base) {
        report_unsupported(checker, record->virtual_base,
                           "virtual base classes are not supported in device code");
        return;
    }
    record->state = RECORD_LAYING_OUT;
    ARRAY_FOR_EACH(base, &record->bases)
        record_complete(checker, base->record, record->token);
    if (record->tag)
        attributes_read(checker, (struct range){record->tag->key, record->tag->end},
                        &record->attributes);
    read_fields(checker, record);
    if (checker->error_trap->failure)
        return;

    record_find_virtuals(checker, record);
    record_lay_out(checker, record);
    record->state = RECORD_COMPLETE;
    record_declare_special_members(checker, record);

    /* We must check these: g++ never sees a specialisation that only device code uses. */
    for (uint32_t i = 0; i < record->scope->declarations.count; i++) {
        struct declaration *declaration = record->scope->declarations.items[i];
        if (declaration->outline.form == FORM_STATIC_ASSERT)
            check_static_assert(checker, declaration->outline.tokens);
    }
}

bool record_complete(struct checker *checker, struct record *record, const struct token *use)
{
    if (record_try_open(checker, record) && record->state == RECORD_OPEN && !record->failure) {
        record->has_opened = true;
        run_step(checker, record, record->scope, complete);
    }
    return (record->state == RECORD_COMPLETE && !record->failure) ||
           report_unusable(checker, record, use);
}

bool type_complete(struct checker *checker, const struct type *type, const struct token *use)
{
    if (type->kind == TYPE_ARRAY && type->length != UNKNOWN_LENGTH)
        return type_complete(checker, type->target, use);
    if (type->kind == TYPE_RECORD)
        return record_complete(checker, type->record, use);
    if (type_is_scalar(type) || type_is_reference(type))
        return true;
    if (!type_is_error(type))
        report_error(checker, use, "'%s' has no size", checker_spell(checker, type));
    return false;
}

const struct type *type_complex(struct checker *checker, enum type_kind part,
                                const struct token *token)
{
    struct record *record = checker->complex_types[part];
    if (record)
        return record->type;
    record = checker->complex_types[part] = record_create(
        checker, checker_name(checker, "_Complex %s", checker_spell(checker, type_basic(part))),
        token, checker->global);
    record->complex_element = type_basic(part);
    record->is_aggregate = true;
    record_open_empty(checker, record, checker->global);
    for (int i = 0; i < 2; i++)
        ARRAY_PUSH(checker->arena, &record->fields,
                   field_declare(
                       checker,
                       &(struct declared){record->complex_element,
                                          &(struct name_syntax){
                                              .name = checker_name(checker, i ? "imag" : "real")},
                                          .token = token},
                       record));
    record_complete(checker, record, token);
    return record->type;
}

int record_base_distance(struct checker *checker, struct record *derived, const struct record *base,
                         uint64_t *offset)
{
    if (derived == base)
        return 0;
    record_try_open(checker, derived);
    for (uint32_t i = 0; i < derived->bases.count; i++) {
        int distance = record_base_distance(checker, derived->bases.items[i].record, base, offset);
        if (distance >= 0) {
            if (offset)
                *offset += derived->bases.items[i].offset;
            return distance + 1;
        }
    }
    return -1;
}
