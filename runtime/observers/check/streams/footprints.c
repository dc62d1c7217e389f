/* The bytes that a submission reaches, and its conflicts with those that are not ordered with it.
 */
#include "runtime/observers/check/check.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { OPTIONAL_PIECES = 512, MOST_MARKS_IN_CHUNK = 128 };

static void *allocate(size_t size)
{
    void *bytes = calloc(1, size);
    if (!bytes)
        arena_fail();
    return bytes;
}

/* ---- Marks ---- */

static u64 range_word(u32 first, u32 end, u32 word)
{
    u32 low = first > 64 * word ? first - 64 * word : 0,
        high = end > 64 * word ? end - 64 * word : 0;
    return low >= 64 || high == 0
               ? 0
               : (high >= 64 ? UINT64_MAX : ~(UINT64_MAX << high)) & UINT64_MAX << low;
}

u64 mark_word(const struct mark *mark, u32 word)
{
    return mark->bits ? mark->bits[word] : range_word(mark->first, mark->end, word);
}

static void set_bits(u64 *bits, u32 first, u32 end)
{
    for (u32 word = first / 64; 64 * word < end; word++)
        bits[word] |= range_word(first, end, word);
}

static void extend(struct mark *mark, u32 first, u32 end)
{
    if (!mark->bits && (first > mark->end || end < mark->first)) {
        mark->bits = allocate(CHUNK / 8);
        set_bits(mark->bits, mark->first, mark->end);
    }
    if (mark->bits)
        set_bits(mark->bits, first, end);
    mark->first = first < mark->first ? first : mark->first;
    mark->end = end > mark->end ? end : mark->end;
}

/* `recent` is a mark with the key's place and mode, or NULL. Returns the last that was used. */
static struct mark *add_bytes(struct footprint *footprint, struct mark *recent, struct mark_key key,
                              const char *kernel, u64 address, u64 size)
{
    if (recent && address - recent->key.chunk + size <= CHUNK && address >= recent->key.chunk &&
        recent->key.region == key.region) {
        extend(recent, (u32)(address - recent->key.chunk),
               (u32)(address - recent->key.chunk + size));
        return recent;
    }
    for (u64 end = address + size; address < end; address = key.chunk + CHUNK) {
        key.chunk = address / CHUNK * CHUNK;
        u32 first = (u32)(address - key.chunk),
            last = end - key.chunk < CHUNK ? (u32)(end - key.chunk) : CHUNK;
        recent = table_find(&footprint->by_key, &key, sizeof key);
        if (!recent) {
            recent = allocate(sizeof *recent);
            *recent = (struct mark){key, kernel, first, last, .next = footprint->marks};
            *table_slot(&footprint->arena, &footprint->by_key, &recent->key, sizeof key) =
                footprint->marks = recent;
        }
        extend(recent, first, last);
    }
    return recent;
}

static void destroy(struct mark *mark)
{
    if (mark->by)
        submission_release(mark->by);
    free(mark->bits);
    free(mark);
}

/* Returns the first byte of the chunk that both have, or CHUNK. */
static u32 first_in_common(const struct mark *a, const struct mark *b)
{
    u32 first = a->first > b->first ? a->first : b->first, end = a->end < b->end ? a->end : b->end;
    for (u32 word = first / 64; first < end && 64 * word < end; word++) {
        u64 common = mark_word(a, word) & mark_word(b, word);
        if (common)
            return 64 * word + (u32)__builtin_ctzll(common);
    }
    return CHUNK;
}

static bool covers(const struct mark *mark, const struct mark *other)
{
    for (u32 word = other->first / 64; mark->bits && 64 * word < other->end; word++) {
        if (mark_word(other, word) & ~mark->bits[word])
            return false;
    }
    return mark->first <= other->first && other->end <= mark->end;
}

/* ---- Making footprints ---- */

static u64 mode_of(const struct access_facts *facts)
{
    bool is_strong = (facts->is_strong && !facts->is_volatile_data) || facts->is_speculative;
    return (facts->writes ? MODE_WRITES : 0) | (is_strong ? MODE_STRONG : 0) |
           (facts->reads && facts->writes ? MODE_ATOMIC : 0) |
           (is_strong && facts->observes ? MODE_OBSERVES : 0);
}

void footprint_begin_worker(struct worker_watch *watch)
{
    watch->check->optional_pieces = OPTIONAL_PIECES;
}

