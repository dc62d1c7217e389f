/* The native tier: machine code for the basic blocks that run most.
 *
 * An interpreted operation reads its sources from memory and writes its result there. A run of
 * simple ones, called a segment, can instead be one loop over the active vectors of a gang, with
 * its values in the processor's registers. Loads and stores join in if their addresses were last
 * seen to be consecutive or alike. Their checks are made once, before the loop, and if any fails,
 * the segment's own operations are interpreted. So machine code never faults, waits or branches,
 * and everything hard has only one implementation.
 */
#ifndef RUNTIME_EXECUTOR_NATIVE_NATIVE_H
#define RUNTIME_EXECUTOR_NATIVE_NATIVE_H

#include "runtime/executor/code.h"

enum { MOST_STREAMS = 24 };

/* How the addresses within a vector of lanes lie. */
enum shape { SHAPE_UNSEEN, SHAPE_ALIKE, SHAPE_CONSECUTIVE, SHAPE_SCATTERED };

/* Accesses whose addresses differ by constants, and so are checked together. */
struct stream {
    struct operation lowest; /* an access to its first byte */
    u32 size;                /* from there to its last, for one lane */
    u32 pitch;
    u32 avoided; /* the earlier streams that it must not overlap, as a set */
};

/* Where a stream is, this time: a lane's address is origin + index * scale. */
struct course {
    u64 origin, later_origin; /* the second is a guess, for prefetching */
    const s32 *indices;
};

/* A vector is named by the byte at which its lanes start in a set of lanes. */
typedef void machine_code(char *registers, const struct course *courses, const u32 *active,
                          const void *constants, u32 vectors);

struct segment {
    machine_code *for_full_warps, *for_any_lanes;
    const void *constants;
    const struct operation *operations; /* which it stands for, up to one with no handler */
    const struct stream *streams;
    u32 stream_count;
};

/* The state of a basic block's first operation, which counts its runs until it is compiled. */
struct warming {
    struct basic_block *block;
    _Atomic u32 runs;
};

handler run_warming;

struct program;
void native_release(struct program *program);

#endif
