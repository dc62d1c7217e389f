/* Reports a use of an undefined value. The finding is at the read, since that is where a write is
 * missing, and a note points to the use. */
#include "runtime/observers/check/check.h"
#include "support/prefix.h"

#include <inttypes.h>

static void describe_read(struct thread thread, struct cause cause, struct finding *finding)
{
    struct block *block = thread.gang->block;
    struct worker_watch *watch = watch_of(block);
    const struct operation *read = &cause.site->operation;
    struct span span;
    if (!is_access(read) || is_on_stack(block, cause.address, 1) ||
        !span_find_nearest(cause.site, block, cause.address, &span)) {
        finding->message = "read of memory where nothing has been written";
        return;
    }
    finding->subject = span_name(watch, &span);
    finding->message = arena_format(&watch->arena, "%u-byte %s at offset %" PRIu64 " of %s, %s",
                                    read->detail.access.size, access_noun(cause.site),
                                    cause.address - span.start, finding->subject,
                                    cause.is_partial ? "only part of which has been written"
                                                     : "where nothing has been written");
    if (span.region)
        note_region(finding, span.region);
}

static const char *describe_register(struct arena *arena, const char *name)
{
    return starts_with(name, UNSET_PREFIX)
               ? arena_format(arena, "variable '%s' is read before it is set",
                              name + sizeof UNSET_PREFIX - 1)
               : arena_format(arena, "a variable is read before it is set (register %s)", name);
}

/* Thrust and CUB compare the unset items of a partial tile, and then drop the result, so we ignore
 * those. What they read from global memory is still reported. */
static bool is_librarys_own(struct cause cause)
{
    const struct operation *source = &cause.site->operation;
    const struct ptx_line *line = source->instruction->line;
    bool is_global = is_access(source) && cause.address - SHARED_WINDOW >= WINDOW_SIZE &&
                     cause.address - LOCAL_WINDOW >= WINDOW_SIZE;
    return !is_global && line && is_library_code(line->where);
}

void values_report(struct thread thread, struct cause cause, enum consequence consequence,
                   const struct ptx_instruction *use)
{
    static const char *const notes[] = {
        [DECIDES_BRANCH] = "the undefined value decides a branch here",
        [DECIDES_ADDRESS] = "the undefined value decides an address here",
        [REACHES_GLOBAL_MEMORY] = "the undefined value reaches global memory here",
        [REACHES_ATOMIC] = "the undefined value is given to an atomic here",
        [IS_PRINTED] = "the undefined value is printed here",
    };
    if ((consequence == DECIDES_BRANCH || consequence == DECIDES_ADDRESS) && is_librarys_own(cause))
        return;
    struct worker_watch *watch = watch_of(thread.gang->block);
    const struct operation *source = &cause.site->operation;
    bool is_shuffle = source->opcode == OP_COLLECTIVE;
    struct finding *finding =
        finding_count(thread, is_shuffle ? KIND_BARRIER_DIVERGENCE : KIND_UNINITIALIZED,
                      SEVERITY_ERROR, cause.site, NULL);
    if (!finding)
        return;
    finding_note(finding, (struct event){.where = session_place(watch->launch->plan, use)},
                 notes[consequence]);
    if (is_shuffle)
        finding->message = arena_format(
            &watch->arena, "the shuffle reads lane %u, which is not running or not in its mask",
            (u32)cause.address);
    else if (source->opcode == OP_UNSET)
        finding->subject = finding->message =
            describe_register(&watch->arena, source->detail.written->name);
    else
        describe_read(thread, cause, finding);
    if (is_access(source) && !source->detail.access.is_spill)
        watch->check->recent[cause.site->index].undefined = finding;
}
