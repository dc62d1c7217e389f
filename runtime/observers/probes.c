/* Instrumentation: puts probes into a kernel's code. A probe is an operation whose handler is ours:
 *
 *     LOAD                    count the basic block        (when profiling)
 *     ADD            =>       probe, which runs the LOAD
 *     BARRIER                 ADD
 *                             probe of the BARRIER
 *                             BARRIER
 */
#include "runtime/observers/check/check.h"

warp_addresses *site_addresses(const struct site *site, struct gang *gang)
{
    struct worker_watch *watch = watch_of(gang->block);
    if (!watch->has_addresses)
        watch->launch->plan->list_addresses(&site->operation, gang);
    watch->has_addresses = true;
    return watch->addresses;
}

u32 site_diverging_lanes(const struct site *site, const struct gang *gang, u32 warp)
{
    const struct basic_block *block = site->block;
    const u32 *choices = words_of(gang, site->operation.source[0], warp);
    u32 active = gang->active.of[warp], first = __builtin_ctz(active), diverging = 0;
    if (site->operation.opcode == OP_BRANCH)
        return active & (*choices >> first & 1 ? ~*choices : *choices);
    FOR_EACH_BIT(lane, active) {
        diverging |=
            (u32)(choices[lane] < block->target_count && choices[first] < block->target_count &&
                  block->targets[choices[lane]] != block->targets[choices[first]])
            << lane;
    }
    return diverging;
}

/* ---- Handlers ---- */

static void probe_block(const struct operation *probe, struct gang *gang)
{
    profile_block(watch_of(gang->block), gang, (u32)probe->detail.bits);
}

static void probe_branch(const struct operation *probe, struct gang *gang)
{
    const struct site *site = probe->detail.observer_state;
    struct worker_watch *watch = watch_of(gang->block);
    if (watch->profile && site->operation.opcode != OP_JUMP)
        profile_branch(watch, site, gang);
    if (watch->check && site->operation.opcode != OP_BRANCH)
        check_call(site, gang);
    if (watch->check && site->operation.opcode != OP_JUMP)
        check_uniformity(site, gang);
}

static void probe_access(const struct operation *probe, struct gang *gang)
{
    const struct site *site = probe->detail.observer_state;
    struct worker_watch *watch = watch_of(gang->block);
    watch->has_addresses = false;
    if (watch->profile)
        profile_access(watch, site, gang);
    if (watch->launch->trace && site->operation.opcode == OP_STORE)
        trace_store(site, gang);
    if (watch->check)
        check_access(site, gang);
    else
        site->operation.run(&site->operation, gang);
}

static void probe_spill(const struct operation *probe, struct gang *gang)
{
    const struct site *site = probe->detail.observer_state;
    watch_of(gang->block)->has_addresses = false;
    values_spill(site, gang);
    site->operation.run(&site->operation, gang);
}

static void probe_check(const struct operation *probe, struct gang *gang)
{
    const struct site *site = probe->detail.observer_state;
    switch (site->operation.opcode) {
    case OP_BARRIER:
        check_barrier(site, gang);
        break;
    case OP_COLLECTIVE:
        check_masks(site, gang);
        break;
    case OP_ALLOCATE:
    case OP_FREE:
    case OP_DEVICE_CALL:
    case OP_PRINT:
        watch_of(gang->block)->check->serving = site;
        if (gang->is_watched)
            values_step(&site->operation, gang);
        site->operation.run(&site->operation, gang);
        break;
    case OP_UNSET:
        values_unset(site, gang);
        break;
    default:
        check_fence(site, gang);
        break;
    }
}

/* ---- Insertion ---- */

static bool watches_divergence(const struct session *session, const struct operation *branch)
{
    return session->profiles || (session_checks(session, KIND_BARRIER_DIVERGENCE) &&
                                 ptx_instruction_has(branch->instruction, "uni"));
}

