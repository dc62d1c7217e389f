/* The shadows of a gang's registers, and the step that keeps them up to date. */
#include "runtime/observers/check/check.h"
#include "support/prefix.h"

#include <string.h>

/* No two registers start closer together than a predicate is long. */
enum { PLACE_SPACING = GANG_WARPS * WIDTH_PREDICATE };

static struct register_shadows *shadows_of(const struct gang *gang)
{
    return &check_of(gang->block)->registers[gang - gang->block->gangs];
}

static u32 place_count(const struct block *block)
{
    return block->grid->code->registers_size / PLACE_SPACING + 1;
}

void values_begin_block(struct block *block)
{
    struct block_check *check = check_of(block);
    for (struct register_shadows *own = check->registers;
         own < check->registers + block->gang_count; own++) {
        if (own->count > 0)
            memset(own->undefined, 0, place_count(block) * sizeof *own->undefined);
        own->count = 0;
    }
    if (check->memory.has_causes)
        memset(check->memory.causes, 0, block->state_size / sizeof(u32) * sizeof(struct cause));
    check->memory.has_causes = false;
    for (u32 i = 0; check->memory.defined && block->local_size && i < block->gang_count; i++) {
        const char *start = block->gangs[i].local;
        const char *end = i + 1 < block->gang_count ? block->gangs[i + 1].registers
                                                    : block->state + block->state_size;
        memset(check->memory.defined + (start - block->state), false, (size_t)(end - start));
    }
}

struct lanes values_undefined_lanes(const struct gang *gang, struct register_place place)
{
    struct lanes lanes = {0};
    if (gang->is_watched) {
        lanes = shadows_of(gang)->undefined[place.offset / PLACE_SPACING];
        lanes.halves[0] &= gang->active.halves[0];
        lanes.halves[1] &= gang->active.halves[1];
    }
    return lanes;
}

struct shadow values_get(struct thread thread, struct register_place place)
{
    const struct register_shadows *own = shadows_of(thread.gang);
    u32 index = place.offset / PLACE_SPACING;
    bool is_undefined = own->count > 0 && own->undefined[index].of[thread.warp] >> thread.lane & 1;
    return is_undefined ? own->shadows[index][thread.warp][thread.lane] : (struct shadow){0};
}

void values_define(struct gang *gang, struct register_place place, const struct lanes *lanes)
{
    struct register_shadows *own = shadows_of(gang);
    struct lanes *undefined = own->count > 0 ? &own->undefined[place.offset / PLACE_SPACING] : NULL;
    if (!undefined || lanes_are_empty(undefined))
        return;
    lanes_remove(undefined, lanes);
    own->count -= lanes_are_empty(undefined);
    gang_watch(gang, own->count > 0);
}

/* The lane must be defined so far. */
void values_set(struct thread thread, struct register_place place, struct shadow shadow)
{
    struct block *block = thread.gang->block;
    struct arena *arena = &watch_of(block)->arena;
    struct register_shadows *own = shadows_of(thread.gang);
    u32 index = place.offset / PLACE_SPACING;
    if (!shadow.bits)
        return;
    if (!own->undefined) {
        own->undefined = ARENA_NEW_ARRAY(arena, struct lanes, place_count(block));
        own->shadows = arena_allocate(arena, place_count(block) * sizeof(void *));
    }
    if (!own->shadows[index])
        own->shadows[index] =
            arena_allocate(arena, block->grid->code->gang_warps * sizeof **own->shadows);
    own->count += lanes_are_empty(&own->undefined[index]);
    own->undefined[index].of[thread.warp] |= 1U << thread.lane;
    own->shadows[index][thread.warp][thread.lane] = shadow;
    gang_watch(thread.gang, true);
}

void values_require(const struct operation *operation, struct gang *gang, u32 source,
                    enum consequence consequence)
{
    struct lanes undefined = values_undefined_lanes(gang, operation->source[source]);
    FOR_EACH_BIT(warp, lanes_warps(&undefined)) {
        FOR_EACH_BIT(lane, undefined.of[warp]) {
            struct thread thread = {gang, warp, lane};
            values_report(thread, values_get(thread, operation->source[source]).cause, consequence,
                          operation->instruction);
        }
    }
}

/* The result may have a source's place, so a warp's are all found before any is set. */
static void set_results(struct gang *gang, struct register_place place, u32 warp, u32 lanes,
                        const struct shadow results[WARP_SIZE])
{
    struct lanes all = {0};
    all.of[warp] = lanes;
    values_define(gang, place, &all);
    FOR_EACH_BIT(lane, lanes)
        values_set((struct thread){gang, warp, lane}, place, results[lane]);
}

static void compute(const struct operation *operation, struct gang *gang)
{
    struct lanes undefined = {0}, others = gang->active;
    for (u32 i = 0; i < GUARD; i++) {
        struct lanes lanes = values_undefined_lanes(gang, operation->source[i]);
        lanes_add(&undefined, &lanes);
    }
    FOR_EACH_BIT(warp, lanes_warps(&undefined)) {
        struct shadow results[WARP_SIZE];
        values_propagate(operation, gang, warp, undefined.of[warp], results);
        set_results(gang, operation->result, warp, undefined.of[warp], results);
    }
    lanes_remove(&others, &undefined);
    values_define(gang, operation->result, &others);
}

