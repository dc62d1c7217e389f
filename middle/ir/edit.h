/* Changing code. These keep use lists, predecessor lists and phis in step with each other. */
#ifndef MIDDLE_IR_EDIT_H
#define MIDDLE_IR_EDIT_H

#include "middle/ir/ir.h"

/* Values (edit.c) */

/* Makes a value that is in no block yet, with room for `capacity` operands. */
struct ir_value *ir_value_create(struct ir_function *function, enum ir_opcode opcode,
                                 enum ir_type type, uint32_t capacity);

/* A copy of `original` for `function`, with no operands yet. */
struct ir_value *ir_value_copy(struct ir_function *function, const struct ir_value *original);

void ir_add_operand(struct ir_function *function, struct ir_value *user, struct ir_value *operand);
void ir_use_set(struct ir_use *use, struct ir_value *value);

static inline void ir_set_operand(struct ir_value *user, uint32_t index, struct ir_value *operand)
{
    ir_use_set(&user->operands[index], operand);
}

/* For an instruction that is in a block. */
void ir_set_opcode(struct ir_value *instruction, enum ir_opcode opcode);

/* The last operand takes the place of the one that goes. */
void ir_remove_operand(struct ir_value *user, uint32_t index);

/* Puts an instruction before `before`, or if that is NULL at the end of `block`. If it is in a
 * block already, it moves. */
void ir_place(struct ir_value *instruction, struct ir_block *block, struct ir_value *before);

/* Takes an instruction out for good: its `block` becomes NULL. Whatever uses it must go too. */
void ir_remove(struct ir_value *instruction);

void ir_replace_uses(struct ir_value *value, struct ir_value *replacement);

/* Replaces the instruction's uses, and removes it. */
void ir_replace(struct ir_value *instruction, struct ir_value *replacement);

/* A new phi, whose operands are all undefined. */
struct ir_value *ir_phi_create(struct ir_block *block, enum ir_type type);

/* Makes ids dense again, and increasing through the blocks and their instructions. */
void ir_renumber(struct ir_function *function);

/* Compaction, for cache locality: if a large function's instructions lie scattered in memory,
 * copies them together. That invalidates every pointer to an instruction or a block. Also
 * renumbers. */
void ir_compact(struct ir_function *function);

/* Blocks and edges (graph.c) */

/* Makes an empty block, the function's last. The name may be NULL, and need not be unique. */
struct ir_block *ir_block_create(struct ir_function *function, const char *name);
void ir_block_move_after(struct ir_block *block, struct ir_block *previous);

/* Adds a successor. Its phis gain the operands that they have for the predecessor `like`, or
 * undefined ones if that is NULL. */
void ir_edge_add(struct ir_block *from, struct ir_block *to, const struct ir_block *like);

/* Redirects the edge from `from` to `to`, so that it goes to `target`; `like` is as above. */
void ir_edge_redirect(struct ir_block *from, struct ir_block *to, struct ir_block *target,
                      const struct ir_block *like);

/* Puts a new block on the edge, and returns it. */
struct ir_block *ir_edge_split(struct ir_block *from, struct ir_block *to);

/* Redirects the edges from `sources` to `block` through one new block, and returns it. */
struct ir_block *ir_block_split_predecessors(struct ir_block *block,
                                             const struct ir_block_list *sources);

/* Removes the block's terminator, and the edges that leave it. */
void ir_remove_terminator(struct ir_block *block);

/* Makes a branch into a jump to `kept`, one of its two successors. */
void ir_branch_to_jump(struct ir_block *block, struct ir_block *kept);

/* Moves `first`, all after it and the successors to a new block. The old one is left open. */
struct ir_block *ir_block_split(struct ir_value *first);

/* Joins to `block` its only successor, which must have no other predecessor. */
void ir_block_merge(struct ir_block *block);

/* Removes a block that no edge enters. Its `function` becomes NULL. */
void ir_block_remove(struct ir_block *block);

bool ir_remove_unreachable_blocks(struct ir_function *function);

#endif
