/* The arithmetic of addresses, and their checks. See struct memory_access in code.h. */
#include "runtime/executor/native/write/writer.h"

static const struct memory_access *access_of(const struct flow_op *op)
{
    return &op->operation->detail.access;
}

static bool wraps(const struct flow_op *op)
{
    return access_of(op)->space == PTX_SHARED || access_of(op)->space == PTX_LOCAL;
}

struct bounds write_bounds(struct writer *writer, const struct flow_op *op,
                           enum address_region region)
{
    if (region == REGION_SHARED || region == REGION_LOCAL) {
        bool is_shared = region == REGION_SHARED;
        struct llvm_value size = is_shared ? MACHINE_FIELD(writer, shared_size, TYPE_I32)
                                 : writer->flow->code->has_dynamic_stack
                                     ? MACHINE_FIELD(writer, local_size, TYPE_I32)
                                     : text_constant(writer->text, TYPE_I32,
                                                     round_up(writer->flow->code->local_size, 16));
        return (struct bounds){NUMBER(writer, wraps(op)   ? 0
                                              : is_shared ? SHARED_WINDOW
                                                          : LOCAL_WINDOW),
                               wraps(op) ? size : EXPRESSION(writer, "(zext:i64 a)", size),
                               .host = is_shared ? MACHINE_FIELD(writer, shared, TYPE_PTR)
                                                 : UNIT_FIELD(writer, local, TYPE_PTR)};
    }
    u32 own = op->access.bounds_cache;
    return (struct bounds){MACHINE_FIELD(writer, bounds_caches[own].start, TYPE_I64),
                           MACHINE_FIELD(writer, bounds_caches[own].size, TYPE_I64),
                           MACHINE_FIELD(writer, bounds_caches[own].host, TYPE_PTR),
                           MACHINE_FIELD(writer, bounds_caches[own].limit, TYPE_I64),
                           op->access.cache_kind == CACHE_OF_OFFSETS};
}

enum llvm_type write_index_type(const struct flow_op *op)
{
    return access_of(op)->index_kind == INDEX_64 ? TYPE_I64 : TYPE_I32;
}

struct llvm_value write_shifted(struct writer *writer, const struct flow_op *op,
                                struct llvm_value index)
{
    if (access_of(op)->index_kind == INDEX_64)
        return index;
    return EXPRESSION(writer, "(add a (add b c))", index,
                      write_base(writer, op->sources[SHIFT], 0, TYPE_I32, true),
                      NUMBER(writer, access_of(op)->shift));
}

struct llvm_value write_scaled(struct writer *writer, const struct flow_op *op,
                               struct llvm_value shifted)
{
    return EXPRESSION(writer,
                      wraps(op) ? "(mul (resize:i32 a) b)"
                      : access_of(op)->index_kind == INDEX_S32 && !op->access.starts_at_least
                          ? "(mul (sext:i64 a) b)"
                          : "(mul (resize:i64 a) b)",
                      shifted, NUMBER(writer, access_of(op)->scale));
}

/* An offset may hold the address of a variable, which differs from run to run. */
static struct llvm_value write_fixed_part(struct writer *writer, const struct flow_op *op)
{
    u64 bits = (u64)access_of(op)->offset;
    struct llvm_value offset = NUMBER(writer, bits);
    if (memory_is_ours(writer->memory, bits))
        offset = EXPRESSION(writer, "(add a b)", MACHINE_FIELD(writer, memory_start, TYPE_I64),
                            NUMBER(writer, bits - writer->memory->start));
    return EXPRESSION(writer, "(add a b)", write_base(writer, op->sources[BASE], 0, TYPE_I64, true),
                      offset);
}

struct llvm_value write_position(struct writer *writer, const struct flow_op *op,
                                 const struct bounds *bounds, struct llvm_value shifted,
                                 s64 distance)
{
    struct llvm_value scaled = write_scaled(writer, op, shifted);
    if (bounds->counts_offsets)
        return EXPRESSION(writer, "(add (sub a b) c)", scaled, bounds->start,
                          NUMBER(writer, distance));
    return EXPRESSION(
        writer, wraps(op) ? "(add a (trunc:i32 (add (sub b c) d)))" : "(add a (add (sub b c) d))",
        scaled, write_fixed_part(writer, op), bounds->start, NUMBER(writer, distance));
}

bool write_has_index_cache(const struct flow_op *op, enum address_region region)
{
    return op->access.cache_kind == CACHE_OF_INDICES && region != REGION_SHARED &&
           region != REGION_LOCAL;
}

