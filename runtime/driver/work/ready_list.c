/* The ready list: which stream runs next. A program may have any number of streams with work, so
 * nothing here searches them all. Streams are sorted by their first operations' tickets, and one
 * that waits for another is filed under the ticket that it waits for.
 *
 * Each sorted set is a `struct ranges`, whose ranges are one ticket long. */
#include "runtime/driver/work/work.h"
#include "runtime/executor/memory/ranges.h"

static struct {
    struct ranges busy;
    struct ranges ready[2]; /* by whether the operation runs kernels */
    struct arena arena;
    struct pointer_table waiting; /* by ticket: streams, linked by next_waiting */
} ready_list;

static void add(struct ranges *order, CUstream stream)
{
    if (!ranges_add(order, (struct allocation){stream->turn.ticket, 1, .host = stream}))
        arena_fail();
}

static void remove_from(struct ranges *order, CUstream stream)
{
    struct allocation *place = ranges_find(order, stream->turn.ticket, 1);
    if (place)
        ranges_remove(order, place);
}

static CUstream first_from(const struct ranges *order, uint64_t ticket)
{
    const struct allocation *place = ranges_find(order, ticket, SIZE_MAX);
    return place ? place->host : NULL;
}

void ready_list_enter(CUstream stream, uint64_t ticket, bool runs_kernels, uint64_t awaited)
{
    stream->turn = (struct ready_list_entry){ticket, .runs_kernels = runs_kernels};
    add(&ready_list.busy, stream);
    if (!awaited) {
        add(&ready_list.ready[runs_kernels], stream);
        return;
    }
    void **waiting = pointer_table_slot(&ready_list.arena, &ready_list.waiting, (void *)awaited);
    stream->turn.next_waiting = *waiting;
    *waiting = stream;
}

void ready_list_start(CUstream stream)
{
    remove_from(&ready_list.ready[stream->turn.runs_kernels], stream);
}

void ready_list_finish(CUstream stream)
{
    const void *ticket = (void *)stream->turn.ticket;
    remove_from(&ready_list.busy, stream);
    for (CUstream other = pointer_table_find(&ready_list.waiting, ticket); other;
         other = other->turn.next_waiting)
        add(&ready_list.ready[other->turn.runs_kernels], other);
    pointer_table_remove(&ready_list.waiting, ticket);
}

CUstream ready_list_oldest_ready(bool may_run_kernels)
{
    CUstream other = first_from(&ready_list.ready[false], 0);
    CUstream kernel = may_run_kernels ? first_from(&ready_list.ready[true], 0) : NULL;
    return !other || (kernel && kernel->turn.ticket < other->turn.ticket) ? kernel : other;
}

CUstream ready_list_oldest_of(CUcontext context)
{
    CUstream stream = first_from(&ready_list.busy, 0);
    while (stream && stream->object.owner != context)
        stream = first_from(&ready_list.busy, stream->turn.ticket + 1);
    return stream;
}

void ready_list_release(void)
{
    arena_release(&ready_list.arena);
    ready_list.waiting = (struct pointer_table){0};
}