void values_step(const struct operation *operation, struct gang *gang)
{
    if (operation->is_guarded)
        values_require(operation, gang, GUARD, DECIDES_BRANCH);
    switch (operation->opcode) {
    case OP_OBSERVE: /* a probe handles its own operation */
        return;
    case OP_COLLECTIVE:
        values_require(operation, gang, 1, DECIDES_BRANCH);
        return;
    case OP_BRANCH:
    case OP_SWITCH:
    case OP_BARRIER:
        for (u32 i = 0; i < 3; i++)
            values_require(operation, gang, i, DECIDES_BRANCH);
        break;
    case OP_ALLOCATE:
    case OP_FREE:
        values_require(operation, gang, 0, DECIDES_ADDRESS);
        break;
    case OP_PRINT:
    case OP_DEVICE_CALL:
        break;
    default:
        if (operation->result_width)
            compute(operation, gang);
        return;
    }
    if (operation->result_width)
        values_define(gang, operation->result, &gang->active);
}

/* A register that is not known to be a user's variable may be a structure's padding. */
void values_unset(const struct site *site, struct gang *gang)
{
    const struct operation *operation = &site->operation;
    bool is_variable = starts_with(operation->detail.written->name, UNSET_PREFIX);
    struct shadow unset = {bits_of_width(operation->result_width),
                           {site, .may_be_padding = !is_variable}};

    FOR_EACH_BIT(warp, gang->warps) {
        FOR_EACH_BIT(lane, gang->active.of[warp])
            values_set((struct thread){gang, warp, lane}, operation->result, unset);
    }
}

/* ---- Collectives ---- */

/* Lanes that come by another instruction have their operands elsewhere, and count as defined. */
struct exchange {
    const struct site *site;
    struct gang *gang;
    u32 warp, lanes;
};

static struct shadow offered_by(const struct exchange *exchange, u32 lane)
{
    return exchange->lanes >> lane & 1
               ? values_get((struct thread){exchange->gang, exchange->warp, lane},
                            exchange->site->operation.source[0])
               : (struct shadow){0};
}

static struct shadow shuffled(const struct exchange *exchange, u32 lane, u32 participants)
{
    struct register_place choice = exchange->site->operation.source[2];
    struct shadow chooser =
        values_get((struct thread){exchange->gang, exchange->warp, lane}, choice);
    u32 source = words_of(exchange->gang, choice, exchange->warp)[lane] % WARP_SIZE;
    chooser.cause.may_be_padding = false;
    return chooser.bits % WARP_SIZE ? (struct shadow){UINT32_MAX, chooser.cause}
           : participants >> source & 1
               ? offered_by(exchange, source)
               : (struct shadow){UINT32_MAX, {exchange->site, .address = source}};
}

static struct shadow combined(const struct exchange *exchange, u32 participants)
{
    bool is_ballot = exchange->site->operation.detail.collective.kind == COLLECTIVE_BALLOT;
    struct shadow result = {0};
    FOR_EACH_BIT(lane, participants) {
        struct shadow offer = offered_by(exchange, lane);
        if (offer.bits)
            result =
                (struct shadow){is_ballot ? result.bits | 1U << lane : UINT32_MAX, offer.cause};
    }
    result.cause.may_be_padding = false;
    return result;
}

/* The commonest case: every lane reads one that is there. */
static bool reads_within(const struct operation *shuffle, const struct gang *gang, u32 warp,
                         u32 lanes, u32 present)
{
    const u32 *masks = words_of(gang, shuffle->source[1], warp),
              *sources = words_of(gang, shuffle->source[2], warp);
    u32 absent = 0;
    FOR_EACH_BIT(
        lane, present == ALL_LANES && !shuffle->source[1].stride && *masks == ALL_LANES ? 0 : lanes)
        absent |= 1U << sources[lane] % WARP_SIZE & ~((masks[lane] | 1U << lane) & present);
    return !absent;
}

void values_exchange(const struct site *site, struct gang *gang, u32 warp, u32 lanes, u32 present)
{
    const struct operation *operation = &site->operation;
    bool is_shuffle = operation->detail.collective.kind == COLLECTIVE_SHUFFLE;
    if (!gang->is_watched && (!is_shuffle || reads_within(operation, gang, warp, lanes, present)))
        return;
    const struct exchange exchange = {site, gang, warp, lanes};
    struct shadow results[WARP_SIZE], last = {0};
    u32 last_participants = 0;
    FOR_EACH_BIT(lane, lanes) {
        u32 participants =
            (words_of(gang, operation->source[1], warp)[lane] | 1U << lane) & present;
        if (is_shuffle || participants != last_participants)
            last = is_shuffle ? shuffled(&exchange, lane, participants)
                              : combined(&exchange, participants);
        results[lane] = last;
        last_participants = participants;
    }
    set_results(gang, operation->result, warp, lanes, results);
}
