/* Instruction selection, by greedy pattern matching (maximal munch). The function is walked
 * backwards, so an instruction is met while its operands are still IR, and one PTX instruction may
 * cover several:
 *
 *     %w = sext i64 %i
 *     %b = shl i64 %w, 2              =>     mad.wide.s32  %rd2, %r1, 4, %rd1
 *     %p = offset ptr.global %a, %b
 *
 * By the time the walk reaches %b and %w nothing may need them any more, and then they are dropped.
 */
#include "backend/select/select.h"

#include "middle/analysis/cost.h"
#include "middle/analysis/uniformity.h"

#include <ctype.h>
#include <string.h>

struct ir_value *machine_build(struct ir_builder *builder, enum ir_type type, const char *text,
                               uint32_t operand_count, struct ir_value *const *operands)
{
    struct ir_value *instruction = ir_build(builder, IR_ASM, type, operand_count, operands);
    struct ir_asm assembly = {.text = text, .is_selected = true};
    instruction->assembly =
        arena_copy(builder->function->module->arena, &assembly, sizeof assembly);
    return instruction;
}

struct ir_value *select_emit(struct selector *selector, enum ir_type type, struct operands operands,
                             const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_format_list(selector->machine->arena, format, arguments);
    va_end(arguments);
    uint32_t count = !operands.a ? 0 : !operands.b ? 1 : !operands.c ? 2 : 3;
    return machine_build(&selector->builder, type, text, count,
                         (struct ir_value *[]){operands.a, operands.b, operands.c});
}

struct ir_value *select_register(struct selector *selector, struct ir_value *value)
{
    if (value->opcode != IR_CONSTANT && value->opcode != IR_UNDEFINED)
        return value;
    return select_emit(selector, value->type, (struct operands){.a = value}, "mov.%s %%0, %%1",
                       spell_type('u', select_held_as(value->type)));
}

void select_members(struct selector *selector, struct ir_value *tuple, struct ir_value *selected,
                    uint32_t count, const enum ir_type *outputs)
{
    struct arena *arena = selector->machine->arena;
    struct ir_asm *assembly = arena_copy(arena, selected->assembly, sizeof *assembly);
    assembly->output_count = count;
    assembly->outputs = outputs;
    selected->assembly = assembly;

    struct ir_value **members = ARENA_NEW_ARRAY(arena, struct ir_value *, count);
    for (uint32_t i = 0; i < count; i++)
        members[i] = ir_build_extract(&selector->builder, outputs[i], selected, i);
    IR_FOR_EACH_USE(use, tuple)
        ir_replace(use->user, members[use->user->index]);
}

const char *select_name(struct selector *selector, const struct ir_value *pointer)
{
    struct machine *machine = selector->machine;
    if (ir_as_global(pointer))
        return spell_symbol(machine->backend, pointer->symbol);
    if (pointer->opcode == IR_PARAMETER && pointer->type == IR_PTR_PARAM)
        return spell_parameter_name(machine->backend, machine->function, pointer->index);
    return pointer->opcode == IR_SLOT ? pointer_table_find(&selector->slot_names, pointer) : NULL;
}

static struct ir_value *select_address(struct selector *selector, const struct ir_value *pointer)
{
    const char *name = ir_as_function(pointer)
                           ? spell_symbol(selector->machine->backend, pointer->symbol)
                           : select_name(selector, pointer);
    return select_emit(selector, pointer->type, (struct operands){0}, "mov.%s %%0, %s",
                       spell_type('u', pointer->type), name);
}

static struct ir_value *select_asm(struct selector *selector, struct ir_value *value)
{
    const struct ir_asm *assembly = value->assembly;
    struct ir_function *function = selector->machine->function;
    struct ir_value *selected = ir_value_copy(function, value);
    for (uint32_t i = 0; i < value->operand_count; i++) {
        struct ir_value *input = ir_operand(value, i);
        bool must_be_constant = assembly->inputs[i].type == IR_VOID;
        if (must_be_constant && !ir_is_constant(input))
            diagnose_error(selector->machine->backend->diagnostics, value->location,
                           "asm operand %u has the constraint 'n', but is not a constant",
                           assembly->output_count + i);
        bool may_be_constant = must_be_constant || assembly->inputs[i].tied_output != IR_NOT_TIED ||
                               assembly->inputs[i].allows_immediate;
        ir_add_operand(function, selected,
                       may_be_constant ? input : select_register(selector, input));
    }
    ir_place(selected, value->block, value);
    if (value->type == IR_TUPLE)
        select_members(selector, value, selected, assembly->output_count, assembly->outputs);
    return selected;
}

static struct ir_value *select_instruction(struct selector *selector, struct ir_value *value)
{
    switch (value->opcode) {
    case IR_SPECIAL:
        return select_emit(selector, IR_I32, (struct operands){0}, "mov.u32 %%0, %%%%%s",
                           ir_special_names[value->special]);
    case IR_SLOT:
        return select_address(selector, value);
    case IR_ALLOCA:
        features_require_version(selector->machine->backend, 73);
        return select_emit(selector, IR_PTR_LOCAL, (struct operands){.a = ir_operand(value, 0)},
                           "alloca.u64 %%0, %%1, %d", IR_ALLOCA_ALIGNMENT);
    case IR_LOAD:
        return select_load(selector, value);
    case IR_STORE:
        return select_store(selector, value);
    case IR_ATOMIC:
        return select_atomic(selector, value);
    case IR_BARRIER:
        return select_emit(selector, IR_VOID, (struct operands){0}, "bar.sync 0");
    case IR_CALL:
        return select_call(selector, value);
    case IR_ASM:
        return select_asm(selector, value);
    case IR_RETURN:
        return select_return(selector, value);
    case IR_TRAP:
    case IR_UNREACHABLE:
        return select_emit(selector, IR_VOID, (struct operands){0}, "trap");
    default:
        return ir_has_trait(value, IR_CONVERTS) ? select_conversion(selector, value)
                                                : select_arithmetic(selector, value);
    }
}

