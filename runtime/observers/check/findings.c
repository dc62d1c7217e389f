/* Counts, merges and shows findings. docs/checking.md has an example of one. */
#include "runtime/observers/check/check.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static void unflatten(u64 number, const u32 extent[3], u32 index[3])
{
    for (int axis = 0; axis < 3; number /= extent[axis++])
        index[axis] = (u32)(number % extent[axis]);
}

static const char *describe_indices(struct arena *arena, const u32 block[3], const u32 thread[3])
{
    return arena_format(arena, "block (%u,%u,%u), thread (%u,%u,%u)", block[0], block[1], block[2],
                        thread[0], thread[1], thread[2]);
}

const char *describe_thread(struct arena *arena, const struct launch *launch, u64 block, u32 thread)
{
    u32 block_index[3], index[3];
    unflatten(block, launch->grid, block_index);
    unflatten(thread, launch->block, index);
    return describe_indices(arena, block_index, index);
}

void finding_set_thread(struct finding *finding, const struct launch *launch, u64 block, u32 thread)
{
    unflatten(block, launch->grid, finding->block);
    unflatten(thread, launch->block, finding->thread);
}

static struct note describe_launch(struct worker_watch *watch, const struct launch_origin *origin)
{
    const struct plan *plan = origin->kernel->code->observer_state;
    return (struct note){
        arena_format(&watch->arena, "it was launched here, by kernel '%s', %s", plan->name,
                     describe_indices(&watch->arena, origin->block, origin->thread)),
        .event.where = session_place(plan, origin->instruction)};
}

struct finding *finding_count(struct thread thread, enum kind kind, enum severity severity,
                              const struct site *site, const struct site *other)
{
    const struct block *block = thread.gang->block;
    struct worker_watch *watch = watch_of(block);
    struct findings *findings = &watch->check->findings;
    if (!checks_for(watch->launch, kind))
        return NULL;

    /* A vector counts once, though each of its elements is a site. */
    bool counts = !is_access(&site->operation) || site->operation.detail.access.skew == 0;
    site = users_site(block, thread_number(thread), site);
    u64 key[] = {kind, severity, site->index, (u64)other};
    struct finding *finding = table_find(&findings->by_key, key, sizeof key);
    if (finding) {
        finding->count += counts;
        return NULL;
    }
    finding = ARENA_NEW(&watch->arena, struct finding);
    *finding = (struct finding){kind,
                                severity,
                                site->where,
                                .subject = "",
                                .kernel = watch->launch->plan->name,
                                .block_number = block->number,
                                .count = counts};
    if (other)
        finding->other = other->where;
    if (block->grid->origin)
        finding->notes[finding->note_count++] = describe_launch(watch, block->grid->origin);
    finding_set_thread(finding, block->grid->launch, block->number, thread_number(thread));
    *table_slot(&watch->arena, &findings->by_key, arena_copy(&watch->arena, key, sizeof key),
                sizeof key) = finding;
    ARRAY_PUSH(&watch->arena, &findings->list, finding);
    return finding;
}

void finding_note(struct finding *finding, struct event event, const char *text)
{
    finding->notes[finding->note_count++] = (struct note){text, event};
}

/* ---- Merging ---- */

static const char *key_of(struct arena *arena, const struct finding *finding)
{
    const struct location *where = &finding->where, *other = &finding->other;
    return arena_format(arena, "%d %d %s:%u %s:%u %s", finding->kind, finding->severity,
                        where->file ? where->file->path : "", where->line,
                        other->file ? other->file->path : "", other->line, finding->subject);
}

static void copy_finding(struct arena *arena, struct finding *copy, const struct finding *finding)
{
    *copy = *finding;
    copy->subject = arena_string(arena, finding->subject);
    copy->message = arena_string(arena, finding->message);
    copy->text = finding->text ? arena_string(arena, finding->text) : NULL;
    for (u32 i = 0; i < finding->note_count; i++)
        copy->notes[i].text = arena_string(arena, finding->notes[i].text);
}

