/* Modules, their symbols, and the constants of their functions. */
#include "middle/ir/edit.h"

#include <assert.h>
#include <string.h>

struct ir_module *ir_module_create(struct arena *arena)
{
    struct ir_module *module = ARENA_NEW(arena, struct ir_module);
    module->arena = arena;
    return module;
}

bool ir_is_system_call(const char *name)
{
    static const char *const names[] = {"malloc", "__cuda_syscall_aligned_malloc", "free",
                                        "__assertfail", "cudaGraphSetConditional"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (strcmp(name, names[i]) == 0)
            return true;
    }
    return false;
}

struct ir_symbol *ir_module_find(const struct ir_module *module, const char *name)
{
    return table_find_string(&module->symbols, name);
}

void ir_module_renumber(struct ir_module *module)
{
    for (uint32_t i = 0; i < module->globals.count; i++)
        module->globals.items[i]->symbol.id = i;
    for (uint32_t i = 0; i < module->functions.count; i++)
        module->functions.items[i]->symbol.id = i;
}

static void add_symbol(struct ir_module *module, struct ir_symbol *symbol)
{
    void **slot = table_slot_string(module->arena, &module->symbols, symbol->name);
    assert(!*slot);
    *slot = symbol;
}

struct ir_global *ir_global_create(struct ir_module *module, const char *name, enum ir_type space,
                                   uint64_t size, uint32_t alignment)
{
    struct ir_global *global = ARENA_NEW(module->arena, struct ir_global);
    *global = (struct ir_global){
        .symbol = {.name = name, .id = module->globals.count},
        .space = space,
        .size = size,
        .alignment = alignment,
    };
    add_symbol(module, &global->symbol);
    ARRAY_PUSH(module->arena, &module->globals, global);
    return global;
}

struct ir_function *ir_function_create(struct ir_module *module, const char *name,
                                       const struct ir_signature *signature)
{
    struct ir_function *function = ARENA_NEW(module->arena, struct ir_function);
    *function = (struct ir_function){
        .symbol = {.name = name, .is_function = true, .id = module->functions.count},
        .module = module,
        .signature = ir_signature_copy(module->arena, signature),
        .parameters = ARENA_NEW_ARRAY(module->arena, struct ir_value *, signature->parameter_count),
    };
    for (uint32_t i = 0; i < signature->parameter_count; i++) {
        enum ir_type type = signature->parameters[i].type;
        function->parameters[i] =
            ir_value_create(function, IR_PARAMETER, type == IR_TUPLE ? IR_PTR_PARAM : type, 0);
        function->parameters[i]->index = i;
    }
    add_symbol(module, &function->symbol);
    ARRAY_PUSH(module->arena, &module->functions, function);
    return function;
}

const struct ir_signature *ir_signature_copy(struct arena *arena,
                                             const struct ir_signature *signature)
{
    struct ir_signature *copy = arena_copy(arena, signature, sizeof *signature);
    copy->parameters = arena_copy(arena, signature->parameters,
                                  signature->parameter_count * sizeof *signature->parameters);
    return copy;
}

static bool passings_match(const struct ir_passing *a, const struct ir_passing *b)
{
    return a->type == b->type &&
           (a->type != IR_TUPLE || (a->size == b->size && a->alignment == b->alignment));
}

bool ir_signatures_match(const struct ir_signature *a, const struct ir_signature *b)
{
    if (a->parameter_count != b->parameter_count || !passings_match(&a->result, &b->result))
        return false;
    for (uint32_t i = 0; i < a->parameter_count; i++) {
        if (!passings_match(&a->parameters[i], &b->parameters[i]))
            return false;
    }
    return true;
}

struct interned {
    uint64_t key[2];
    struct ir_value value;
};

/* Constants are allocated in batches, for cache locality: ir_compact does not move them, and one by
 * one they would lie scattered among instructions that are long gone. */
static struct interned *new_constant(struct ir_function *function)
{
    if (function->free_constants == function->free_constants_end) {
        uint32_t batch = function->constant_list.count / 8 + 1;
        function->free_constants = ARENA_NEW_ARRAY(function->module->arena, struct interned, batch);
        function->free_constants_end = function->free_constants + batch;
    }
    return function->free_constants++;
}

static struct ir_value *intern(struct ir_function *function, enum ir_opcode opcode,
                               enum ir_type type, uint64_t bits)
{
    uint64_t key[] = {bits, opcode << 8 | type};
    struct ir_value *value = table_find(&function->constants, key, sizeof key);
    if (value)
        return value;

    struct arena *arena = function->module->arena;
    struct interned *constant = new_constant(function);
    *constant = (struct interned){
        {key[0], key[1]},
        {.opcode = opcode, .type = type, .id = function->value_count++, .bits = bits}};
    *table_slot(arena, &function->constants, constant->key, sizeof key) = &constant->value;
    ARRAY_PUSH(arena, &function->constant_list, &constant->value);
    return &constant->value;
}

struct ir_value *ir_constant(struct ir_function *function, enum ir_type type, uint64_t bits)
{
    return intern(function, IR_CONSTANT, type, bits & ir_type_mask(type));
}

uint64_t ir_float_bits(enum ir_type type, double number)
{
    uint64_t bits = 0;
    float single = (float)number;
    memcpy(&bits, type == IR_F32 ? (void *)&single : (void *)&number, ir_type_size(type));
    return bits;
}

struct ir_value *ir_float_constant(struct ir_function *function, enum ir_type type, double number)
{
    return ir_constant(function, type, ir_float_bits(type, number));
}

double ir_float_value(const struct ir_value *constant)
{
    union {
        uint64_t bits;
        float single;
        double number;
    } view = {constant->bits};
    return constant->type == IR_F32 ? view.single : view.number;
}

struct ir_value *ir_undefined(struct ir_function *function, enum ir_type type)
{
    return intern(function, IR_UNDEFINED, type, 0);
}

struct ir_value *ir_address(struct ir_function *function, struct ir_symbol *symbol)
{
    enum ir_type type = symbol->is_function ? IR_PTR : ((struct ir_global *)symbol)->space;
    return intern(function, IR_ADDRESS, type, (uintptr_t)symbol);
}
