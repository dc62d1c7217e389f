/* Keeps the read of an uninitialised variable visible. As `undefined` it would be folded to any
 * convenient value, and the program might work here by luck. So the variable starts with a register
 * that nothing writes, which costs a GPU nothing, and which `ptxrun --check` reports by its name:
 *
 *     %sum = phi [entry: undefined], ...    =>    %0 = asm "{ .reg .b32 __unset_sum; mov ... }"
 *                                                 %sum = phi [entry: %0], ...
 *
 * A pointer stays `undefined`, since its address space could not be inferred otherwise.
 */
#include "middle/analysis/unset.h"
#include "middle/passes/stack/helpers.h"

#include <ctype.h>

static struct ir_value *build_unset(struct ir_builder *builder, enum ir_type type, const char *name)
{
    struct arena *arena = builder->function->module->arena;
    char *spelling = arena_format(arena, "__unset_%s", name);
    for (char *character = spelling; *character; character++)
        *character = isalnum((unsigned char)*character) ? *character : '_';
    enum ir_type held = type == IR_I8 ? IR_I16 : type;
    uint32_t bits = ir_type_bits(held);
    struct ir_asm assembly = {
        arena_format(arena, "{ .reg .b%u %s; mov.b%u %%0, %s; }", bits, spelling, bits, spelling),
        .output_count = 1, .outputs = arena_copy(arena, &held, sizeof held)};
    struct ir_value *value;
    ir_build_asm(builder, assembly, 0, NULL, &value);
    return ir_build_convert(builder, IR_TRUNC, type, value);
}

void keep_unset_reads(struct ir_function *function, const struct ssa_variables *variables,
                      const struct pointer_table *reads)
{
    struct arena *arena = variables->arena;
    struct ir_value_list found = {0}, writes = {0}, loads = {0};
    if (reads->table.count == 0)
        return;
    ir_renumber(function);
    struct unset_finder *finder = unset_finder_create(function, arena);
    ARRAY_FOR_EACH(variable, &variables->list) {
        if (ir_type_is_pointer(variable->type))
            continue;
        writes.count = loads.count = 0;
        IR_FOR_EACH_USE(use, variable->slot) {
            if (use->user->opcode == IR_STORE)
                ARRAY_PUSH(arena, &writes, use->user);
            else if (pointer_table_find(reads, use->user))
                ARRAY_PUSH(arena, &loads, use->user);
        }
        struct ir_value *read = unset_first_read(finder, &writes, &loads, UNSET_ON_SOME_PATH);
        if (read)
            ARRAY_PUSH(arena, &found, read);
    }
    ARRAY_FOR_EACH(read, &found) {
        struct ir_value *slot = ir_operand(*read, 0);
        struct ir_builder builder = ir_builder_after(slot);
        builder.location = (*read)->location;
        ir_build_store(&builder, slot, build_unset(&builder, (*read)->type, slot->name),
                       slot->size);
    }
}