struct valid_indices write_valid_indices(struct writer *writer, const struct flow_op *op)
{
    const struct memory_access *access = access_of(op);
    u32 own = op->access.bounds_cache;
    if (op->access.cache_kind == CACHE_OF_INDICES)
        return (struct valid_indices){
            op->access.starts_at_least
                ? text_constant(writer->text, TYPE_I32, (u32)op->access.least_index)
                : MACHINE_FIELD(writer, bounds_caches[own].start, TYPE_I32),
            MACHINE_FIELD(writer, bounds_caches[own].size, TYPE_I32),
            MACHINE_FIELD(writer, bounds_caches[own].host, TYPE_PTR)};

    /* Both quotients are made positive first, so that they round down. */
    static const char QUOTIENT[] = "(sub (udiv (add (smin (smax a (sub 0 (as:i64 c))) c) c) b) d)";
    struct bounds bounds = write_bounds(writer, op, REGION_GLOBAL);
    struct llvm_value origin =
        write_position(writer, op, &bounds, text_constant(writer->text, TYPE_I32, 0), 0);
    u64 end = (u64)op->access.most_index + 1;
    struct llvm_value scale = NUMBER(writer, access->scale),
                      bytes = NUMBER(writer, end * access->scale);
    struct llvm_value room =
        EXPRESSION(writer, "(sub (sub a b) c)", bounds.size, NUMBER(writer, access->size), origin);
    struct llvm_value first =
        EXPRESSION(writer, "(smax (sub 0 a) b)",
                   EXPRESSION(writer, QUOTIENT, origin, scale, bytes, NUMBER(writer, end)),
                   NUMBER(writer, op->access.least_index));
    struct llvm_value last = EXPRESSION(
        writer, "(smin a b)", EXPRESSION(writer, QUOTIENT, room, scale, bytes, NUMBER(writer, end)),
        NUMBER(writer, end - 1));
    return (struct valid_indices){
        EXPRESSION(writer, "(trunc:i32 a)", first),
        EXPRESSION(writer,
                   "(trunc:i32 (select (eq (and (sub c d) e) 0) (smax (add (sub b a) 1) 0) 0))",
                   first, last, origin, NUMBER(writer, access->skew),
                   NUMBER(writer, access->whole_size - 1U)),
        EXPRESSION(writer, "(at a b)", bounds.host, origin)};
}

/* A rotation moves any misaligned bits to the top, so that one comparison does for both. */
struct llvm_value write_fits(struct writer *writer, const struct flow_op *op,
                             const struct bounds *bounds, struct llvm_value position, s64 distance,
                             u32 span)
{
    u32 alignment = access_of(op)->whole_size;
    u32 skew = (u32)(access_of(op)->skew + distance) % alignment;
    struct llvm_value shift = NUMBER(writer, __builtin_ctz(alignment));
    struct llvm_value limit =
        bounds->limit.name && skew + span == op->access.room
            ? bounds->limit
            : EXPRESSION(writer, "(lshr (usub.sat (add a b) c) d)", bounds->size,
                         NUMBER(writer, alignment), NUMBER(writer, skew + span), shift);
    return EXPRESSION(writer, "w = (sub a b) (ult (fshr w w c) d)", position, NUMBER(writer, skew),
                      shift, limit);
}

/* ---- What moves ---- */

enum llvm_type write_element_type(const struct flow_op *op)
{
    const struct flow_value *value =
        op->operation->opcode == OP_LOAD ? op->result : op->sources[OPERAND];
    return type_of_size(access_of(op)->size, value->is_float && !value->shape.stride);
}

bool write_aliases_anything(const struct flow_op *op)
{
    return access_of(op)->space == PTX_GENERIC && !root_is_global(op->access.root);
}

enum aliasing write_aliasing(const struct flow_op *op)
{
    if (access_of(op)->polls && op->operation->opcode == OP_LOAD)
        return ALIAS_POLLED;
    if (op->access.region == REGION_SHARED)
        return ALIAS_SHARED;
    return write_aliases_anything(op) ? ALIAS_ANY : ALIAS_GLOBAL;
}

struct llvm_value write_widen(struct writer *writer, struct llvm_value element)
{
    return type_is_narrow(element.type) ? EXPRESSION(writer, "(zext:i32 a)", element) : element;
}

struct llvm_value write_stored(struct writer *writer, const struct flow_op *op)
{
    enum llvm_type type = write_element_type(op);
    struct llvm_value term =
        write_lanes(writer, op->sources[OPERAND], type_is_narrow(type) ? TYPE_I32 : type, true);
    return type_is_narrow(type)
               ? EXPRESSION(writer, type == TYPE_I8 ? "(trunc:i8 a)" : "(trunc:i16 a)", term)
               : term;
}
