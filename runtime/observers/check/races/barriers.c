/* Barriers and warp instructions: the order that they make, and the ways of reaching them wrongly.
 * Threads that have exited are not waited for, so leaving early is no fault. */
#include "runtime/observers/check/check.h"

static const char *name_thread(struct worker_watch *watch, struct thread thread)
{
    const struct block *block = thread.gang->block;
    return describe_thread(&watch->arena, block->grid->launch, block->number,
                           thread_number(thread));
}

/* ---- Barriers ---- */

/* Post-dominance: whether every path from one barrier to the kernel's end passes another. */
static bool leads_to(const struct code *code, const struct site *from, const struct site *to)
{
    struct arena arena = {0};
    bool *is_seen = ARENA_NEW_ARRAY(&arena, bool, code->block_count), can_escape = false;
    ARRAY(const struct basic_block *) work = {0};
    is_seen[to->block - code->blocks] = true;
    ARRAY_PUSH(&arena, &work, from->block);
    while (work.count > 0 && !can_escape) {
        const struct basic_block *block = ARRAY_POP(&work);
        can_escape = block->last->opcode == OP_EXIT;
        for (u32 i = 0; i < block->target_count; i++) {
            const struct basic_block *target = block->targets[i];
            if (target && !is_seen[target - code->blocks]) {
                is_seen[target - code->blocks] = true;
                ARRAY_PUSH(&arena, &work, target);
            }
        }
    }
    arena_release(&arena);
    return !can_escape;
}

/* __syncthreads wants every thread at one instruction. Other barriers may be reached on both sides
 * of a branch. But if one leads to the other, the threads at the second have skipped the first. */
static bool must_be_together(const struct code *code, struct barrier_arrivals *arrivals,
                             const struct site *site)
{
    const struct site *earlier = arrivals->site;
    if (is_collective_barrier(earlier->operation.instruction) &&
        is_collective_barrier(site->operation.instruction))
        return true;
    if (arrivals->allowed[0] == earlier && arrivals->allowed[1] == site)
        return false;
    if (leads_to(code, earlier, site) || leads_to(code, site, earlier))
        return true;
    arrivals->allowed[0] = earlier;
    arrivals->allowed[1] = site;
    return false;
}

/* The barrier that comes first in the source is the one that some threads went past. */
void report_divergence(const struct site *sites[2], const struct thread threads[2])
{
    struct worker_watch *watch = watch_of(threads[0].gang->block);
    int first = sites[1]->where.line < sites[0]->where.line, other = !first;
    struct finding *finding = count_divergence(threads[first], sites[first], sites[other]);
    if (!finding)
        return;
    finding->message = arena_format(
        &watch->arena, "only some threads of the block reach this barrier; others wait at %s:%u",
        finding->other.file->path, finding->other.line);
    finding_note(finding, (struct event){.where = finding->other},
                 arena_format(&watch->arena, "%s waits here", name_thread(watch, threads[other])));
}

void check_barrier(const struct site *site, struct gang *gang)
{
    const struct operation *operation = &site->operation;
    struct block *block = gang->block;
    FOR_EACH_BIT(warp, gang->warps) {
        u32 lanes = gang->active.of[warp], warp_number = gang->first_warp + warp;
        struct thread thread = first_of(gang, warp, lanes);
        u32 number = words_of(gang, operation->source[0], warp)[thread.lane] % BARRIERS;
        struct barrier_arrivals *arrivals = &check_of(block)->barriers[number];
        check_alignment(site, gang, warp);
        if (operation->detail.barrier != BARRIER_ARRIVE)
            arrivals->waiting_warps |= 1U << warp_number;
        if (words_of(gang, operation->source[1], warp)[thread.lane] != 0) {
            order_arrive(block, warp_number, lanes, number);
        } else if (!arrivals->site) {
            arrivals->site = site;
            arrivals->first = thread;
        } else if (arrivals->site != site && must_be_together(block->grid->code, arrivals, site)) {
            report_divergence((const struct site *[]){arrivals->site, site},
                              (struct thread[]){arrivals->first, thread});
        }
    }
}

void check_barrier_opened(struct block *block, u32 number, u32 warps, bool is_for_all)
{
    struct block_check *check = check_of(block);
    struct barrier_arrivals *arrivals = &check->barriers[number];
    if (is_for_all && arrivals->site) {
        skipped_check(block, arrivals->site);
        check->last_barrier = users_site(block, thread_number(arrivals->first), arrivals->site);
    }
    check->barrier_count++;
    if (is_for_all) {
        order_barrier(block);
        check->polling_warps = 0;
    }
    FOR_EACH_BIT(warp, is_for_all ? 0 : arrivals->waiting_warps & warps)
        order_depart(block, warp, number);
    FOR_EACH_BIT(warp, warps)
        check->early_arrivals[warp].lanes = 0;
    arrivals->site = NULL;
    arrivals->waiting_warps &= ~warps;
}

/* ---- Warp instructions ---- */

