/* The lifetime of the checkers' state, from the process down to a block. */
#include "runtime/observers/check/check.h"
#include "support/prefix.h"

#include <stdlib.h>
#include <string.h>

static void begin_block(struct block *block)
{
    if (!block->observer_state)
        block->observer_state = ARENA_NEW(&watch_of(block)->arena, struct block_check);
    struct block_check *check = check_of(block);
    check->polling_warps = 0;
    check->last_barrier = NULL;
    check->barrier_count++;
    check->cursor = (struct trace_cursor){0};
    FOR_EACH_BIT(warp, block->live_warps) {
        check->stored_sites[warp] = check->early_arrivals[warp].lanes = 0;
        if (check->last_syncs[warp])
            check->last_syncs[warp]->lanes = 0;
    }
    order_begin_block(block);
    spans_begin_block(block);
    values_begin_block(block);
    copies_begin_block(block);
}

void check_call(const struct site *site, struct gang *gang)
{
    struct block_check *check = check_of(gang->block);
    struct worker_watch *watch = watch_of(gang->block);
    if (site->is_in_library || !watch->launch->plan->calls_library)
        return;
    if (!check->calls)
        check->calls =
            ARENA_NEW_ARRAY(&watch->arena, const struct site *, gang->block->grid->threads);
    FOR_EACH_BIT(warp, gang->warps) {
        FOR_EACH_BIT(lane, gang->active.of[warp])
            check->calls[thread_number((struct thread){gang, warp, lane})] = site;
    }
}

bool is_library_code(struct location where)
{
    const char *path = where.file ? where.file->path : "";
    return starts_with(path, "/usr/include/") || strstr(path, "/thrust/") || strstr(path, "/cub/");
}

const struct site *users_site(const struct block *block, u32 thread, const struct site *site)
{
    const struct site **calls = check_of(block)->calls;
    return site->is_in_library && calls && calls[thread] ? calls[thread] : site;
}

/* The launch may never end, so what has been found is shown now. */
static void show_early(struct worker *worker)
{
    struct worker_watch *watch = worker->observer_state;
    struct session *session = watch->launch->session;
    struct findings *findings = &watch->check->findings;
    if (findings->list.count == watch->check->shown_count)
        return;
    watch->check->shown_count = findings->list.count;
    progress_hide(worker->grid);
    pthread_mutex_lock(&session->lock);
    findings_show(session, findings);
    pthread_mutex_unlock(&session->lock);
    ARRAY_FOR_EACH(finding, &findings->list)
        (*finding)->count = 0;
}

void check_begin(struct session *session)
{
    struct observer *observer = &session->observer;
    session->checker = ARENA_NEW(&session->arena, struct session_check);
    observer->wants_gaps = true;
    observer->still_running = show_early;
    observer->begin_block = begin_block;
    observer->barrier_opened = check_barrier_opened;
    observer->lanes_synchronized = check_warp_sync;
    observer->deadlocked = check_deadlock;
    observer->finds_races = session_checks(session, KIND_RACE);
    observer->before_operation = values_step;
    observer->copy_landed = copies_landed;
    observer->call_wrote = values_call_wrote;
    observer->call_prints = values_call_prints;
    observer->call_allocated = check_call_allocated;
    observer->call_frees = check_call_frees;
    observer->call_refused = check_call_refused;
    observer->queued = launch_tree_queued;
    observer->end_children = launch_tree_end;
    observer->allocated = host_allocated;
    observer->freed = host_freed;
    observer->written = host_wrote;
    observer->refused = host_refused;
    observer->host_faulted = crash_note;
    observer->failed = failures_note;
    observer->submitted = submission_create;
    observer->begin_submission = submission_begin;
    observer->end_submission = submission_end;
    observer->waited = submissions_awaited;
    observer->watches_host = guard_is_wanted;
}