/* Returns NULL for an operation that nobody wants to watch. */
static handler *probe_for(const struct session *session, const struct operation *operation)
{
    switch (operation->opcode) {
    case OP_LOAD:
    case OP_STORE:
    case OP_ATOMIC:
        return !operation->detail.access.is_spill ? probe_access
               : session->kinds                   ? probe_spill
                                                  : NULL;
    case OP_BRANCH:
        return watches_divergence(session, operation) ? probe_branch : NULL;
    case OP_JUMP:
        return session->kinds && operation->instruction &&
                       operation->instruction->opcode == PTX_CALL
                   ? probe_branch
                   : NULL;
    case OP_SWITCH: /* so is a return, but it diverges only where the calls did */
        return (operation->instruction->opcode == PTX_BRX ||
                operation->instruction->opcode == PTX_CALL) &&
                       watches_divergence(session, operation)
                   ? probe_branch
                   : NULL;
    case OP_BARRIER:
    case OP_COLLECTIVE:
    case OP_ALLOCATE:
    case OP_FREE:
    case OP_DEVICE_CALL:
    case OP_PRINT:
    case OP_UNSET:
    case OP_FENCE:
        return session->kinds ? probe_check : NULL;
    default:
        return NULL;
    }
}

static void insert_in_block(struct session *session, struct plan *plan, struct basic_block *block,
                            u32 index)
{
    struct arena *arena = &plan->kernel->program->arena;
    const struct operation *old = block->operations, *last = block->last;
    struct operation *next = ARENA_NEW_ARRAY(arena, struct operation, last - old + 3);
    block->operations = next;

    if (session->profiles && block->instruction_count)
        *next++ = (struct operation){probe_block, .detail.bits = index, .opcode = OP_OBSERVE,
                                     .instruction = block->instructions};

    for (; old <= last; old++) {
        handler *probe = probe_for(session, old);
        *next = *old;
        if (probe) {
            struct site *site = ARENA_NEW(arena, struct site);
            *site = (struct site){*old, block, plan->sites.count,
                                  .where = session_place(plan, old->instruction)};
            site->is_in_library = ptx_source_location(old->instruction).file->is_system;
            plan->calls_library |= site->is_in_library;
            if (probe == probe_spill)
                site->facts = (struct access_facts){.may_copy_structure = true};
            else
                ARRAY_PUSH(arena, &plan->sites, site);
            next->run = probe;
            next->opcode = OP_OBSERVE;
            next->detail.observer_state = site;
        }
        if (probe && old == last) {
            next->result = (struct register_place){0};
            *++next = *old;
            *pointer_table_slot(arena, &plan->ending_sites, next) = ARRAY_LAST(&plan->sites);
        }
        block->last = next++;
    }
}

void probes_insert(struct observer *observer, struct program_kernel *kernel, struct code *code)
{
    struct session *session = session_of(observer);
    struct arena *arena = &kernel->program->arena;
    struct plan *plan = code->observer_state = ARENA_NEW(arena, struct plan);
    plan->kernel = kernel;
    plan->measure = code->vectors->find_handler(&(struct operation){.opcode = OP_MEASURE});
    plan->list_addresses =
        code->vectors->find_handler(&(struct operation){.opcode = OP_LIST_ADDRESSES});

    pthread_mutex_lock(&session->lock);
    plan->name = arena_string(&session->arena, readable_name(arena, kernel->kernel.name));
    session_adopt_files(session, plan);
    u32 *first_sites = ARENA_NEW_ARRAY(arena, u32, code->block_count + 1);
    for (u32 i = 0; i < code->block_count; i++) {
        insert_in_block(session, plan, &code->blocks[i], i);
        first_sites[i + 1] = plan->sites.count;
    }
    if (session->profiles)
        profile_plan(session, plan, code);
    pthread_mutex_unlock(&session->lock);

    if (session->kinds) {
        accesses_analyze(plan);
        intervals_analyze(plan, code, first_sites);
    }
}
