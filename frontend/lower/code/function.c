/* A function's prologue and epilogue: its parameters, its variables' slots, and its returns. */
#include "frontend/check/declarations/declarations.h"
#include "frontend/check/statements/statements.h"
#include "frontend/lower/code/code.h"
#include "middle/ir/verify.h"

struct emitter emitter_begin(struct lowering *lowering, struct ir_function *function)
{
    return (struct emitter){.lowering = lowering,
                            .item = item_of(lowering, &function->symbol),
                            .builder = ir_builder_begin(function)};
}

struct location emitter_locate(struct emitter *emitter, const struct token *token)
{
    struct location outer = emitter->builder.location;
    if (token)
        emitter->builder.location = token->location;
    return outer;
}

void emit_problem(struct emitter *emitter, const char *message)
{
    struct ir_value *marker =
        ir_build_asm(&emitter->builder, (struct ir_asm){.text = "trap;"}, IR_VOLATILE, NULL, NULL);
    ARRAY_PUSH(emitter->lowering->arena, &emitter->item->problems,
               (struct problem){PROBLEM_ALWAYS, marker, message});
}

void emit_possible_problem(struct emitter *emitter, enum problem_kind kind, const char *message)
{
    struct ir_value *no = emit_constant(emitter, IR_I1, 0);
    ARRAY_PUSH(emitter->lowering->arena, &emitter->item->problems,
               (struct problem){kind, ir_build_binary(&emitter->builder, IR_OR, no, no), message});
}

void emit_internal_error(struct emitter *emitter, const char *complaint)
{
    struct checker *checker = emitter->lowering->checker;
    const struct function *function = emitter->item->function;
    ARRAY_FOR_EACH(problem, &emitter->item->problems) {
        if (problem->kind == PROBLEM_ALWAYS)
            return;
    }
    if (checker->diagnostics->error_count > 0)
        return;
    diagnose_error(
        checker->diagnostics, emitter->builder.location,
        "internal error in %s: %s; this is a fault in ptxcc",
        function ? arena_format(checker->arena, "'%s'", describe_function(checker->arena, function))
                 : "a constant expression",
        complaint);
}

void emitter_finish(struct emitter *emitter)
{
    ir_builder_finish(&emitter->builder);
    struct ir_fault fault = ir_find_fault(emitter->builder.function);
    if (fault.value && fault.value->location.file)
        emitter->builder.location = fault.value->location;
    if (fault.complaint)
        emit_internal_error(
            emitter, arena_format(emitter->lowering->arena, "invalid IR at '%s': %s",
                                  fault.value ? ir_opcodes[fault.value->opcode].text : "func",
                                  fault.complaint));
}

static void bind(struct emitter *emitter, struct variable *variable, struct ir_value *address)
{
    variable->address = address;
    variable->address_owner = emitter->builder.function;
}

static const char *name_of(const struct variable *variable)
{
    return variable->name ? variable->name->text : NULL;
}

struct place emit_variable(struct emitter *emitter, struct variable *variable)
{
    if (variable == emitter->nrvo_variable) {
        bind(emitter, variable, emitter->result.address);
        return emitter->result;
    }
    const struct type *type = type_stored(&emitter->lowering->checker->types, variable->type);
    struct place place = emit_slot(emitter, type, name_of(variable));
    place.address->alignment = place.alignment = variable_alignment(emitter->lowering, variable);
    bind(emitter, variable, place.address);
    return place;
}

static void receive(struct emitter *emitter, struct variable *parameter, uint32_t index)
{
    const struct type *type = type_stored(&emitter->lowering->checker->types, parameter->type);
    struct ir_value *value = ir_build_parameter(&emitter->builder, index, name_of(parameter));
    if (type->kind == TYPE_RECORD) {
        bind(emitter, parameter, value);
        return;
    }
    if (type->kind == TYPE_LONG_DOUBLE && emitter->builder.function->is_kernel)
        emit_problem(emitter, "a kernel cannot take a 'long double'; use 'double'");
    emit_store(emitter, emit_variable(emitter, parameter), type,
               emit_from_stored(emitter, value, type));
}