/* A counter that only the device's atomics update is no flag, unless a fence comes before them. */
static bool may_signal(const struct site *site, const struct block *block)
{
    const struct access_facts *facts = &site->facts;
    return facts->writes && facts->is_strong &&
           (!facts->reads || facts->is_system_scoped || check_of(block)->order.has_fenced);
}

void footprint_add_request(const struct warp_request *request)
{
    const struct site *site = request->site;
    const struct memory_access *access = &site->operation.detail.access;
    struct block *block = request->gang->block;
    struct worker_watch *watch = watch_of(block);
    struct worker_check *check = watch->check;
    struct submission *submission = watch->launch->check->submission;
    if (request->span->region->is_host_visible && may_signal(site, block))
        submission->signals_host = true;

    struct location where =
        users_site(block, thread_number(first_of(request->gang, request->warp, request->lanes)),
                   site)
            ->where;
    struct mark_key key = {
        0, request->span->start, {where.file, where.line, 0}, mode_of(&site->facts)};
    struct mark **recent = &check->recent[site->index].mark;
    u64 last = 0;
    for (u32 left = request->lanes; left;) {
        u32 lane = __builtin_ctz(left),
            count = request->is_row ? (u32)__builtin_ctzll(~((u64)left >> lane)) : 1;
        u64 address = request->addresses[lane] - access->skew;
        if (address != last)
            *recent = add_bytes(&check->footprint, *recent, key, watch->launch->plan->name, address,
                                (u64)count * access->whole_size);
        check->optional_pieces -= !submission->may_overlap && check->optional_pieces > 0;
        last = address;
        left &= (u32)(UINT64_MAX << (lane + count));
    }
}

void footprint_end_worker(struct worker_watch *watch)
{
    struct session *session = watch->launch->session;
    struct submission *submission = watch->launch->check->submission;
    struct footprint *own = &watch->check->footprint;
    if (!submission)
        return;
    pthread_mutex_lock(&session->lock);
    submission->has_released |= watch->launch->check->order.release_count > 0;
    for (struct mark *mark; (mark = own->marks);) {
        own->marks = mark->next;
        mark->next = submission->footprint.marks;
        submission->footprint.marks = mark;
    }
    pthread_mutex_unlock(&session->lock);
    arena_release(&own->arena);
}

void footprint_add_transfer(struct submission *by, const struct region *target, u64 to,
                            const struct region *source, u64 from, size_t size)
{
    if (target && by->session->observer.finds_races)
        add_bytes(&by->footprint, NULL,
                  (struct mark_key){.region = target->address, .mode = MODE_WRITES}, NULL, to,
                  size);
    if (source && by->session->observer.finds_races)
        add_bytes(&by->footprint, NULL, (struct mark_key){.region = source->address}, NULL, from,
                  size);
}

/* ---- Reports ---- */

const char *mark_describe(struct arena *arena, const struct mark *mark)
{
    const char *noun = mark->key.mode & MODE_ATOMIC   ? "atomic"
                       : mark->key.mode & MODE_WRITES ? "write"
                                                      : "read";
    return mark->kernel ? arena_format(arena, "%s by kernel '%s'", noun, mark->kernel)
                        : arena_format(arena, "%s by a %s", noun,
                                       mark->by->kind == SUBMITTED_FILL ? "fill" : "copy");
}

void mark_note_submission(struct finding *finding, const struct mark *mark)
{
    finding_note(finding, (struct event){.caller = mark->by->caller},
                 mark->kernel                       ? "the kernel was launched"
                 : mark->by->kind == SUBMITTED_FILL ? "the fill was queued"
                                                    : "the copy was queued");
}

/* The report is at a kernel's line if it can be, and otherwise at what was queued later. */
static void report(struct session *session, const struct mark *a, const struct mark *b, u32 byte)
{
    bool is_swapped = !a->kernel != !b->kernel ? !a->kernel : a->by->number < b->by->number;
    const struct mark *first = is_swapped ? b : a, *other = is_swapped ? a : b;
    struct arena arena = {0};
    struct finding finding = {KIND_RACE,        SEVERITY_ERROR, first->key.where,
                              other->key.where, first->kernel,  .count = 1};
    finding.message = arena_format(
        &arena, "%s, at offset %" PRIu64 " of an allocation, is not ordered with a%s %s",
        mark_describe(&arena, first), first->key.chunk + byte - first->key.region,
        other->key.mode & MODE_ATOMIC ? "n" : "", mark_describe(&arena, other));
    if (other->kernel)
        finding_note(&finding, (struct event){.where = other->key.where},
                     "the other access is here");
    if (first->kernel)
        mark_note_submission(&finding, first);
    mark_note_submission(&finding, other);
    finding_note(&finding, (struct event){0},
                 "they are in different streams, or different branches of a graph; use one stream, "
                 "or order them with cudaEventRecord() and cudaStreamWaitEvent(), or with an edge");
    if (first->kernel)
        finding_show(session, &finding);
    else
        finding_show_at(session, &finding, &first->by->caller);
    arena_release(&arena);
}