/* Within a launch the example is from the first block, whichever worker ran it. */
struct finding *findings_add(struct arena *arena, struct findings *findings,
                             const struct finding *finding)
{
    struct arena scratch = {0};
    const char *key = key_of(&scratch, finding);
    struct finding *known = table_find_string(&findings->by_key, key), *added = NULL;
    if (known) {
        u64 count = known->count + finding->count;
        if (finding->block_number < known->block_number && !known->journaled_count)
            copy_finding(arena, known, finding);
        known->count = count;
    } else {
        added = ARENA_NEW(arena, struct finding);
        copy_finding(arena, added, finding);
        *table_slot_string(arena, &findings->by_key, arena_string(arena, key)) = added;
        ARRAY_PUSH(arena, &findings->list, added);
    }
    arena_release(&scratch);
    return added;
}

/* ---- Showing ---- */

/* Turns the host's return addresses into places, and drops a note that has none. */
static void locate_notes(struct session *session, struct finding *finding)
{
    u32 kept = 0;
    for (u32 i = 0; i < finding->note_count; i++) {
        struct note note = finding->notes[i];
        const char *function = NULL;
        if (note.event.caller.count > 0)
            note.event.where = caller_locate(session, &note.event.caller, &function);
        if (note.event.caller.count > 0 && !note.event.where.file && !function)
            continue;
        if (note.event.caller.count > 0)
            note.text =
                note.event.where.file
                    ? arena_format(&session->arena, "%s here", note.text)
                    : arena_format(&session->arena, "%s in '%s' (compile with -g for the line)",
                                   note.text, function);
        finding->notes[kept++] = note;
    }
    finding->note_count = kept;
}

static void print_finding(struct session *session, const struct finding *finding)
{
    struct diagnostics diagnostics = {.stream = stderr, .program = "ptxrun"};
    if (finding->text) {
        fputs(finding->text, stderr);
        return;
    }
    (finding->severity == SEVERITY_ERROR ? diagnose_error : diagnose_warning)(
        &diagnostics, finding->where, "%s: %s", kind_names[finding->kind], finding->message);
    if (finding->kernel)
        diagnose_note(
            &diagnostics, (struct location){0}, "in kernel '%s', %s%s", finding->kernel,
            describe_indices(&session->arena, finding->block, finding->thread),
            finding->count > 1
                ? arena_format(&session->arena, "; %" PRIu64 " times in all", finding->count)
                : "");
    for (u32 i = 0; i < finding->note_count; i++)
        diagnose_note(&diagnostics, finding->notes[i].event.where, "%s", finding->notes[i].text);
}

/* ptxrun adds up the counts of records with one key. */
static void journal_finding(struct session *session, struct finding *finding)
{
    const u32 *block = finding->block, *thread = finding->thread;
    json_t *notes = json_array();
    for (const struct note *note = finding->notes; note < finding->notes + finding->note_count;
         note++)
        json_array_append_new(
            notes, journal_place(session, json_pack("{so}", "message", json_text(note->text)),
                                 note->event.where));

    json_t *record = json_pack("{sosssssosI}", "key", json_text(key_of(&session->arena, finding)),
                               "kind", kind_names[finding->kind], "severity",
                               finding->severity == SEVERITY_ERROR ? "error" : "warning", "message",
                               json_text(finding->message), "count",
                               (json_int_t)(finding->count - finding->journaled_count));
    journal_place(session, record, finding->where);
    if (finding->kernel)
        json_object_set_new(record, "kernel", json_text(finding->kernel));
    if (finding->kernel && !finding->text) {
        json_object_set_new(record, "block", json_pack("[iii]", block[0], block[1], block[2]));
        json_object_set_new(record, "thread", json_pack("[iii]", thread[0], thread[1], thread[2]));
    }
    json_object_set_new(record, "notes", notes);
    journal_write(session, "finding", record);
    finding->journaled_count = finding->count;
}

/* ptxrun says how many there were, so that they are not forgotten. */
static bool is_allowed(struct session *session, const struct finding *finding)
{
    if (!finding_is_allowed(session, finding))
        return false;
    struct arena scratch = {0};
    if (findings_add(&session->arena, &session->checker->allowed, finding))
        journal_write(session, "allowed", json_text(key_of(&scratch, finding)));
    arena_release(&scratch);
    return true;
}