static void report_mask(struct thread thread, const struct site *site, u32 mask, const char *fault,
                        u32 lane)
{
    struct finding *finding = count_divergence(thread, site, NULL);
    if (finding)
        finding->message = arena_format(&watch_of(thread.gang->block)->arena,
                                        "the mask 0x%08x %s lane %u, which %s", mask,
                                        mask >> lane & 1 ? "names" : "leaves out", lane, fault);
}

void check_masks(const struct site *site, struct gang *gang)
{
    FOR_EACH_BIT(warp, gang->warps) {
        const u32 *masks = words_of(gang, site->operation.source[1], warp);
        for (u32 active = gang->active.of[warp], left = active; left;) {
            u32 mask = masks[__builtin_ctz(left)],
                alike = site->operation.source[1].stride ? 0 : left;
            FOR_EACH_BIT(lane, alike ? 0 : left)
                alike |= (u32)(masks[lane] == mask) << lane;
            left &= ~alike;

            if (alike & ~mask)
                report_mask(first_of(gang, warp, alike & ~mask), site, mask,
                            "executes this instruction", __builtin_ctz(alike & ~mask));
            else if (mask & active & ~alike)
                report_mask(first_of(gang, warp, alike), site, mask, "comes with another mask",
                            __builtin_ctz(mask & active & ~alike));
        }
    }
}

static const struct site *site_of(const struct block *block, const struct operation *operation)
{
    return pointer_table_find(&watch_of(block)->launch->plan->ending_sites, operation);
}

/* Lanes may synchronise at different instructions, as on the two sides of a branch. But if some
 * then arrive at the instruction that the others have already left, the pairing was a mistake. */
static void check_pairing(struct gang *gang, const struct operation *operation, u32 warp, u32 lanes,
                          u32 participants)
{
    struct worker_watch *watch = watch_of(gang->block);
    struct warp_sync **slot = &check_of(gang->block)->last_syncs[gang->first_warp + warp],
                     *last = *slot;
    struct thread thread = first_of(gang, warp, lanes);
    u32 mask = words_of(gang, operation->source[1], warp)[thread.lane];
    bool has_synchronized =
        last && last->lanes >> thread.lane & 1 && last->at[thread.lane] != operation;
    FOR_EACH_BIT(gone, has_synchronized ? last->lanes & mask & ~participants : 0) {
        if (last->at[gone] != operation)
            continue;
        struct finding *finding = count_divergence(
            thread, site_of(gang->block, last->at[thread.lane]), site_of(gang->block, operation));
        if (finding)
            finding->message = arena_format(
                &watch->arena,
                "the mask names lane %u, which does not come here, and is met at %s:%u instead",
                gone, finding->other.file->path, finding->other.line);
        break;
    }

    if (participants == lanes) {
        if (last)
            last->lanes &= ~lanes;
        return;
    }
    last = *slot = last ? last : ARENA_NEW(&watch->arena, struct warp_sync);
    last->lanes |= lanes;
    FOR_EACH_BIT(lane, lanes)
        last->at[lane] = operation;
}

void check_warp_sync(struct gang *gang, const struct operation *operation, u32 warp, u32 lanes,
                     u32 present)
{
    if (operation->result_width)
        values_exchange(site_of(gang->block, operation), gang, warp, lanes, present);
    const u32 *masks = words_of(gang, operation->source[1], warp);
    for (u32 left = lanes; left;) {
        u32 participants = (masks[__builtin_ctz(left)] | (left & -left)) & present;
        check_pairing(gang, operation, warp, participants & lanes, participants);
        if (operation->detail.collective.kind == COLLECTIVE_SYNC)
            order_warp_barrier(gang->block, gang->first_warp + warp, participants,
                               participants == gang->alive.of[warp]);
        else
            order_exchange(gang->block, gang->first_warp + warp);
        left &= ~participants;
    }
}

/* If nobody spins, lanes that wait for others were given a wrong mask. */
void check_deadlock(struct block *block)
{
    for (struct gang *gang = block->gangs; gang < block->gangs + block->gang_count; gang++) {
        u32 spinning = 0;
        for (u32 i = 0; i < gang->waiting_count; i++)
            spinning += gang->waiting[i].reason == WAITING_IN_LOOP;
        for (const struct group *group = gang->waiting;
             !spinning && group < gang->waiting + gang->waiting_count; group++) {
            for (u32 warp = 0; group->reason == WAITING_FOR_LANES && warp < GANG_WARPS; warp++) {
                u32 lanes = group->lanes.of[warp];
                u32 mask =
                    lanes ? words_of(gang, group->cause->source[1], warp)[__builtin_ctz(lanes)] : 0;
                u32 absent = mask & gang->alive.of[warp] & ~lanes;
                if (absent)
                    report_mask(first_of(gang, warp, lanes), site_of(block, group->cause), mask,
                                "never comes here", __builtin_ctz(absent));
            }
        }
    }
}

void check_fence(const struct site *site, struct gang *gang)
{
    enum memory_scope scope =
        ptx_instruction_has(site->operation.instruction, "cta") ? SCOPE_BLOCK : SCOPE_DEVICE;
    FOR_EACH_BIT(warp, gang->warps)
        order_fence(gang->block, gang->first_warp + warp, gang->active.of[warp], scope);
    site->operation.run(&site->operation, gang);
}
