/* Lowering memcpy and memset: copies and fills become loads and stores. A short one is unrolled, a
 * few loads and then their stores at a time, which the vectoriser can join. A long one becomes a
 * loop. */
#include "middle/passes/passes.h"

enum { LONGEST_WRITTEN_OUT = 64, GROUP_SIZE = 16 };

static uint32_t unit_of(const struct ir_value *move)
{
    return move->alignment == 8 ? 8 : ir_alignment_at(move->alignment, 4);
}

static struct ir_value *fill_pattern(struct ir_builder *builder, struct ir_value *byte,
                                     enum ir_type type)
{
    if (ir_is_constant(byte))
        return ir_constant(builder->function, type, byte->bits * (UINT64_MAX / 255));
    return ir_build_with_constant(builder, IR_MUL, ir_build_resize(builder, type, byte, false),
                                  UINT64_MAX / 255);
}

/* Moves the bytes from `start` to `end`, at most GROUP_SIZE of them, past these two pointers. */
static void move_group(struct ir_builder *builder, const struct ir_value *move, struct ir_value *to,
                       struct ir_value *from, uint32_t start, uint32_t end)
{
    struct ir_value *pieces[GROUP_SIZE];
    uint32_t count = 0, alignment = ir_alignment_at(move->alignment, GROUP_SIZE);
    for (uint32_t at = start, size = unit_of(move); at < end; at += size) {
        while (size > end - at)
            size /= 2;
        if (move->opcode == IR_FILL) {
            pieces[count++] = fill_pattern(builder, from, ir_integer_type(size));
        } else {
            pieces[count] = ir_build_load(builder, ir_integer_type(size),
                                          ir_build_constant_offset(builder, from, at),
                                          ir_alignment_at(alignment, at));
            pieces[count++]->flags = move->flags;
        }
    }
    for (uint32_t i = 0, at = start; i < count; at += ir_type_size(pieces[i++]->type))
        ir_build_store(builder, ir_build_constant_offset(builder, to, at), pieces[i],
                       ir_alignment_at(alignment, at))
            ->flags = move->flags;
}

/* Moves the first `size` bytes, a group in each iteration. */
static void move_in_loop(struct ir_value *move, uint32_t size)
{
    struct ir_block *before = move->block, *after = ir_block_split(move);
    struct ir_block *loop = ir_block_create(before->function, "copy");
    struct ir_builder builder = ir_builder_at_end(before, move->location);
    ir_builder_enter(&builder, loop);
    ir_block_move_after(loop, before);

    struct ir_value *done = ir_phi_create(loop, IR_I32), *from = ir_operand(move, 1);
    struct ir_value *to = ir_build_offset(&builder, ir_operand(move, 0), done);
    move_group(&builder, move, to,
               move->opcode == IR_COPY ? ir_build_offset(&builder, from, done) : from, 0,
               GROUP_SIZE);
    struct ir_value *next = ir_build_with_constant(&builder, IR_ADD, done, GROUP_SIZE);
    next->flags = IR_NO_SIGNED_WRAP;
    ir_build_branch(
        &builder,
        ir_build_compare(&builder, IR_SLT, next, ir_constant(builder.function, IR_I32, size)), loop,
        after);
    ir_set_operand(done, 0, ir_constant(builder.function, IR_I32, 0));
    ir_set_operand(done, 1, next);
}

static void expand(struct ir_value *move)
{
    /* A device function's parameters can only be read at constant offsets. */
    bool can_loop = ir_operand(move, 1)->type != IR_PTR_PARAM || move->block->function->is_kernel;
    uint32_t done = 0;
    if (can_loop && move->size / unit_of(move) > LONGEST_WRITTEN_OUT) {
        done = move->size / GROUP_SIZE * GROUP_SIZE;
        move_in_loop(move, done);
    }
    struct ir_builder builder = ir_builder_before(move);
    for (; done < move->size; done += GROUP_SIZE) {
        move_group(&builder, move, ir_operand(move, 0), ir_operand(move, 1), done,
                   move->size - done < GROUP_SIZE ? move->size : done + GROUP_SIZE);
    }
    ir_remove(move);
}

bool pass_expand_copies(struct ir_function *function, struct arena *scratch)
{
    if (!ir_contains(function, IR_COPY) && !ir_contains(function, IR_FILL))
        return false;
    struct ir_value_list moves = {0};
    IR_FOR_EACH_INSTRUCTION(value, function) {
        if (value->opcode == IR_COPY || value->opcode == IR_FILL)
            ARRAY_PUSH(scratch, &moves, value);
    }
    for (uint32_t i = moves.count; i-- > 0;)
        expand(moves.items[i]);
    return moves.count > 0;
}
