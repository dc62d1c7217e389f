/* The host's use of managed or pinned memory before it has waited for the work that uses it.
 *
 * Host code is not instrumented, so we protect the pages, and compare each fault with the
 * footprints. That is done only while no work runs, since the device uses the same addresses; the
 * driver lets queued work end before the host goes on (see queue_settle). An access to other bytes
 * of a page is allowed by single-stepping that instruction with the page unprotected.
 *
 * A system call gets EFAULT and no signal. So a page is protected only until the host waits, and
 * not if it is merely the edge of a longer run, whose other bytes may be the next buffer's. */
#include "runtime/observers/check/check.h"

#include <inttypes.h>
#include <signal.h>
#include <sys/mman.h>
#include <ucontext.h>

enum { MOST_PROTECTIONS = 256, OPEN = PROT_READ | PROT_WRITE };

/* Each step costs two signals. When they are used up, pages stay open until more work is done. */
enum { FIRST_STEPS = 1 << 14, STEPS_PER_UPDATE = 8 };

/* A signal handler is given no state. */
static struct {
    struct session *session;
    struct sigaction fault, trap; /* the handlers that ours replaced */
} signals;

static _Thread_local bool is_stepping;

static bool is_unawaited(const struct streams *streams, const struct mark *mark)
{
    bool may_be_flag = (mark->key.mode & (MODE_STRONG | MODE_ATOMIC)) == MODE_STRONG;
    return !may_be_flag && !submission_is_in(mark->by, &streams->host) &&
           !submission_is_in(mark->by, &streams->flag_ordered);
}

static void apply(const struct streams *streams, bool protects)
{
    ARRAY_FOR_EACH(run, &streams->protections)
        mprotect((void *)run->start, run->end - run->start, protects ? run->rights : OPEN);
}

static void open_all(struct streams *streams)
{
    apply(streams, false);
    streams->protections.count = 0;
}

/* ---- Faults ---- */

struct host_access {
    u64 address;
    bool writes, is_ours;
    ucontext_t *context;
    struct caller caller;
};

static const struct mark *find_conflict(const struct streams *streams, const struct region *region,
                                        const struct host_access *access)
{
    u32 byte = access->address % CHUNK;
    for (const struct mark *mark = *marks_at(region, access->address); mark; mark = mark->next) {
        if (is_unawaited(streams, mark) && (access->writes || mark->key.mode & MODE_WRITES) &&
            mark_word(mark, byte / 64) >> byte % 64 & 1)
            return mark;
    }
    return NULL;
}

static void report(struct session *session, const struct region *region, const struct mark *mark,
                   const struct host_access *access)
{
    struct arena arena = {0};
    struct finding finding = {KIND_RACE, SEVERITY_ERROR, .other = mark->key.where, .count = 1};
    finding.message = arena_format(&arena,
                                   "the host %s offset %" PRIu64
                                   " of managed or pinned memory, but has not waited for the %s",
                                   access->writes ? "writes" : "reads",
                                   access->address - region->address, mark_describe(&arena, mark));
    if (mark->kernel)
        finding_note(&finding, (struct event){.where = mark->key.where},
                     "the kernel's access is here");
    mark_note_submission(&finding, mark);
    finding_note(&finding, (struct event){0},
                 "first call cudaDeviceSynchronize(), or wait for its stream or for an event");
    finding_show_at(session, &finding, &access->caller);
    arena_release(&arena);
}

#ifdef __x86_64__
enum { TRAP_FLAG = 0x100, FAULT_IS_WRITE = 2 };

static bool is_write(const ucontext_t *context)
{
    return context->uc_mcontext.gregs[REG_ERR] & FAULT_IS_WRITE;
}

/* Returns whether the thread will stop after its next instruction. */
static bool set_stepping(ucontext_t *context, bool steps)
{
    greg_t *flags = &context->uc_mcontext.gregs[REG_EFL];
    is_stepping = steps && !sigismember(&context->uc_sigmask, SIGTRAP);
    *flags = is_stepping ? *flags | TRAP_FLAG : *flags & ~TRAP_FLAG;
    return is_stepping;
}
#else
static bool is_write(const ucontext_t *context)
{
    (void)context;
    return false;
}

static bool set_stepping(ucontext_t *context, bool steps)
{
    (void)context, (void)steps;
    return false;
}
#endif

static void check_host_access(void *argument)
{
    struct host_access *access = argument;
    struct streams *streams = &signals.session->checker->streams;
    u64 page = access->address & -page_size();
    const struct region *region = region_near(&signals.session->checker->regions, access->address);
    access->is_ours = region && region->was_guarded && page < region->address + region->size &&
                      region->address < page + page_size() &&
                      mprotect((void *)page, page_size(), OPEN) == 0;
    if (!access->is_ours)
        return;
    const struct mark *mark = region->marks && region_holds(region, access->address, 1)
                                  ? find_conflict(streams, region, access)
                                  : NULL;
    if (mark)
        report(signals.session, region, mark, access);
    if (streams->steps_left > 0 && set_stepping(access->context, true))
        streams->steps_left -= mark && streams->steps_left >= 64 ? 64 : 1;
    else
        open_all(streams);
}

/* Any other fault is repeated, for the handler that was there before. */
static void on_fault(int number, siginfo_t *information, void *context)
{
    struct host_access access = {(uintptr_t)information->si_addr, is_write(context),
                                 .context = context};
    if (information->si_code == SEGV_ACCERR) {
        caller_record_fault(&access.caller, context);
        crash_call_locked(signals.session, 60, check_host_access, &access);
    }
    if (access.is_ours)
        return;
    sigaction(number, &signals.fault, NULL);
    if (information->si_code <= 0)
        raise(number);
}

