/* Cuts a basic block that has become hot into segments, and puts them in its place.
 *
 * A segment takes one vector of lanes through all its operations before the next. A warp must still
 * seem to move in step, as careless kernels expect, so no lane may load what another stores within
 * one segment. Where that might happen, the segment ends.
 */
#include "runtime/executor/native/generate.h"
#include "runtime/executor/run/run.h"

#include <string.h>
#include <sys/mman.h>

enum { LONGEST_SEGMENT = 512, LONGEST_BLOCK = 8192, WIDEST_STREAM = 1 << 16, CODE_ALIGNMENT = 64 };

struct compiler {
    struct arena arena, *lasting;
    const struct gang *gang;
    struct assembler assembler;
    struct items items;
    ARRAY(struct operation) operations; /* the block's new ones */
    ARRAY(struct unplaced {
        struct segment *segment;
        u32 starts[2];
    })
    unplaced;

    /* The segment being built. */
    struct span span;
    struct stream streams[MOST_STREAMS];
};

static u32 part_count(const struct operation *operation)
{
    return operation->opcode == OP_LOAD_QUADS || operation->opcode == OP_STORE_QUADS ? QUAD_WORDS
                                                                                     : 1;
}

static const struct operation *parts_of(const struct operation *operation)
{
    return part_count(operation) > 1 ? operation->detail.fused.parts : operation;
}

/* ---- Streams ---- */

static bool may_stream(const struct operation *operation)
{
    const struct access *access = &operation->detail.access;
    return is_access(operation) && !operation->is_guarded && !access->polls && !access->is_half &&
           !access->is_async;
}

static enum shape shape_of(const struct gang *gang, const struct operation *operation)
{
    return gang->histories[operation->detail.access.history].shape;
}

static bool belongs_to(const struct stream *stream, const struct operation *operation, u32 pitch)
{
    const struct access *a = &stream->lowest.detail.access, *b = &operation->detail.access;
    u64 distance = (u64)b->offset - (u64)a->offset;
    return stream->pitch == pitch && a->survey == b->survey && a->space == b->space &&
           is_same_place(stream->lowest.source[BASE], operation->source[BASE]) &&
           is_same_place(stream->lowest.source[SHIFT], operation->source[SHIFT]) &&
           a->index_kind == b->index_kind && a->scale == b->scale && a->shift == b->shift &&
           a->whole_size == b->whole_size && (distance - b->skew + a->skew) % a->whole_size == 0 &&
           distance + WIDEST_STREAM < 2 * (u64)WIDEST_STREAM;
}

static void widen(struct stream *stream, const struct operation *operation)
{
    struct access *lowest = &stream->lowest.detail.access;
    const struct access *access = &operation->detail.access;
    if (access->offset < lowest->offset) {
        stream->size += (u32)(lowest->offset - access->offset);
        lowest->offset = access->offset;
        lowest->skew = access->skew;
    }
    u32 end = (u32)(access->offset - lowest->offset) + access->size;
    stream->size = end > stream->size ? end : stream->size;
    if (operation->opcode == OP_STORE)
        stream->lowest.opcode = OP_STORE;
}

enum clash { NO_CLASH, CLASH_UNLESS_APART, CLASH };

/* Different pointers usually point to different arrays, which is checked as the segment starts. */
static enum clash clash_between(const struct item *earlier, const struct item *later)
{
    const struct operation *x = earlier->operation, *y = later->operation;
    const struct access *a = &x->detail.access, *b = &y->detail.access;
    if (x->opcode == y->opcode ||
        (a->space != b->space && a->space != PTX_GENERIC && b->space != PTX_GENERIC))
        return NO_CLASH;
    if (earlier->stream == later->stream)
        return a->offset == b->offset ? NO_CLASH : CLASH;
    return a->space == PTX_SHARED || is_same_place(x->source[BASE], y->source[BASE])
               ? CLASH
               : CLASH_UNLESS_APART;
}

/* An access needs its index before the segment starts, and a survey that lasts until it ends. */
static bool admit_access(struct compiler *compiler, struct item *item, enum shape shape)
{
    struct span *span = &compiler->span;
    const struct operation *operation = item->operation;
    const struct access *access = &operation->detail.access;
    u32 pitch = shape == SHAPE_CONSECUTIVE ? access->size : 0;
    item->stream = 0;
    while (item->stream < span->stream_count &&
           !belongs_to(&compiler->streams[item->stream], operation, pitch))
        item->stream++;
    if (item->stream == MOST_STREAMS)
        return false;

    u32 apart = 0;
    for (const struct item *earlier = &compiler->items.items[span->first]; earlier < item;
         earlier++) {
        if (is_same_place(earlier->operation->result, operation->source[INDEX]))
            return false;
        if (!is_access(earlier->operation))
            continue;
        enum clash clash = clash_between(earlier, item);
        if (clash == CLASH ||
            (access->takes_survey && earlier->operation->detail.access.survey == access->survey))
            return false;
        apart |= (u32)(clash == CLASH_UNLESS_APART) << earlier->stream;
    }

    if (item->stream == span->stream_count)
        compiler->streams[span->stream_count++] = (struct stream){*operation, .pitch = pitch};
    widen(&compiler->streams[item->stream], operation);
    FOR_EACH_BIT(other, apart) {
        u32 later = other > item->stream ? other : item->stream;
        compiler->streams[later].avoided |= 1U << (other + item->stream - later);
    }
    return true;
}

/* ---- Segments ---- */

/* Adds an operation to the segment if it can be. A refusal may leave streams wider than is needed.
 */
