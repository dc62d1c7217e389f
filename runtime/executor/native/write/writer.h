/* What the parts of the writer share. */
#ifndef RUNTIME_EXECUTOR_NATIVE_WRITE_WRITER_H
#define RUNTIME_EXECUTOR_NATIVE_WRITE_WRITER_H

#include "runtime/executor/native/machine.h"
#include "runtime/executor/native/write/text.h"
#include "runtime/executor/native/write/write.h"

/* A value's base for each segment, or its one vector. */
struct parts {
    struct llvm_value of[MOST_SEGMENTS];
};

struct block_state {
    struct llvm_label test, run; /* the first finds out whether any lanes wait here */
    struct llvm_value waiting;   /* a variable: those lanes */
};

struct writer {
    struct llvm_text *text;
    struct flow *flow;
    const struct global_memory *memory;
    u32 lanes; /* of a vector, or 0 if a unit is one thread */

    struct parts *defined, *variables; /* by value */
    struct parts *groups;              /* by op: where a group of loads reads */
    struct block_state *blocks;
    struct llvm_label *resumes; /* by safepoint */

    struct llvm_value machine, fuel;
    struct llvm_value buffers[3]; /* each has room for a vector */
    struct llvm_value unit_number;
    struct llvm_label unit_exits, unit_waits, unit_pauses;

    const struct flow_block *block;
    struct llvm_value mask;
    bool is_whole; /* the mask is a constant */
};

#define EXPRESSION(writer, ...) EXPRESS((writer)->text, __VA_ARGS__)
#define NUMBER(writer, number) text_number((writer)->text, (u64)(number))

#define MACHINE_FIELD(writer, field, type)                                                         \
    text_field((writer)->text, offsetof(struct machine_state, field), type)

/* Each use reads its field anew, so that only the unit's number takes a register. */
#define UNIT_FIELD(writer, field, type)                                                            \
    write_load_at(writer, write_unit(writer), offsetof(struct simd_unit, field), type, 0,          \
                  ALIAS_FIXED)

/* ---- values.c ---- */

struct llvm_value write_unit(struct writer *writer);
void write_set_safepoint(struct writer *writer, struct llvm_value safepoint);

struct llvm_value write_load_at(struct writer *writer, struct llvm_value pointer, u64 offset,
                                enum llvm_type type, u32 lanes, enum aliasing aliasing);
void write_store_at(struct writer *writer, struct llvm_value pointer, u64 offset,
                    struct llvm_value value, enum aliasing aliasing);

enum llvm_type type_of_width(enum width width, bool is_float);
enum llvm_type write_type_of(const struct flow_value *value);
struct llvm_value write_as(struct writer *writer, struct llvm_value term, enum llvm_type type);

/* These read a value as `type`. A raw NaN is made canonical if `is_exact`. The second yields a
 * scalar if all lanes are alike. */
struct llvm_value write_base(struct writer *writer, const struct flow_value *value, u32 segment,
                             enum llvm_type type, bool is_exact);
struct llvm_value write_lanes(struct writer *writer, const struct flow_value *value,
                              enum llvm_type type, bool is_exact);

/* Reads `value` in the form that `like` is kept in. */
struct parts write_parts(struct writer *writer, const struct flow_value *value,
                         const struct flow_value *like, bool is_exact);

/* A vector of scalars, or of short vectors, one for each segment or one for all. */
struct llvm_value write_join_segments(struct writer *writer, const struct llvm_value *parts,
                                      u32 count);

struct parts write_new_variables(struct writer *writer, const struct flow_value *value);

/* Sets a value's variables, in the lanes of `mask` if that is not NULL. */
void write_assign(struct writer *writer, const struct flow_value *value, struct parts parts,
                  const struct llvm_value *mask);
void write_define(struct writer *writer, const struct flow_value *value, struct parts parts);

/* The interpreter's registers. */
struct llvm_value write_read_register(struct writer *writer, struct register_place place,
                                      enum llvm_type type, u32 first, u32 lanes,
                                      enum aliasing aliasing);
void write_fill_register(struct writer *writer, struct register_place place,
                         const struct flow_value *value);

/* ---- ops.c ---- */

void write_op(struct writer *writer, const struct flow_op *op);

