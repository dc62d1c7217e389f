/* Loop cloning, peeling and versioning, for unrolling and unswitching. */
#ifndef MIDDLE_PASSES_LOOPS_COPIES_H
#define MIDDLE_PASSES_LOOPS_COPIES_H

#include "middle/analysis/loops.h"
#include "middle/transform/clone.h"
#include "middle/transform/ssa.h"

/* Take the loops in the order of `loops->all`, and leave out those around one that was changed. */
struct copier {
    const struct loops *loops;
    struct cloner cloner;
    struct ssa_variables variables; /* the loops' values that are used after them */
};

struct copier copier_create(struct ir_function *function, const struct loops *loops,
                            struct arena *arena);

/* How many instructions one pass may add to a function, whatever its pragmas say. */
uint64_t copier_budget(const struct ir_function *function);

/* Takes the instructions that a copy will add from that budget, and from the module's. */
void copier_spend(const struct loop *loop, uint64_t *budget, uint64_t size);

/* Call this before the first copy of a loop is made, and `copier_finish` after the last loop. */
void copier_begin(struct copier *copier, const struct loop *loop, struct ir_block *place_after);
void copier_finish(struct copier *copier);

/* Peeling: puts a copy of one iteration on the edge from `from` to the header, and returns the
 * copy's latch. */
struct ir_block *copier_peel(struct copier *copier, const struct loop *loop, struct ir_block *from);

/* Versioning: starts a second loop, which runs instead of the first if `condition` holds. Returns
 * its header, which has copies of the first's phis, and jumps to the first's header: peel its body
 * there. */
struct ir_block *copier_open_version(struct copier *copier, const struct loop *loop,
                                     struct ir_value *condition, const char *name);

/* Once an edge leads back to `version`, gives its phis the values that `like` passes to the first
 * header. */
void copier_close_version(const struct loop *loop, struct ir_block *version,
                          const struct ir_block *like);

#endif