static bool admit(struct compiler *compiler, const struct operation *operation)
{
    struct span *span = &compiler->span;
    const struct operation *first = parts_of(operation);
    if (span->end - span->first >= LONGEST_SEGMENT)
        return false;
    if (!may_stream(first) && !can_generate(operation, compiler->assembler.vector_lanes))
        return false;
    for (u32 i = 0; may_stream(first) && i < part_count(operation); i++) {
        enum shape shape = shape_of(compiler->gang, first);
        if (!can_generate_access(first, shape, compiler->assembler.vector_lanes) ||
            !admit_access(compiler, &compiler->items.items[span->end + i], shape))
            return false;
    }
    span->end += part_count(operation);
    return true;
}

static void add_segment(struct compiler *compiler, const struct operation *first,
                        const struct operation *end)
{
    struct assembler *assembler = &compiler->assembler;
    size_t size = (size_t)(end - first) * sizeof *first;
    struct unplaced unplaced = {.segment = ARENA_NEW(compiler->lasting, struct segment)};
    *unplaced.segment = (struct segment){
        .constants = native_constants,
        .operations = arena_grow(compiler->lasting, first, size, size + sizeof *first),
        .streams = arena_copy(compiler->lasting, compiler->streams,
                              compiler->span.stream_count * sizeof(struct stream)),
        .stream_count = compiler->span.stream_count,
    };
    for (u32 has_idle_lanes = 0; has_idle_lanes < 2; has_idle_lanes++) {
        while (assembler->bytes.count % CODE_ALIGNMENT)
            x86_bytes(assembler, 0, 1);
        unplaced.starts[has_idle_lanes] = assembler->bytes.count;
        generate_segment(assembler, compiler->span, has_idle_lanes);
    }
    ARRAY_PUSH(&compiler->arena, &compiler->unplaced, unplaced);

    struct operation native = {.care = CARE_WATCHED,
                               .opcode = OP_SEGMENT,
                               .detail.segment = unplaced.segment,
                               .instruction = first->instruction};
    native.run = compiler->gang->block->grid->code->vectors->find_handler(&native);
    ARRAY_PUSH(&compiler->arena, &compiler->operations, native);
}

/* The interpreter does logic for a whole gang at once, so a segment neither starts nor ends with
 * it. Nor is one operation alone worth a segment, unless it is an access. Returns the next
 * operation. */
static const struct operation *compile_from(struct compiler *compiler,
                                            const struct operation *first)
{
    struct span *span = &compiler->span;
    *span = (struct span){&compiler->items, span->end, span->end, compiler->streams, 0};
    const struct operation *end = first;
    while (!is_logic(first) && end->run && admit(compiler, end))
        end++;
    for (; end > first && is_logic(end - 1); end--)
        span->end--;
    if (span->end - span->first > 1 || (end > first && is_access(first))) {
        add_segment(compiler, first, end);
        return end;
    }
    span->end = span->first + part_count(first);
    ARRAY_PUSH(&compiler->arena, &compiler->operations, *first);
    return first + 1;
}

/* Returns false if the system allows no new code. */
static bool place_code(struct compiler *compiler, struct program *program)
{
    size_t size = compiler->assembler.bytes.count;
    char *code = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (code == MAP_FAILED)
        return false;
    ARRAY_PUSH(&program->arena, &program->mappings, (struct mapping){code, size});
    memcpy(code, compiler->assembler.bytes.items, size);
    ARRAY_FOR_EACH(unplaced, &compiler->unplaced) {
        unplaced->segment->for_full_warps = (machine_code *)(code + unplaced->starts[0]);
        unplaced->segment->for_any_lanes = (machine_code *)(code + unplaced->starts[1]);
    }
    return mprotect(code, size, PROT_READ | PROT_EXEC) == 0;
}

static const struct operation *compile(struct gang *gang, const struct operation *operations,
                                       const struct operation *last)
{
    struct program *program = gang->block->grid->kernel->program;
    struct compiler compiler = {
        .lasting = &program->arena,
        .gang = gang,
        .assembler = {&compiler.arena, .vector_lanes = gang->block->grid->code->vectors->lanes}};
    for (const struct operation *operation = operations; operation <= last; operation++) {
        for (u32 i = 0; i < part_count(operation); i++)
            ARRAY_PUSH(&compiler.arena, &compiler.items,
                       (struct item){.operation = parts_of(operation) + i});
    }
    for (const struct operation *next = operations;
         next < last && compiler.items.count <= LONGEST_BLOCK;)
        next = compile_from(&compiler, next);
    ARRAY_PUSH(&compiler.arena, &compiler.operations, *last);

    if (compiler.unplaced.count > 0 && place_code(&compiler, program))
        operations = arena_copy(&program->arena, compiler.operations.items,
                                compiler.operations.count * sizeof *last);
    arena_release(&compiler.arena);
    return operations;
}

static bool has_seen_all_shapes(const struct gang *gang, const struct operation *operation)
{
    for (; operation->run; operation++) {
        if (may_stream(parts_of(operation)) && shape_of(gang, parts_of(operation)) == SHAPE_UNSEEN)
            return false;
    }
    return true;
}

/* Other workers go on with the old operations until they next come to the block. */
void run_warming(const struct operation *operation, struct gang *gang)
{
    struct warming *warming = operation->detail.warming;
    struct program *program = gang->block->grid->kernel->program;
    if (++warming->runs < program->device->runs_before_native ||
        !has_seen_all_shapes(gang, operation) || pthread_mutex_trylock(&program->lock) != 0)
        return;
    if (warming->block->operations == operation)
        warming->block->operations = compile(gang, operation + 1, warming->block->last);
    pthread_mutex_unlock(&program->lock);
}

void native_release(struct program *program)
{
    ARRAY_FOR_EACH(mapping, &program->mappings)
        munmap(mapping->start, mapping->size);
}