/* Has the interpreter run an op, and returns its result, if it has one. */
struct parts write_call_out(struct writer *writer, const struct flow_op *op);
struct llvm_value write_call(struct writer *writer, const struct flow_op *op, size_t function);

/* ---- collectives.c ---- */

void write_collective(struct writer *writer, const struct flow_op *op);

/* ---- addresses.c ---- */

/* Memory that an access is checked against. Addresses count from `start`. */
struct bounds {
    struct llvm_value start, size, host;
    struct llvm_value limit; /* of a bounds cache; see struct bounds cache */
    bool counts_offsets;
};

/* The indices that are in bounds, as words, and where the index 0 leads. */
struct valid_indices {
    struct llvm_value first, count, host;
};

/* Whether an op has a cache of indices, which is used instead of its bounds. */
bool write_has_index_cache(const struct flow_op *op, enum address_region region);

/* For a global access with a 32-bit index. The range is empty if the access is misaligned. */
struct valid_indices write_valid_indices(struct writer *writer, const struct flow_op *op);

/* An index as a number of bytes. */
struct llvm_value write_scaled(struct writer *writer, const struct flow_op *op,
                               struct llvm_value shifted);

struct bounds write_bounds(struct writer *writer, const struct flow_op *op,
                           enum address_region region);

/* The lanes' indices, with the shift added, from what the INDEX source holds. */
struct llvm_value write_shifted(struct writer *writer, const struct flow_op *op,
                                struct llvm_value index);

/* The offsets of those indices from the start of the bounds: in 64 bits, or in 32 where addresses
 * wrap. */
struct llvm_value write_position(struct writer *writer, const struct flow_op *op,
                                 const struct bounds *bounds, struct llvm_value shifted,
                                 s64 distance);

/* Whether `span` bytes at a position are in bounds, and aligned as the access needs. The position
 * is `distance` from the access's own. */
struct llvm_value write_fits(struct writer *writer, const struct flow_op *op,
                             const struct bounds *bounds, struct llvm_value position, s64 distance,
                             u32 span);

enum llvm_type write_index_type(const struct flow_op *op);
enum llvm_type write_element_type(const struct flow_op *op);
enum aliasing write_aliasing(const struct flow_op *op);
struct llvm_value write_widen(struct writer *writer, struct llvm_value element);
struct llvm_value write_stored(struct writer *writer, const struct flow_op *op);

/* ---- regular.c ---- */

struct parts write_regular_load(struct writer *writer, const struct flow_op *op);

/* Returns false, having written nothing, for a store that is better scattered. */
bool write_regular_store(struct writer *writer, const struct flow_op *op);

/* Checks that each segment's lanes, `stride` apart from the bases, are in bounds, or else goes to
 * `otherwise`. Returns their pointers. */
struct parts write_reach(struct writer *writer, const struct flow_op *op, const struct parts *bases,
                         u32 count, s64 stride, struct llvm_label otherwise, enum odds odds);

/* ---- scattered.c ---- */

/* Any access at all. Returns its result, if it has one. */
struct parts write_scattered(struct writer *writer, const struct flow_op *op);

/* A loop over the active lanes, which has one lane of each of some vectors in `values`. */
struct lane_loop {
    struct llvm_value left, lane, values[3];
    struct llvm_label start;
};

struct lane_loop write_begin_lanes(struct writer *writer, const struct llvm_value *vectors,
                                   u32 count);
void write_end_lanes(struct writer *writer, const struct lane_loop *loop);

/* ---- atomics.c ---- */

bool write_has_atomic(const struct writer *writer, const struct flow_op *op);
struct llvm_value write_atomic(struct writer *writer, const struct flow_op *op,
                               struct llvm_value host, struct llvm_value offsets);

/* ---- control.c ---- */

void write_block(struct writer *writer, const struct flow_block *block);
void write_forget_values(struct writer *writer, const struct flow_block *header);

/* ---- suspend.c ---- */

/* Saves what the frame lacks, and leaves the unit at the safepoint. */
void write_suspend(struct writer *writer, const struct flow_safepoint *safepoint);
void write_resume(struct writer *writer, const struct flow_safepoint *safepoint);

/* A guard: takes the op's side exit unless the condition holds. */
void write_side_exit_unless(struct writer *writer, const struct flow_op *op,
                            struct llvm_value condition);

#endif
