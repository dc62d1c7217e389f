/* Constant expressions, and constant initialisation. A GPU runs no code before a kernel, so every
 * variable outside a function has to be evaluated here, down to bytes and addresses. */
#include "frontend/check/declarations/declarations.h"
#include "frontend/lower/constants/constants.h"

#include <string.h>

static struct emitter begin(struct lowering *lowering, enum ir_type result)
{
    return emitter_begin(
        lowering,
        symbols_add_function(lowering, NULL, &(struct ir_signature){.result.type = result}));
}

static bool finish(struct emitter *emitter, struct ir_value *result, struct evaluation *evaluation)
{
    temporaries_destroy(emitter, 0);
    ir_build_return(&emitter->builder, result);
    emitter_finish(emitter);
    return interpret(emitter->lowering, emitter->builder.function, evaluation);
}

static bool evaluate(struct lowering *lowering, struct expression *expression,
                     struct evaluation *evaluation)
{
    enum ir_type type = lower_type(expression->type);
    if (type_is_int128(expression->type)) {
        evaluation->why_not_constant.reason = "it has 128 bits; convert it to a narrower type";
        return false;
    }
    if (expression->kind == EXPRESSION_INTEGER) {
        evaluation->bits = expression->integer & ir_type_mask(type);
        return true;
    }
    struct emitter emitter = begin(lowering, type);
    emitter_locate(&emitter, expression->token);
    return finish(&emitter, lower_value(&emitter, expression), evaluation);
}

void report_not_constant(struct checker *checker, const struct token *token, const char *subject,
                         struct not_constant why_not_constant)
{
    if (!why_not_constant.reason)
        return;
    report_error(checker, token, "%s must be a constant, but %s", subject, why_not_constant.reason);
    struct location where = why_not_constant.location;
    if (where.file && (where.file != token->location.file || where.line != token->location.line))
        report_note(checker, &(struct token){.location = where}, "that happens here");
}

bool lower_constant(struct checker *checker, struct expression *expression,
                    struct constant *constant)
{
    struct evaluation evaluation = {0};
    *constant = (struct constant){0};
    if (expression_is_error(expression))
        return false;
    if (!evaluate(checker->lowering, expression, &evaluation)) {
        report_not_constant(checker, expression->token, "this", evaluation.why_not_constant);
        return false;
    }

    enum ir_type type = lower_type(expression->type);
    if (ir_type_is_float(type))
        constant->bits = ir_float_bits(
            IR_F64, ir_float_value(&(struct ir_value){.type = type, .bits = evaluation.bits}));
    else
        constant->bits = type_wrap(expression->type, evaluation.bits);
    if (!evaluation.symbol)
        return true;

    const struct item *item = item_of(checker->lowering, evaluation.symbol);
    if (item->function)
        constant->entity = entity_of_function(checker, item->function);
    else if (item->variable && item->variable->storage != STORAGE_AUTOMATIC)
        constant->entity = entity_of_variable(checker, item->variable);
    constant->is_address = true;
    if (type == IR_PTR && (constant->entity || !item->variable))
        return true;
    report_error(checker, expression->token,
                 "this must be a constant, but it depends on an address");
    return false;
}

struct ir_value *lower_if_constant(struct emitter *emitter, struct expression *expression)
{
    struct evaluation evaluation = {0};
    if (!evaluate(emitter->lowering, expression, &evaluation) || evaluation.symbol)
        return NULL;
    return emit_constant(emitter, lower_type(expression->type), evaluation.bits);
}

bool lower_is_foldable(struct emitter *emitter, struct expression *expression)
{
    struct emitter trial = begin(emitter->lowering, IR_VOID);
    emitter_locate(&trial, expression->token);
    lower_effects(&trial, expression);
    return finish(&trial, NULL, &(struct evaluation){0});
}

struct ir_value *lower_constant_variable(struct emitter *emitter, struct variable *variable)
{
    if (!variable_may_be_constant(variable) || !type_is_scalar(variable->type) ||
        type_is_int128(variable->type) || variable->storage == STORAGE_SHARED)
        return NULL;
    struct ir_global *global = symbols_variable(emitter->lowering, variable);
    if (!variable_evaluate(emitter->lowering, item_of(emitter->lowering, &global->symbol)) ||
        global->relocations.count > 0)
        return NULL;
    uint64_t bits = 0;
    enum ir_type type = lower_type(variable->type);
    if (global->bytes)
        memcpy(&bits, global->bytes, ir_type_size(type));
    return emit_constant(emitter, type, bits);
}