/* ---- Comparing them ---- */

/* `earlier` ended first, so it cannot follow `later`. */
static bool is_ordered(const struct streams *streams, const struct submission *earlier,
                       const struct submission *later)
{
    return submission_is_in(earlier, &later->clock) ||
           submission_is_in(earlier, &streams->flag_ordered) ||
           submission_is_in(later, &streams->flag_ordered);
}

static bool conflict(const struct mark *a, const struct mark *b)
{
    return (a->key.mode | b->key.mode) & MODE_WRITES && !(a->key.mode & b->key.mode & MODE_STRONG);
}

/* A kernel may wait for a flag that another kernel releases, or that a copy or a fill sets. */
static bool hands_over(const struct mark *writer, const struct mark *reader)
{
    u64 mode = writer->key.mode;
    bool is_flag = writer->kernel
                       ? mode & MODE_STRONG && (writer->by->has_released || !(mode & MODE_ATOMIC))
                       : !(reader->key.mode & MODE_ATOMIC);
    return reader->key.mode & MODE_OBSERVES && mode & MODE_WRITES && is_flag &&
           first_in_common(writer, reader) < CHUNK;
}

/* Returns NULL if the memory has been freed. */
static struct mark **list_for(struct session *session, const struct mark *mark)
{
    struct region *region = region_live(&session->checker->regions, mark->key.region, 1);
    if (!region || region->address != mark->key.region ||
        mark->key.chunk >= region->address + region->size)
        return NULL;
    if (!region->marks)
        region->marks = allocate((region->size / CHUNK + 2) * sizeof *region->marks);
    region->may_be_awaited = true;
    return marks_at(region, mark->key.chunk);
}

static void order_by_flags(struct session *session, const struct mark *mark)
{
    struct streams *streams = &session->checker->streams;
    struct mark **list = mark->key.mode ? list_for(session, mark) : NULL;
    for (const struct mark *old = list ? *list : NULL; old; old = old->next) {
        if (!submission_is_in(old->by, &mark->by->clock) && hands_over(old, mark))
            vector_clock_join(&streams->flag_ordered, &old->by->clock);
        else if (!submission_is_in(old->by, &mark->by->clock) && hands_over(mark, old))
            vector_clock_join(&streams->flag_ordered, &mark->by->clock);
    }
}

/* An old mark is dropped if nothing can race with it any more, or if the new one subsumes it. */
static void compare_and_keep(struct session *session, struct mark *mark, struct mark **list)
{
    const struct streams *streams = &session->checker->streams;
    u32 count = 0;
    for (struct mark **link = list, *old; (old = *link);) {
        u32 byte = conflict(old, mark) && !is_ordered(streams, old->by, mark->by)
                       ? first_in_common(old, mark)
                       : CHUNK;
        if (byte < CHUNK)
            report(session, old, mark, byte);
        if (submission_is_in(old->by, &streams->past) || ++count >= MOST_MARKS_IN_CHUNK ||
            (old->key.mode == mark->key.mode && submission_is_in(old->by, &mark->by->clock) &&
             covers(mark, old))) {
            *link = old->next;
            destroy(old);
        } else {
            link = &old->next;
        }
    }
    mark->next = *list;
    *list = mark;
}

void footprint_finish(struct submission *submission)
{
    struct footprint *footprint = &submission->footprint;
    for (struct mark *mark = footprint->marks; mark; mark = mark->next) {
        mark->by = submission;
        submission->holders++;
        order_by_flags(submission->session, mark);
    }
    for (struct mark *mark; (mark = footprint->marks);) {
        footprint->marks = mark->next;
        struct mark **list = list_for(submission->session, mark);
        if (list)
            compare_and_keep(submission->session, mark, list);
        else
            destroy(mark);
    }
    arena_release(&footprint->arena);
}

void footprints_forget(struct region *region)
{
    for (u64 i = 0; region->marks && i < region->size / CHUNK + 2; i++) {
        for (struct mark *mark; (mark = region->marks[i]);) {
            region->marks[i] = mark->next;
            destroy(mark);
        }
    }
    free(region->marks);
    region->marks = NULL;
}