void finding_show(struct session *session, const struct finding *finding)
{
    if (is_allowed(session, finding))
        return;
    struct finding *added = findings_add(&session->arena, &session->checker->findings, finding);
    if (!added)
        return;
    added->count += added->count == 0;
    locate_notes(session, added);
    flockfile(stderr);
    print_finding(session, added);
    funlockfile(stderr);
    journal_finding(session, added);
}

/* Without a line, the function tells faults apart. */
void finding_show_at(struct session *session, struct finding *finding, const struct caller *caller)
{
    struct arena scratch = {0};
    const char *function;
    finding->where = caller_locate(session, caller, &function);
    if (function && !finding->where.file)
        finding->message = arena_format(&scratch, "%s, in '%s'", finding->message, function);
    finding->subject = finding->subject ?: finding->where.file ? "" : function ?: finding->message;
    if (session_checks(session, finding->kind))
        finding_show(session, finding);
    arena_release(&scratch);
}

static bool is_same_line(struct location a, struct location b)
{
    return a.file == b.file && a.line == b.line;
}

/* Whether a race is the cause of a lesser finding. A read that overtakes the first write sees
 * undefined bytes only by chance. Likewise some of the writes in a race may have equal values by
 * chance. */
static bool explains(const struct finding *race, const struct finding *lesser)
{
    if (race->kind != KIND_RACE || race->severity != SEVERITY_ERROR ||
        strcmp(race->subject, lesser->subject) != 0)
        return false;
    if (lesser->kind == KIND_UNINITIALIZED)
        return is_same_line(race->where, lesser->where) || is_same_line(race->other, lesser->where);
    return lesser->kind == KIND_RACE && lesser->severity == SEVERITY_WARNING &&
           is_same_line(race->where, lesser->where) && is_same_line(race->other, lesser->other);
}

/* Causes come before their consequences. That is the order of the kinds, except that barrier
 * divergence comes first, since it may cause races. */
static int rank_of(const struct finding *finding)
{
    return finding->text                              ? KIND_COUNT
           : finding->kind == KIND_BARRIER_DIVERGENCE ? -1
                                                      : (int)finding->kind;
}

static int compare_findings(const void *first, const void *second)
{
    const struct finding *a = *(struct finding *const *)first,
                         *b = *(struct finding *const *)second;
    int order = rank_of(a) - rank_of(b);
    order = order ? order : (int)b->severity - (int)a->severity;
    order = order ? order : (int)a->where.line - (int)b->where.line;
    order = order ? order : (int)a->other.line - (int)b->other.line;
    return order ? order : strcmp(a->subject, b->subject);
}

static bool is_race_at(const struct finding *race, const struct finding *like, struct location line)
{
    return race->kind == KIND_RACE && race->severity == like->severity &&
           strcmp(race->subject, like->subject) == 0 &&
           (is_same_line(race->where, line) || is_same_line(race->other, line));
}

/* When many lines race on one array, each pair would be a report. One that names no new line is
 * left out. */
static bool is_repetition(struct finding *const *earlier, struct finding *const *own)
{
    bool has_first = false, has_second = false;
    for (; (*own)->kind == KIND_RACE && earlier < own; earlier++) {
        has_first |= is_race_at(*earlier, *own, (*own)->where);
        has_second |= is_race_at(*earlier, *own, (*own)->other);
    }
    return has_first && has_second;
}

void findings_show(struct session *session, struct findings *findings)
{
    struct arena scratch = {0};
    ARRAY(struct finding *) list = {0};
    ARRAY_FOR_EACH(finding, &findings->list) {
        if (!is_allowed(session, *finding))
            ARRAY_PUSH(&scratch, &list, *finding);
    }
    if (list.count > 1)
        qsort(list.items, list.count, sizeof *list.items, compare_findings);
    ARRAY_FOR_EACH(finding, &list) {
        bool is_explained = is_repetition(list.items, finding);
        ARRAY_FOR_EACH(other, &list)
            is_explained |= explains(*other, *finding);
        if (!is_explained)
            finding_show(session, *finding);
    }
    arena_release(&scratch);
}

void findings_finish(struct session *session)
{
    ARRAY_FOR_EACH(finding, &session->checker->findings.list) {
        if ((*finding)->count > (*finding)->journaled_count)
            journal_finding(session, *finding);
    }
}