static bool run_initialiser(struct lowering *lowering, struct expression *initialiser,
                            struct evaluation *evaluation)
{
    struct emitter emitter = begin(lowering, IR_VOID);
    struct ir_global *global = evaluation->target;
    emitter_locate(&emitter, initialiser->token);
    struct place place = {ir_address(emitter.builder.function, &global->symbol),
                          .alignment = global->alignment};
    if (type_holds_member_offset(initialiser->type))
        emit_clear(&emitter, place, initialiser->type);
    lower_initialiser(&emitter, initialiser, place);
    return finish(&emitter, NULL, evaluation);
}

/* Arrays of many megabytes are common, and nearly all are zero: they need no bytes at all. */
static bool leaves_zeros(struct lowering *lowering, struct expression *initialiser,
                         bool may_call_any)
{
    if (initialiser->kind == EXPRESSION_AGGREGATE && !initialiser->aggregate.this) {
        ARRAY_FOR_EACH(element, &initialiser->aggregate.elements) {
            if (!leaves_zeros(lowering, element->value, may_call_any))
                return false;
        }
        return true;
    }
    if (initialiser->kind == EXPRESSION_REPEAT)
        return !initialiser->repeat.index &&
               leaves_zeros(lowering, initialiser->repeat.element, may_call_any);
    if (initialiser->kind == EXPRESSION_NOTHING || initialiser->kind == EXPRESSION_ZERO)
        return true;

    const struct type *type = initialiser->type;
    struct evaluation trial = {
        symbols_add_table(lowering, NULL, NULL, type_size(type), type_alignment(type)),
        .may_call_any = may_call_any};
    return run_initialiser(lowering, initialiser, &trial) && !trial.target->bytes &&
           trial.target->relocations.count == 0;
}

/* A fast path for large generated tables: writes the bytes of literals directly, with no IR. False
 * if the value holds anything else. */
static bool write_literals(const struct expression *value, uint8_t *bytes)
{
    if (value->kind == EXPRESSION_AGGREGATE) {
        ARRAY_FOR_EACH(element, &value->aggregate.elements) {
            if ((element->field && element->field->is_bit_field) ||
                !write_literals(element->value, bytes + element->offset))
                return false;
        }
        return true;
    }
    if (value->kind == EXPRESSION_ZERO && !type_holds_member_offset(value->type)) {
        memset(bytes, 0,
               value->type->kind == TYPE_RECORD && value->type->record->is_empty
                   ? 0
                   : type_size(value->type));
        return true;
    }
    if ((value->kind != EXPRESSION_INTEGER && value->kind != EXPRESSION_FLOATING) ||
        type_size(value->type) > sizeof(uint64_t))
        return false;
    uint64_t bits = value->kind == EXPRESSION_INTEGER
                        ? value->integer
                        : ir_float_bits(lower_type(value->type), value->floating);
    memcpy(bytes, &bits, type_size(value->type));
    return true;
}

static bool has_mutable_part(const struct type *type)
{
    type = type_element(type);
    if (type->kind != TYPE_RECORD)
        return false;
    bool has = false;
    ARRAY_FOR_EACH(base, &type->record->bases)
        has |= has_mutable_part(base->record->type);
    ARRAY_FOR_EACH(field, &type->record->fields)
        has |= (*field)->attributes.keywords & KEYWORD_BIT(MUTABLE) ||
               has_mutable_part((*field)->type);
    return has;
}

static bool lives_on_device(const struct variable *variable)
{
    return variable->storage != STORAGE_HOST && variable->storage != STORAGE_AUTOMATIC;
}

/* A flexible array member's values lie past the end of its class. */
static uint64_t initialised_extent(const struct expression *initialiser)
{
    if (!initialiser || initialiser->kind != EXPRESSION_AGGREGATE ||
        initialiser->aggregate.elements.count == 0)
        return 0;
    const struct element *last = &ARRAY_LAST(&initialiser->aggregate.elements);
    return last->value->type->kind == TYPE_ARRAY ? last->offset + type_size(last->value->type) : 0;
}

static void describe_global(struct lowering *lowering, const struct variable *variable)
{
    struct ir_global *global = variable->global;
    bool is_constant = variable_may_be_constant(variable) && !has_mutable_part(variable->type);
    global->size = type_size(type_stored(&lowering->checker->types, variable->type));
    if (global->size < initialised_extent(variable->initialiser))
        global->size = initialised_extent(variable->initialiser);
    if (global->alignment < variable_alignment(lowering, variable))
        global->alignment = variable_alignment(lowering, variable);
    global->is_managed = variable->attributes.keywords & KEYWORD_BIT(MANAGED);
    global->symbol.is_kept = lives_on_device(variable) && variable->storage != STORAGE_SHARED &&
                             variable->home->kind != SCOPE_BLOCK &&
                             !(is_constant && token_is_system(variable->token));
    /* As in nvcc, a constant that the host can name is still folded, if it has a value to fold. */
    global->is_read_only = is_constant && variable->is_defined &&
                           (variable->initialiser || !global->symbol.is_kept) &&
                           variable->storage != STORAGE_SHARED;
}