void check_begin_launch(struct launch_watch *launch)
{
    struct launch_check *check = launch->check = ARENA_NEW(&launch->arena, struct launch_check);
    check->has_repeated_value =
        ARENA_NEW_ARRAY(&launch->arena, atomic_bool, launch->plan->sites.count);
    pthread_mutex_init(&check->lock, NULL);
    launch->grid->fault_stream = open_memstream(&check->fault_text, &check->fault_size);
    const struct client *client = launch->grid->tree->client;
    check->submission = client && checks_for(launch, KIND_RACE) ? client->submission : NULL;
    if (!launch->session->checker->has_launched)
        journal_write(launch->session, "checked", json_true());
    launch->session->checker->has_launched = true;
    order_begin_launch(launch);
    spans_begin_launch(launch);
    launch->session->checker->running_launches++;
}

void check_begin_worker(struct worker_watch *watch)
{
    watch->check = ARENA_NEW(&watch->arena, struct worker_check);
    footprint_begin_worker(watch);
    watch->check->recent =
        ARENA_NEW_ARRAY(&watch->arena, struct recent_span, watch->launch->plan->sites.count);
}

void check_end_worker(struct worker_watch *watch)
{
    struct launch_check *launch = watch->launch->check;
    order_unlock_atomics(&launch->order, watch); /* a fault may have cut it short */
    footprint_end_worker(watch);
    pthread_mutex_lock(&launch->lock);
    ARRAY_FOR_EACH(finding, &watch->check->findings.list)
        findings_add(&launch->arena, &launch->findings, *finding);
    pthread_mutex_unlock(&launch->lock);
}

static bool is_bad_address(enum kind kind)
{
    return kind == KIND_OUT_OF_BOUNDS || kind == KIND_MISALIGNED || kind == KIND_USE_AFTER_FREE;
}

/* Adds the executor's own report of a fault, unless a checker has a better one for the address. */
static void add_fault(struct launch_watch *launch)
{
    struct launch_check *check = launch->check;
    const struct grid *grid = launch->grid;
    struct finding fault = {grid->status == EXECUTOR_DEADLOCK ? KIND_DEADLOCK : KIND_FAULT,
                            SEVERITY_ERROR, .text = check->fault_text, .kernel = launch->plan->name,
                            .count = 1};
    if (grid->fault_instruction)
        fault.where = session_place(launch->plan, grid->fault_instruction);
    bool is_of_address =
        grid->status == EXECUTOR_ILLEGAL_ADDRESS || grid->status == EXECUTOR_MISALIGNED_ADDRESS;
    ARRAY_FOR_EACH(finding, &check->findings.list) {
        if (is_of_address && is_bad_address((*finding)->kind))
            return;
    }

    const char *message = strstr(fault.text, "error: ");
    message = message       ? message + strlen("error: ")
              : *fault.text ? fault.text
                            : "the kernel failed";
    if (fault.kind == KIND_DEADLOCK && strchr(message, ' '))
        message = strchr(message, ' ') + 1;
    fault.subject = fault.message = arena_substring(&check->arena, message, strcspn(message, "\n"));
    findings_add(&check->arena, &check->findings, &fault);
}

void check_end_launch(struct launch_watch *launch)
{
    struct launch_check *check = launch->check;
    if (launch->grid->fault_stream && fclose(launch->grid->fault_stream) == 0 &&
        launch->grid->status && !launch->grid->has_failed_child)
        add_fault(launch);
    launch->session->checker->has_failed |= launch->grid->status != EXECUTOR_SUCCESS;
    findings_show(launch->session, &check->findings);
    order_end_launch(launch);
    launch->session->checker->running_launches--;
    regions_sweep(launch->session);

    free(check->fault_text);
    arena_release(&check->arena);
}

void check_finish(struct session *session)
{
    failures_report(session);
    guard_end(session);
    if (session_checks(session, KIND_LEAK) && !session->checker->has_failed)
        host_report_leaks(session);
    findings_finish(session);
}