static void receive_parameters(struct emitter *emitter, struct function *function)
{
    const struct prototype *prototype = function->definition.prototype;
    const struct type *result = function->type->target;
    struct ir_function *code = emitter->builder.function;
    uint32_t index = 0;
    if (type_is_passed_indirectly(result))
        emitter->result = (struct place){ir_build_parameter(&emitter->builder, index++, "result"),
                                         .alignment = type_alignment(result)};
    else if (result->kind == TYPE_RECORD)
        emitter->result = emit_slot(emitter, result, "result");
    if (function->has_this)
        receive(emitter, prototype->this, index++);
    ARRAY_FOR_EACH(parameter, &prototype->parameters) {
        if (parameter_is_shared_by_grid(emitter->lowering, function, *parameter)) {
            code->parameters[index]->name = name_of(*parameter);
            bind(emitter, *parameter,
                 ir_build_generic(&emitter->builder, code->parameters[index++]));
            continue;
        }
        code->signature->parameters[index].is_restrict =
            (*parameter)->type->qualifiers & QUALIFIER_RESTRICT;
        receive(emitter, *parameter, index++);
    }
    if (function->type->is_variadic)
        emitter->varargs = ir_build_parameter(&emitter->builder, index, "others");
}

/* A function that ends with no value gives an undefined one, as it does with nvcc. */
void emit_return(struct emitter *emitter, struct expression *value, const struct variable *live)
{
    enum ir_type type = emitter->builder.function->signature->result.type;
    uint32_t outer = emitter->temporaries.count;
    struct ir_value *result = NULL;
    if (emitter->nrvo_variable)
        value = NULL;
    if (value && emitter->result.address)
        lower_initialiser(emitter, value, emitter->result);
    else if (value)
        result = emit_to_stored(emitter, lower_value(emitter, value));
    temporaries_destroy(emitter, outer);
    emit_leave_for(emitter, live, NULL);

    if (type == IR_TUPLE && emitter->result.address)
        result = emitter->result.address;
    else if (!result && type != IR_VOID)
        result = ir_undefined(emitter->builder.function, type == IR_TUPLE ? IR_PTR : type);
    ir_build_return(&emitter->builder, result);
}

static void apply_attributes(struct ir_function *code, const struct attributes *attributes)
{
    code->inlining = attributes->keywords & KEYWORD_BIT(NOINLINE)      ? IR_INLINE_NEVER
                     : attributes->keywords & KEYWORD_BIT(FORCEINLINE) ? IR_INLINE_ALWAYS
                                                                       : IR_INLINE_IF_WORTHWHILE;
    code->max_threads = attributes->max_threads;
    code->min_blocks = attributes->min_blocks;
    code->max_registers = attributes->max_registers;
}

/* A stub that fails, for a host function that a __host__ __device__ one calls. */
static void lower_host_function(struct lowering *lowering, struct item *item)
{
    item->progress = PROGRESS_DONE;
    struct emitter emitter = emitter_begin(lowering, item->function->ir);
    emitter_locate(&emitter, item->function->token);
    emit_host_call_failure(&emitter, item->function);
    ir_build_trap(&emitter.builder);
    emitter_finish(&emitter);
}

void function_lower(struct lowering *lowering, struct item *item)
{
    struct function *function = item->function;
    if (item->progress == PROGRESS_NOT_STARTED && !function_runs_on_device(function))
        lower_host_function(lowering, item);
    if (item->progress != PROGRESS_NOT_STARTED || function_is_system_call(function) ||
        !function_check_body(lowering->checker, function) || item->progress != PROGRESS_NOT_STARTED)
        return;

    item->progress = PROGRESS_UNDER_WAY;
    const struct token *body = function->definition.body;
    apply_attributes(function->ir, &function->attributes);
    struct emitter emitter = emitter_begin(lowering, function->ir);
    emitter.nrvo_variable = function->nrvo_variable;
    emitter_locate(&emitter, body);
    struct ir_signature signature = lower_function_signature(lowering, function);
    if (ir_signatures_match(&signature, function->ir->signature)) {
        receive_parameters(&emitter, function);
        lower_statement(&emitter, function->body);
    } else {
        emit_internal_error(&emitter, "its type has changed since its signature was made");
    }
    emitter_locate(&emitter, body && token_opens(body) ? token_partner(body) : NULL);
    if (emitter.builder.block)
        emit_return(&emitter, NULL, NULL);
    emitter_finish(&emitter);
    item->progress = PROGRESS_DONE;
}