/* The address of a local or __shared__ variable is not a constant: it differs for each thread, or
 * each thread block. */
static bool check_addresses(struct lowering *lowering, struct item *item)
{
    ARRAY_FOR_EACH(relocation, &item->variable->global->relocations) {
        const struct variable *target = item_of(lowering, relocation->target)->variable;
        if (target && (target->storage == STORAGE_AUTOMATIC || target->storage == STORAGE_SHARED)) {
            item->why_not_constant.reason =
                "it holds the address of a local or __shared__ variable";
            item->holds_non_static_address = true;
            return false;
        }
    }
    return true;
}

static bool find_value(struct lowering *lowering, struct item *item)
{
    enum { LARGE = 1 << 12, LONG_TABLE = 16 };
    struct variable *variable = item->variable;
    struct expression *initialiser = variable->initialiser;
    struct evaluation evaluation = {variable->global, .may_call_any = lives_on_device(variable)};
    bool is_blank = initialiser->kind == EXPRESSION_NOTHING || initialiser->kind == EXPRESSION_ZERO;
    if ((variable->storage == STORAGE_SHARED || !type_holds_member_offset(variable->type)) &&
        (is_blank || (variable->global->size >= LARGE &&
                      leaves_zeros(lowering, initialiser, evaluation.may_call_any))))
        return true;
    if (initialiser->kind == EXPRESSION_AGGREGATE &&
        initialiser->aggregate.elements.count >= LONG_TABLE &&
        variable->global->size <= INT32_MAX) {
        uint8_t *bytes = arena_allocate(lowering->arena, variable->global->size);
        if (write_literals(initialiser, bytes)) {
            variable->global->bytes = bytes;
            return true;
        }
    }
    bool is_known = run_initialiser(lowering, initialiser, &evaluation);
    item->why_not_constant = evaluation.why_not_constant;
    return is_known && check_addresses(lowering, item);
}

bool variable_evaluate(struct lowering *lowering, struct item *item)
{
    struct variable *variable = item->variable;
    if (item->progress != PROGRESS_NOT_STARTED)
        return item->has_value;

    const char *name = variable->name ? variable->name->text : "(temporary)";
    item->why_not_constant.reason =
        arena_format(lowering->arena, "the value of '%s' is not known", name);
    if (!lives_on_device(variable) && !variable_may_be_constant(variable))
        return false;
    if (variable->storage != STORAGE_AUTOMATIC &&
        !variable_initialise(lowering->checker, variable)) {
        item->why_not_constant.reason = NULL;
        return false;
    }
    if (item->progress != PROGRESS_NOT_STARTED)
        return item->has_value;
    describe_global(lowering, variable);
    if (!variable->initialiser || variable->progress != PROGRESS_DONE)
        return false;

    item->progress = PROGRESS_UNDER_WAY;
    item->has_value = find_value(lowering, item);
    item->progress = PROGRESS_DONE;
    return item->has_value;
}

struct variable *lower_template_object(struct checker *checker, struct expression *value)
{
    struct lowering *lowering = checker->lowering;
    struct variable *object = ARENA_NEW(checker->arena, struct variable);
    *object = (struct variable){checker_name(checker, "template_object"),
                                value->token,
                                type_qualified(&checker->types, value->type, QUALIFIER_CONST),
                                STORAGE_HOST,
                                .home = checker->global,
                                .is_defined = true,
                                .progress = PROGRESS_DONE,
                                .initialiser = value};
    const struct ir_global *global = symbols_variable(lowering, object);
    struct item *item = item_of(lowering, &global->symbol);
    if (!variable_evaluate(lowering, item)) {
        report_not_constant(checker, value->token, "this", item->why_not_constant);
        return NULL;
    }
    if (global->relocations.count > 0) {
        report_unsupported(
            checker, value->token,
            "an object that holds an address is not supported as a template's argument");
        return NULL;
    }

    /* The key is its bytes, with its type after them. */
    size_t size = global->size + sizeof(const struct type *);
    uint8_t *key =
        arena_grow(checker->arena, global->bytes, global->bytes ? global->size : 0, size);
    memcpy(key + global->size, &object->type, sizeof(const struct type *));
    object->bytes = key;
    void **known = table_slot(checker->arena, &lowering->template_objects, key, size);
    return *known = *known ? *known : object;
}
