/* Inline PTX. Each operand is brought to the type of the register that its constraint names, and
 * an output that is also read ("+r") becomes one more input, tied to it. */
#include "frontend/lower/code/code.h"
#include "frontend/lower/constants/constants.h"

/* Integers change their width, and anything else keeps its bits. */
static struct ir_value *recast(struct emitter *emitter, struct ir_value *value, enum ir_type type,
                               bool is_signed)
{
    struct ir_builder *builder = &emitter->builder;
    if (ir_type_bits(value->type) != ir_type_bits(type)) {
        value = ir_build_convert(builder, IR_BITCAST, ir_bits_type(value->type), value);
        value = ir_build_resize(builder, ir_bits_type(type), value, is_signed);
    }
    return emit_folded(emitter, ir_build_convert(builder, IR_BITCAST, type, value));
}

static struct ir_value *to_register(struct emitter *emitter, struct ir_value *value,
                                    const struct type *type, char letter)
{
    if (letter == 'l' && value->type == IR_PTR)
        return value;
    return recast(emitter, value, ir_constraint_type(letter), type_is_signed(type));
}

/* An "n" operand that is no constant yet may become one by inlining or unrolling. */
static struct ir_value *lower_input(struct emitter *emitter, struct expression *input, char letter)
{
    int128_refuse(emitter, input->type);
    if (letter != 'n')
        return to_register(emitter, lower_value(emitter, input), input->type, letter);
    struct ir_value *value = lower_if_constant(emitter, input);
    return recast(emitter, value ? value : lower_value(emitter, input), IR_I64,
                  type_is_signed(input->type));
}

void lower_assembly(struct emitter *emitter, const struct statement *statement)
{
    struct arena *arena = emitter->lowering->arena;
    const struct asm_operand *outputs = statement->assembly.outputs.items;
    uint32_t output_count = statement->assembly.outputs.count, outer = emitter->temporaries.count;
    enum ir_type *output_types = ARENA_NEW_ARRAY(arena, enum ir_type, output_count);
    struct ir_constraint *constraints = ARENA_NEW_ARRAY(
        arena, struct ir_constraint, statement->assembly.inputs.count + output_count);
    struct place *places = ARENA_NEW_ARRAY(arena, struct place, output_count);
    for (uint32_t i = 0; i < output_count; i++) {
        int128_refuse(emitter, outputs[i].value->type);
        output_types[i] = ir_constraint_type(outputs[i].letter);
        places[i] = lower_place(emitter, outputs[i].value);
    }

    struct ir_value_list inputs = {0};
    ARRAY_FOR_EACH(input, &statement->assembly.inputs) {
        constraints[inputs.count] = (struct ir_constraint){
            ir_constraint_type(input->letter),
            input->is_tied ? (int32_t)input->output : IR_NOT_TIED, input->allows_immediate};
        ARRAY_PUSH(arena, &inputs, lower_input(emitter, input->value, input->letter));
    }
    for (uint32_t i = 0; i < output_count; i++) {
        if (!outputs[i].is_also_read)
            continue;
        const struct type *type = outputs[i].value->type;
        constraints[inputs.count] =
            (struct ir_constraint){output_types[i], .tied_output = (int32_t)i};
        ARRAY_PUSH(
            arena, &inputs,
            to_register(emitter, emit_load(emitter, places[i], type), type, outputs[i].letter));
    }

    struct ir_value **results = ARENA_NEW_ARRAY(arena, struct ir_value *, output_count);
    ir_build_asm(&emitter->builder,
                 (struct ir_asm){.text = statement->assembly.text,
                                 .output_count = output_count,
                                 .input_count = inputs.count,
                                 .outputs = output_types,
                                 .inputs = constraints},
                 (statement->assembly.is_volatile ? IR_VOLATILE : 0) |
                     (statement->assembly.clobbers_memory ? IR_CLOBBERS_MEMORY : 0),
                 inputs.items, results);
    for (uint32_t i = 0; i < output_count; i++) {
        const struct type *type = outputs[i].value->type;
        struct ir_value *stored = recast(emitter, results[i], lower_stored_type(type), false);
        emit_store(emitter, places[i], type, emit_from_stored(emitter, stored, type));
    }
    temporaries_destroy(emitter, outer);
}
