/* The common atomics, a lane at a time. These are the twins of lanes/update.h.
 *
 * One host thread runs a whole block, so those on shared memory are plain reads and writes. Where
 * all lanes have one address in global memory, the interpreter's handler is faster, since it merges
 * them.
 */
#include "runtime/executor/native/write/writer.h"

/* Of the old value a and the operands b and c. */
static const char *meaning_of(const struct flow_op *op)
{
    const struct memory_access *access = &op->operation->detail.access;
    bool is_signed = access->type == PTX_S32 || access->type == PTX_S64;
    if (access->type == PTX_F64)
        return "(as:i64 (exact.add (as:f64 a) (as:f64 b)))";
    if (access->type == PTX_F32)
        return op->access.region == REGION_SHARED
                   ? "s = (fadd (as:f32 a) (as:f32 b)) (select (uno s s) 0x7fffffff (as:i32 s))"
                   : "x = (select (eq (and a 0x7f800000) 0) (and a 0x80000000) a)"
                     "y = (select (eq (and b 0x7f800000) 0) (and b 0x80000000) b)"
                     "s = (fadd (as:f32 x) (as:f32 y)) w = (as:i32 s)"
                     "(select (uno s s) 0x7fffffff"
                     "        (select (eq (and w 0x7f800000) 0) (and w 0x80000000) w))";
    const char *const meanings[UPDATE_MBARRIER + 1] = {
        [UPDATE_ADD] = "(add a b)",
        [UPDATE_MIN] = is_signed ? "(smin a b)" : "(umin a b)",
        [UPDATE_MAX] = is_signed ? "(smax a b)" : "(umax a b)",
        [UPDATE_AND] = "(and a b)",
        [UPDATE_OR] = "(or a b)",
        [UPDATE_XOR] = "(xor a b)",
        [UPDATE_INCREMENT] = "(select (uge a b) 0 (add a 1))",
        [UPDATE_DECREMENT] = "(select (or (eq a 0) (ugt a b)) b (sub a 1))",
        [UPDATE_EXCHANGE] = "b",
        [UPDATE_COMPARE_EXCHANGE] = "(select (eq a b) c a)",
    };
    return meanings[access->update];
}

/* An unknown pointer may lead to shared memory, where a float is added differently. */
bool write_has_atomic(const struct writer *writer, const struct flow_op *op)
{
    const struct memory_access *access = &op->operation->detail.access;
    struct lane_shape index = op->sources[INDEX]->shape;
    if (access->size < sizeof(u32) || !meaning_of(op) || op->access.region == REGION_LOCAL)
        return false;
    return op->access.region == REGION_SHARED ||
           ((!writer->lanes || index.kind == SHAPE_VARYING || index.stride) &&
            (access->type != PTX_F32 || write_aliasing(op) == ALIAS_GLOBAL));
}

/* Returns the old value. A value that would not change is not written. */
static struct llvm_value update_globally(struct writer *writer, const struct flow_op *op,
                                         struct llvm_value pointer, struct llvm_value b,
                                         struct llvm_value c)
{
    struct llvm_text *text = writer->text;
    const struct memory_access *access = &op->operation->detail.access;
    if (access->update == UPDATE_ADD && access->type != PTX_F32 && access->type != PTX_F64)
        return text_let(text, b.type, 0, "atomicrmw add %T, %T seq_cst", pointer, b);

    struct llvm_label again = text_label(text), end = text_label(text);
    text_jump(text, again);
    text_place(text, again);
    struct llvm_value old = text_let(text, b.type, 0, "load atomic %Y, %T monotonic, align %u", b,
                                     pointer, (u32)access->size);
    struct llvm_value new = EXPRESS(text, meaning_of(op), old, b, c);
    text_require(text, EXPRESS(text, "(ne a b)", old, new), end, ODDS_EVEN);
    struct llvm_value pair =
        text_let(text, b.type, 0, "cmpxchg %T, %T, %T seq_cst monotonic", pointer, old, new);
    text_branch(text, text_let(text, TYPE_I1, 0, "extractvalue { %Y, i1 } %N, 1", b, pair), end,
                again, ODDS_ALMOST_ALWAYS);
    text_place(text, end);
    return old;
}

struct llvm_value write_atomic(struct writer *writer, const struct flow_op *op,
                               struct llvm_value host, struct llvm_value offsets)
{
    struct llvm_text *text = writer->text;
    enum llvm_type type = type_of_size(op->operation->detail.access.size, false);
    struct llvm_value operands[] = {offsets, write_lanes(writer, op->sources[OPERAND], type, true),
                                    write_lanes(writer, op->sources[OPERAND + 1], type, true)};
    struct lane_loop loop = write_begin_lanes(writer, operands, COUNT_OF(operands));
    struct llvm_value pointer = EXPRESS(text, "(at a b)", host, loop.values[0]), old;
    if (op->access.region == REGION_SHARED) {
        old = text_load(text, pointer, type, 0, ALIAS_SHARED);
        text_store(text, pointer,
                   EXPRESS(text, meaning_of(op), old, loop.values[1], loop.values[2]),
                   ALIAS_SHARED);
    } else {
        old = update_globally(writer, op, pointer, loop.values[1], loop.values[2]);
    }

    /* Each result takes the place of its lane's operand. */
    bool collects = op->result && writer->lanes;
    if (collects)
        text_store(text,
                   EXPRESS(text, "(at a (mul b c))", writer->buffers[1], loop.lane,
                           NUMBER(writer, type_bits(type) / 8)),
                   old, ALIAS_ANY);
    write_end_lanes(writer, &loop);
    return collects ? text_load(text, writer->buffers[1], type, writer->lanes, ALIAS_ANY) : old;
}
