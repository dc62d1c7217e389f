/* Declaring symbols. Most are never reached, so until the end each has a number for a name. */
#include "frontend/check/declarations/declarations.h"
#include "frontend/check/statements/statements.h"
#include "frontend/lower/module/module.h"

#include <string.h>

struct lowering *lowering_create(struct checker *checker)
{
    struct lowering *lowering = ARENA_NEW(checker->arena, struct lowering);
    lowering->checker = checker;
    lowering->arena = checker->arena;
    lowering->module = ir_module_create(checker->arena);
    return lowering;
}

static const char *working_name(struct lowering *lowering)
{
    return arena_format(lowering->arena, "%u", lowering->items[0].count + lowering->items[1].count);
}

static void add_item(struct lowering *lowering, struct item item)
{
    ARRAY_PUSH(lowering->arena, &lowering->items[item.symbol->is_function],
               arena_copy(lowering->arena, &item, sizeof item));
}

struct ir_function *symbols_add_function(struct lowering *lowering, const char *name,
                                         const struct ir_signature *signature)
{
    struct ir_function *code =
        ir_function_create(lowering->module, working_name(lowering), signature);
    add_item(lowering, (struct item){&code->symbol, .name = name, .progress = PROGRESS_DONE});
    return code;
}

struct ir_global *symbols_add_table(struct lowering *lowering, const char *name,
                                    const uint8_t *bytes, uint64_t size, uint32_t alignment)
{
    struct ir_global *global =
        ir_global_create(lowering->module, working_name(lowering), IR_PTR_GLOBAL, size, alignment);
    global->bytes = bytes;
    global->is_read_only = true;
    add_item(lowering, (struct item){&global->symbol, .name = name, .progress = PROGRESS_DONE,
                                     .has_value = true});
    return global;
}

struct ir_global *symbols_string(struct lowering *lowering, const struct expression *string)
{
    uint64_t size = type_size(string->type);
    struct ir_global *global = table_find(&lowering->strings, string->string, size);
    if (!global) {
        global = symbols_add_table(lowering, "$str", (const uint8_t *)string->string, size, 1);
        *table_slot(lowering->arena, &lowering->strings, string->string, size) = global;
    }
    if (global->alignment < type_alignment(string->type))
        global->alignment = type_alignment(string->type);
    return global;
}

bool function_is_system_call(const struct function *function)
{
    return function->has_c_linkage && !function->definition.is_for_device &&
           ir_is_system_call(function->name->text);
}

/* A signature needs the size of each class in it, a result that is no longer `auto`, and what a
 * kernel does with its parameters. */
static void complete_passed_types(struct checker *checker, struct function *function)
{
    if (function->type->is_dependent || function_is_kernel(function))
        function_check_body(checker, function);
    for (uint32_t i = 0; i <= type_parameter_count(function->type); i++) {
        const struct type *type =
            i ? type_parameter(function->type, i - 1) : function->type->target;
        if (type->kind == TYPE_RECORD && function_runs_on_device(function))
            type_complete(checker, type, function->token);
    }
}

struct ir_function *symbols_function(struct lowering *lowering, struct function *function)
{
    if (!function->ir) {
        function_merge_execution_spaces(lowering->checker, function);
        complete_passed_types(lowering->checker, function);
    }
    if (function->ir)
        return function->ir;

    struct ir_signature signature = lower_function_signature(lowering, function);
    function->ir = ir_function_create(lowering->module, working_name(lowering), &signature);
    function->ir->is_kernel = function_is_kernel(function);
    function->ir->symbol.location = function->token->location;
    add_item(lowering, (struct item){&function->ir->symbol, .function = function});
    return function->ir;
}

bool variable_is_dynamic_shared(const struct variable *variable)
{
    return variable->storage == STORAGE_SHARED && type_is_unsized(variable->type);
}

uint32_t variable_alignment(struct lowering *lowering, const struct variable *variable)
{
    /* Programs carve arrays of any type out of dynamic shared memory. */
    enum { WIDEST_ACCESS = 16 };
    uint32_t alignment = type_alignment(type_stored(&lowering->checker->types, variable->type));
    if (variable_is_dynamic_shared(variable) && alignment < WIDEST_ACCESS)
        alignment = WIDEST_ACCESS;
    return variable->attributes.alignment > alignment ? variable->attributes.alignment : alignment;
}

static struct ir_global *declare_variable(struct lowering *lowering, struct variable *variable)
{
    enum ir_type space = variable->storage == STORAGE_SHARED     ? IR_PTR_SHARED
                         : variable->storage == STORAGE_CONSTANT ? IR_PTR_CONSTANT
                                                                 : IR_PTR_GLOBAL;
    struct ir_global *global =
        ir_global_create(lowering->module, working_name(lowering), space, 0, 1);
    global->symbol.location = variable->token->location;
    add_item(lowering, (struct item){&global->symbol, .variable = variable});
    return global;
}

struct ir_global *symbols_variable(struct lowering *lowering, struct variable *variable)
{
    if (variable->global)
        return variable->global;
    if (variable_is_dynamic_shared(variable)) {
        void **known =
            table_slot_string(lowering->arena, &lowering->dynamic_shared, variable->name->text);
        variable->global = *known = *known ? *known : declare_variable(lowering, variable);
    } else {
        variable->global = declare_variable(lowering, variable);
    }
    uint32_t alignment = variable_alignment(lowering, variable);
    if (variable->global->alignment < alignment)
        variable->global->alignment = alignment;
    return variable->global;
}