static void select_block(struct selector *selector, struct ir_block *block)
{
    IR_FOR_EACH_IN_BLOCK_REVERSE(value, block) {
        selector->builder = ir_builder_before(value);
        if (!value->uses && !ir_has_effect(value)) {
            ir_remove(value);
        } else if (value->opcode == IR_BRANCH) {
            ir_set_operand(value, 0, select_register(selector, ir_operand(value, 0)));
        } else if (value->opcode != IR_JUMP && value->opcode != IR_PHI &&
                   value->opcode != IR_EXTRACT) {
            ir_replace(value, select_instruction(selector, value));
        }
    }
}

/* A parameter or an address that is still needed in a register is materialised as late as possible,
 * but outside all loops. A device function's parameters are read before it makes calls of its
 * own. */
static void materialise(struct selector *selector, struct ir_value *value)
{
    struct machine *machine = selector->machine;
    struct ir_block *block = NULL;
    IR_FOR_EACH_USE(use, value)
        block = dominators_meet(machine->loops->dominators, block, ir_use_block(use));
    bool is_parameter = value->opcode == IR_PARAMETER;
    if (is_parameter && !machine->function->is_kernel)
        block = machine->function->entry;
    block = loops_climb_out(machine->loops, block, NULL);

    selector->builder = ir_builder_before(ir_first_after_phis(block));
    if (!block->previous)
        selector->builder.location = machine->function->symbol.location;
    ir_replace_uses(value, is_parameter && value->type != IR_PTR_PARAM
                               ? select_parameter(selector, value)
                               : select_address(selector, value));
}

static void materialise_all(struct selector *selector)
{
    struct ir_function *function = selector->machine->function;
    IR_FOR_EACH_INSTRUCTION(instruction, function) {
        /* A phi's operands are taken in the order of the blocks, and not of its own list. */
        for (uint32_t i = 0; instruction->opcode != IR_PHI && i < instruction->operand_count; i++) {
            if (ir_operand(instruction, i)->opcode == IR_ADDRESS)
                materialise(selector, ir_operand(instruction, i));
        }
        for (uint32_t i = 0; !instruction->next && i < instruction->block->successor_count; i++) {
            IR_FOR_EACH_PHI(phi, instruction->block->successors[i]) {
                if (ir_phi_input(phi, instruction->block)->opcode == IR_ADDRESS)
                    materialise(selector, ir_phi_input(phi, instruction->block));
            }
        }
    }
    for (uint32_t i = function->signature->parameter_count; i-- > 0;) {
        if (function->parameters[i]->uses)
            materialise(selector, function->parameters[i]);
    }
}

/* The source's name is kept for readers, and for the reports of `ptxrun --check`. What the IR's
 * text adds to a name, a suffix after a dot or an escape, is left out, so that the text gives the
 * same PTX. */
static char *name_slot(struct machine *machine, const char *name)
{
    int length = 0;
    while (name &&
           (isalpha((unsigned char)name[length]) ||
            (length && (isdigit((unsigned char)name[length]) || name[length] == '_'))) &&
           strncmp(name + length, "_U0", 3) != 0)
        length++;
    return arena_format(machine->arena, "__local_%u%s%.*s", machine->frame.count, length ? "_" : "",
                        length, length ? name : "");
}

static void declare_slots(struct selector *selector)
{
    struct machine *machine = selector->machine;
    IR_FOR_EACH_IN_BLOCK(slot, machine->function->entry) {
        if (slot->opcode != IR_SLOT || !slot->uses)
            continue;
        char *name = name_slot(machine, slot->name);
        *pointer_table_slot(machine->arena, &selector->slot_names, slot) = name;
        ARRAY_PUSH(machine->arena, &machine->frame,
                   arena_format(machine->arena, ".local .align %u .b8 %s[%u]", slot->alignment,
                                name, slot->size ? slot->size : 1));
    }
}

/* An untyped register, such as a .b32, serves both integer and floating instructions (PTX ISA,
 * "Operand Type Information"). So a bit cast needs no instruction, if its source is in one. */
static void remove_bit_casts(const struct selector *selector)
{
    ARRAY_FOR_EACH(cast, &selector->bit_casts) {
        struct ir_value *from = ir_operand(*cast, 0);
        from->type = ir_bits_type(from->type);
        ir_replace(*cast, from);
    }
}

/* ptxas unrolls no loop that ends in a bra.uni. */
static bool is_left_to_ptxas(const struct loops *loops, const struct ir_block *block)
{
    const struct loop *loop = loop_of(loops, block);
    return loop && loop->header->unroll != 1 && cost_is_latency_bound(loops, loop);
}

void select_function(struct machine *machine)
{
    struct ir_function *function = machine->function;
    struct selector selector = {.machine = machine, .options = machine->backend->options};
    const bool *is_divergent = uniformity_find_divergent(function, machine->loops, machine->arena);
    IR_FOR_EACH_BLOCK(block, function) {
        if (!is_divergent[block->last->id] && !is_left_to_ptxas(machine->loops, block))
            block->last->flags |= MACHINE_UNIFORM;
    }

    declare_slots(&selector);
    for (struct ir_block *block = function->last_block; block; block = block->previous)
        select_block(&selector, block);
    materialise_all(&selector);
    remove_bit_casts(&selector);
}