static void on_trap(int number, siginfo_t *information, void *context)
{
    (void)information;
    if (!is_stepping) {
        sigaction(number, &signals.trap, NULL);
        raise(number);
        return;
    }
    set_stepping(context, false);
    pthread_mutex_lock(&signals.session->lock);
    apply(&signals.session->checker->streams, true);
    pthread_mutex_unlock(&signals.session->lock);
}

/* The program may have set a handler of its own since the last time. */
static void take_signal(int number, void (*take)(int, siginfo_t *, void *),
                        struct sigaction *earlier)
{
    struct sigaction ours = {.sa_sigaction = take, .sa_flags = SA_SIGINFO | SA_ONSTACK}, found;
    sigfillset(&ours.sa_mask);
    sigaction(number, &ours, &found);
    if (found.sa_sigaction != take)
        *earlier = found;
}

/* ---- Choosing pages ---- */

struct page {
    int rights;
    bool is_whole; /* all of the region's bytes in it have been reached */
};

static struct page analyze_page(const struct streams *streams, const struct guarded *guarded,
                                u64 start)
{
    const struct region *region = guarded->region;
    u64 end = start + page_size(), region_end = region->address + region->size,
        chunk = start / CHUNK * CHUNK;
    struct page page = {OPEN, true};
    if (end <= region->address || start >= region_end ||
        (!guarded->owns_pages && (start < region->address || end > region_end)))
        return page;
    struct mark wanted = {.first =
                              (u32)((start > region->address ? start : region->address) - chunk),
                          .end = (u32)((end < region_end ? end : region_end) - chunk)};
    u64 reached[CHUNK_WORDS];
    for (u32 word = wanted.first / 64; 64 * word < wanted.end; word++)
        reached[word] = ~mark_word(&wanted, word);
    for (const struct mark *mark = *marks_at(region, chunk + wanted.first); mark;
         mark = mark->next) {
        u64 any = 0;
        for (u32 word = wanted.first / 64; 64 * word < wanted.end && is_unawaited(streams, mark);
             word++) {
            any |= mark_word(mark, word);
            reached[word] |= mark_word(mark, word);
        }
        page.rights &= !any ? OPEN : mark->key.mode & MODE_WRITES ? PROT_NONE : PROT_READ;
    }
    for (u32 word = wanted.first / 64; 64 * word < wanted.end; word++)
        page.is_whole &= reached[word] == UINT64_MAX;
    return page;
}

static bool is_edge_of(struct page page, struct page neighbour)
{
    return !page.is_whole && neighbour.is_whole && neighbour.rights <= page.rights;
}

static void choose_pages(struct session *session, const struct guarded *guarded)
{
    struct streams *streams = &session->checker->streams;
    struct region *region = guarded->region;
    u64 size = page_size(), first = region->address & -size;
    struct page before = {OPEN, false}, page = analyze_page(streams, guarded, first);
    region->may_be_awaited = false;
    for (u64 start = first; start < region->address + region->size; start += size) {
        struct page after = analyze_page(streams, guarded, start + size);
        struct protection *last =
            streams->protections.count > 0 ? &ARRAY_LAST(&streams->protections) : NULL;
        if (page.rights != OPEN && !is_edge_of(page, before) && !is_edge_of(page, after)) {
            region->may_be_awaited = region->was_guarded = true;
            if (last && last->end == start && last->rights == page.rights)
                last->end += size;
            else if (streams->protections.count < MOST_PROTECTIONS)
                ARRAY_PUSH(&session->arena, &streams->protections,
                           (struct protection){start, start + size, page.rights});
        }
        before = page;
        page = after;
    }
}

void guard_update(struct session *session)
{
    struct streams *streams = &session->checker->streams;
    open_all(streams);
    if (streams->running > 0 || streams->is_over || page_size() > CHUNK)
        return;
    ARRAY_FOR_EACH(guarded, &streams->host_visible) {
        if (guarded->region->may_be_awaited)
            choose_pages(session, guarded);
    }
    if (streams->protections.count == 0)
        return;
    streams->steps_left += signals.session ? STEPS_PER_UPDATE : FIRST_STEPS;
    signals.session = session;
    take_signal(SIGSEGV, on_fault, &signals.fault);
    take_signal(SIGTRAP, on_trap, &signals.trap);
    apply(streams, true);
}

void guard_end(struct session *session)
{
    session->checker->streams.is_over = true;
    guard_update(session);
}

void guard_add(struct session *session, struct region *region, bool owns_pages)
{
    if (session->observer.finds_races)
        ARRAY_PUSH(&session->arena, &session->checker->streams.host_visible,
                   (struct guarded){region, owns_pages});
}

void guard_remove(struct session *session, struct region *region)
{
    struct streams *streams = &session->checker->streams;
    for (u32 i = 0; i < streams->host_visible.count; i++) {
        if (streams->host_visible.items[i].region == region)
            streams->host_visible.items[i] = ARRAY_POP(&streams->host_visible);
    }
    guard_update(session);
    region->was_guarded = false;
}

bool guard_is_wanted(struct observer *observer)
{
    struct session *session = session_of(observer);
    pthread_mutex_lock(&session->lock);
    bool is_wanted = session->checker->streams.host_visible.count > 0;
    pthread_mutex_unlock(&session->lock);
    return is_wanted;
}
