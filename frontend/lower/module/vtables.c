/* Virtual tables. All those of one class lie in one global, each after two words: the function
 * that releases the object, if `delete` needs a special one, and how far it is from that part of
 * the object back to its start. For `struct C : A, B`:
 *
 *     null, 0, C::f, A::g,        the object's first pointer leads to C::f
 *     null, -16, thunk to C::h    and the one in its B, 16 bytes in, to the thunk
 *
 * A thunk moves `this` from the B back to the C, and calls the function.
 */
#include "frontend/check/declarations/declarations.h"
#include "frontend/lower/module/module.h"
#include "frontend/mangle/mangle.h"

#include <inttypes.h>
#include <string.h>

static struct ir_function *make_thunk(struct lowering *lowering, struct vtable_entry entry)
{
    struct ir_function *target = symbols_function(lowering, entry.function);
    const struct ir_signature *signature = target->signature;
    const char *name =
        arena_format(lowering->arena, "_ZThn%" PRId64 "_%s", -entry.this_adjustment,
                     mangle_function(lowering->checker, entry.function).text + strlen("_Z"));
    struct ir_function *thunk = symbols_add_function(lowering, name, signature);
    thunk->symbol.location = target->symbol.location;

    struct ir_builder builder = ir_builder_begin(thunk);
    struct ir_value **arguments =
        ARENA_NEW_ARRAY(lowering->arena, struct ir_value *, signature->parameter_count);
    for (uint32_t i = 0; i < signature->parameter_count; i++)
        arguments[i] = ir_build_parameter(&builder, i, NULL);
    struct ir_value **this = &arguments[type_is_passed_indirectly(entry.function->type->target)];
    *this = ir_build_constant_offset(&builder, *this, entry.this_adjustment);

    const struct ir_passing *result = &signature->result;
    struct ir_value *slot = result->type == IR_TUPLE
                                ? ir_build_slot(&builder, result->size, result->alignment, "result")
                                : NULL;
    struct ir_value *call =
        ir_build_call(&builder, ir_address(thunk, &target->symbol), signature, arguments, slot);
    ir_build_return(&builder, call->type == IR_VOID ? slot : call);
    ir_builder_finish(&builder);
    return thunk;
}

/* A function that device code cannot call leaves its entry null. */
static void add_entry(struct lowering *lowering, struct ir_global *global, uint64_t offset,
                      struct vtable_entry entry)
{
    if (entry.function->is_pure || entry.function->is_deleted ||
        !function_runs_on_device(entry.function))
        return;
    struct ir_function *code = entry.this_adjustment ? make_thunk(lowering, entry)
                                                     : symbols_function(lowering, entry.function);
    ARRAY_PUSH(lowering->arena, &global->relocations,
               (struct ir_relocation){offset, &code->symbol, 0});
}

const struct class_tables *vtables_of(struct lowering *lowering, struct record *record)
{
    struct class_tables *made = pointer_table_find(&lowering->vtables, record);
    if (made)
        return made;

    struct vtable_list tables = record_vtables(lowering->checker, record);
    uint64_t size = 0;
    ARRAY_FOR_EACH(table, &tables)
        size += POINTER_SIZE * (2 + table->entries.count);
    uint8_t *bytes = arena_allocate(lowering->arena, size);
    made = ARENA_NEW(lowering->arena, struct class_tables);
    made->global = symbols_add_table(lowering, mangle_vtable(lowering->checker, record), bytes,
                                     size, POINTER_SIZE);
    made->global->symbol.location = record->token->location;

    struct function *releaser = record_releaser(lowering->checker, record);
    uint64_t offset = 0;
    ARRAY_FOR_EACH(table, &tables) {
        if (releaser)
            add_entry(lowering, made->global, offset, (struct vtable_entry){releaser, 0});
        offset += POINTER_SIZE;
        uint64_t to_start = -table->offset;
        memcpy(bytes + offset, &to_start, POINTER_SIZE);
        offset += POINTER_SIZE;
        ARRAY_PUSH(lowering->arena, &made->pointers, (struct table_pointer){table->offset, offset});
        ARRAY_FOR_EACH(entry, &table->entries) {
            add_entry(lowering, made->global, offset, *entry);
            offset += POINTER_SIZE;
        }
    }
    *pointer_table_slot(lowering->arena, &lowering->vtables, record) = made;
    return made;
}
