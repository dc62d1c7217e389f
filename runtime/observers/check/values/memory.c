/* Which bytes of memory are defined, and how loads and stores carry that to and from registers.
 *
 * Shared and local memory may hold an undefined value, with its cause. Global memory may not, so
 * storing one there is a fault, unless it may be a structure's padding.
 */
#include "runtime/observers/check/races/rows.h"

#include <string.h>

enum { LONGEST_SCAN = 4096, WORD = sizeof(u32) };

/* Some bytes that one thread reaches, within a span. */
struct bytes {
    struct thread thread;
    const struct span *span;
    u64 address;
    u32 size;
};

/* In local memory, only the rest of its word follows a byte's flag. */
INLINE u8 *flag_at(struct bytes bytes, u64 address)
{
    const struct thread *thread = &bytes.thread;
    if (bytes.span->space != PTX_LOCAL)
        return bytes.span->defined + (address - bytes.span->zero);
    return bytes.span->defined +
           (local_byte(thread->gang, thread->warp, thread->lane, (u32)address) -
            thread->gang->block->state);
}

static inline u64 all_bits(u32 size)
{
    return UINT64_MAX >> (64 - 8 * size);
}

INLINE u64 undefined_bits(struct bytes bytes)
{
    u32 words[2] = {0};
    u64 known =
        bytes.span->defined_until > bytes.address ? bytes.span->defined_until - bytes.address : 0;
    if (known >= bytes.size)
        return 0;
    memcpy(&words[0], flag_at(bytes, bytes.address), bytes.size < WORD ? bytes.size : WORD);
    if (bytes.size > WORD)
        memcpy(&words[1], flag_at(bytes, bytes.address + WORD), WORD);
    return ~(((u64)words[1] << 32 | words[0]) * UINT8_MAX) & all_bits(bytes.size) &
           UINT64_MAX << 8 * known;
}

INLINE void define(struct bytes bytes)
{
    memset(flag_at(bytes, bytes.address), true, bytes.size < WORD ? bytes.size : WORD);
    if (bytes.size > WORD)
        memset(flag_at(bytes, bytes.address + WORD), true, WORD);
}

/* ---- Causes, in shared and local memory ---- */

static struct cause *cause_at(struct bytes bytes, u64 address)
{
    struct block *block = bytes.thread.gang->block;
    struct memory_shadows *memory = &check_of(block)->memory;
    if (!memory->causes)
        memory->causes =
            ARENA_NEW_ARRAY(&watch_of(block)->arena, struct cause, block->state_size / WORD);
    return &memory->causes[(flag_at(bytes, address) - memory->defined) / WORD];
}

/* Its site is NULL unless the undefined bits were stored. */
static struct cause stored_cause(struct bytes bytes, u64 bits)
{
    bool may_have = !bytes.span->region && check_of(bytes.thread.gang->block)->memory.has_causes;
    return may_have ? *cause_at(bytes, bytes.address + (u32)__builtin_ctzll(bits) / 8)
                    : (struct cause){0};
}

/* A byte with any defined bit counts as defined. Dynamic shared arrays all have the same bytes. */
static void hold_undefined(struct bytes bytes, struct shadow value)
{
    struct block *block = bytes.thread.gang->block;
    struct block_check *check = check_of(block);
    for (u32 i = 0; i < bytes.size; i++) {
        bool is_defined = (u8)(value.bits >> 8 * i) != UINT8_MAX;
        *flag_at(bytes, bytes.address + i) = is_defined;
        if (!is_defined)
            *cause_at(bytes, bytes.address + i) = value.cause;
    }
    check->memory.has_causes = true;
    for (u32 i = 0; bytes.span->space == PTX_SHARED && i < block->grid->code->variables.count;
         i++) {
        struct span *span = &check->variables[i];
        if (span->start <= bytes.address && bytes.address < span->defined_until)
            span->defined_until = bytes.address;
    }
}

/* ---- Padding ---- */

static struct bytes bytes_of(const struct warp_request *request, u32 lane)
{
    return (struct bytes){{request->gang, request->warp, lane},
                          request->span,
                          request->addresses[lane],
                          request->site->operation.detail.access.size};
}

/* Whether the lanes read neighbouring scalars, as they do of an array that holds no structures. */
static bool reads_scalars(const struct warp_request *request, u32 lane)
{
    const struct memory_access *access = &request->site->operation.detail.access;
    u32 other = lane ^ 1;
    u64 step = request->addresses[lane] - request->addresses[other];
    return access->size == access->whole_size &&
           request->gang->active.of[request->warp] >> other & 1 &&
           (step == access->size || -step == access->size);
}

static bool follows_member(struct bytes bytes)
{
    u64 address = bytes.address;
    for (u64 back = 1; back < LARGEST_ALIGNMENT && back <= address - bytes.span->start; back++) {
        if (address - back < bytes.span->defined_until || *flag_at(bytes, address - back))
            return true;
    }
    return false;
}

/* Padding closely follows a member, and is read with it: by one thread in several loads, or by a
 * warp a word at a time, which shows as several gaps among its lanes. */
static bool may_be_padding(const struct warp_request *request, u32 lane, u32 undefined_lanes)
{
    bool has_several_gaps = request->span->space != PTX_LOCAL &&
                            __builtin_popcount(undefined_lanes & ~(undefined_lanes << 1)) > 1;
    return (reads_scalars(request, lane) ? has_several_gaps
                                         : request->site->facts.may_copy_structure) &&
           follows_member(bytes_of(request, lane));
}

/* ---- Loads and stores ---- */

/* The host's writes are seen a page at a time, and only between launches. Fresh memory is zero. */
static bool host_has_written(struct bytes bytes)
{
    u64 value = 0;
    if (bytes.span->region && bytes.span->region->is_host_visible)
        memcpy(&value, bytes.span->bytes + (bytes.address - bytes.span->zero), bytes.size);
    return value != 0;
}

/* A compare-and-swap of part of a word carries the rest along, and compares it with itself. */
static bool ignores_rest(const struct site *site)
{
    return site->facts.is_speculative ||
           (site->operation.opcode == OP_ATOMIC &&
            site->operation.detail.access.update == UPDATE_COMPARE_EXCHANGE);
}

static void update_undefined(const struct site *site, struct bytes bytes, struct shadow old)
{
    old.cause.may_be_padding = false;
    if (site->facts.initializes || bytes.span->region)
        define(bytes);
    else
        hold_undefined(bytes, old);
    if (!site->facts.initializes && bytes.span->region)
        values_report(bytes.thread, old.cause, REACHES_GLOBAL_MEMORY, site->operation.instruction);
}

static void read_undefined(const struct warp_request *request, u32 lane, u32 undefined_lanes)
{
    const struct site *site = request->site;
    struct bytes bytes = bytes_of(request, lane);
    struct shadow value = {undefined_bits(bytes), .cause.site = NULL};
    bool is_partial = value.bits != all_bits(bytes.size);
    if (!value.bits || host_has_written(bytes) || (is_partial && ignores_rest(site)))
        return;
    value.cause = stored_cause(bytes, value.bits);
    if (!value.cause.site)
        value.cause = (struct cause){site, bytes.address, is_partial,
                                     is_partial || site->facts.sets_field ||
                                         may_be_padding(request, lane, undefined_lanes)};
    if (site->facts.writes)
        update_undefined(site, bytes, value);
    if (site->operation.result_width)
        values_set(bytes.thread, site->operation.result, value);
}

static void store_undefined(const struct site *site, struct bytes bytes)
{
    struct shadow value = values_get(bytes.thread, site->operation.source[OPERAND]);
    value.bits &= all_bits(bytes.size);
    bool is_fault = value.bits && bytes.span->region &&
                    bytes.span->region->kind != REGION_PARAMETERS && !value.cause.may_be_padding;
    if (is_fault)
        values_report(bytes.thread, value.cause, REACHES_GLOBAL_MEMORY,
                      site->operation.instruction);
    if (bytes.span->defined && !bytes.span->region)
        hold_undefined(bytes, value);
    for (u32 i = 0; bytes.span->defined && bytes.span->region && i < bytes.size; i++) {
        if (is_fault || (u8)(value.bits >> 8 * i) != UINT8_MAX)
            *flag_at(bytes, bytes.address + i) = true;
    }
}

/* Works on local copies, so that the compiler knows that no store to a shadow byte changes them. */
INLINE void access_sized(const struct warp_request *request, u32 lanes, u32 size)
{
    const struct span span = *request->span;
    const u64 *addresses = request->addresses;
    struct bytes bytes = {{request->gang, request->warp, 0}, &span, 0, size};
    bool stores = request->site->operation.opcode == OP_STORE;
    u32 undefined = 0;
    FOR_EACH_BIT(lane, stores ? lanes : 0) {
        bytes.thread.lane = lane;
        bytes.address = addresses[lane];
        define(bytes);
    }
    FOR_EACH_BIT(lane, stores ? 0 : lanes) {
        bytes.thread.lane = lane;
        bytes.address = addresses[lane];
        undefined |= (u32)(undefined_bits(bytes) != 0) << lane;
    }
    /* Following values is slow, and has nothing to add about a read that has been reported. */
    const struct site *site = request->site;
    struct finding *known =
        undefined && site->operation.opcode == OP_LOAD && !site->operation.detail.access.is_spill
            ? watch_of(request->gang->block)->check->recent[site->index].undefined
            : NULL;
    if (known)
        known->count += site->operation.detail.access.skew == 0 ? __builtin_popcount(undefined) : 0;
    FOR_EACH_BIT(lane, known ? 0 : undefined)
        read_undefined(request, lane, undefined);
}

/* The fast path. Returns false unless the warp's shadow bytes are contiguous, and none needs a
 * closer look. */
static bool access_row(const struct warp_request *request)
{
    const struct memory_access *access = &request->site->operation.detail.access;
    bool stores = request->site->operation.opcode == OP_STORE;
    u64 first = request->addresses[0] - access->skew, size = access->whole_size * WARP_SIZE;
    if (request->lanes != ALL_LANES)
        return false;
    if (request->span->space != PTX_LOCAL) {
        if (request->is_row && stores)
            memset(request->span->defined + (first - request->span->zero), true, size);
        return request->is_row &&
               (stores || values_are_defined(request->span, first, first + size));
    }
    if (access->size < WORD || !rows_are_consecutive(request->addresses, ALL_LANES, 0))
        return false;
    u8 *flags = flag_at(bytes_of(request, 0), request->addresses[0]);
    if (stores)
        memset(flags, true, (size_t)access->size * WARP_SIZE);
    return stores || !memchr(flags, false, (size_t)access->size * WARP_SIZE);
}

void values_access(const struct warp_request *request)
{
    const struct site *site = request->site;
    u32 undefined = request->gang->is_watched && site->operation.opcode == OP_STORE
                        ? values_undefined_lanes(request->gang, site->operation.source[OPERAND])
                                  .of[request->warp] &
                              request->lanes
                        : 0;
    FOR_EACH_BIT(lane, undefined)
        store_undefined(site, bytes_of(request, lane));
    if (!request->span->defined || (!undefined && access_row(request)))
        return;

    u32 lanes = request->lanes & ~undefined;
    switch (site->operation.detail.access.size) {
    case 1:
        access_sized(request, lanes, 1);
        break;
    case 2:
        access_sized(request, lanes, 2);
        break;
    case 4:
        access_sized(request, lanes, 4);
        break;
    default:
        access_sized(request, lanes, 8);
        break;
    }
}

bool values_begin_access(const struct site *site, struct gang *gang)
{
    const struct operation *operation = &site->operation;
    struct lanes undefined = values_undefined_lanes(gang, operation->source[OPERAND]);

    values_require(operation, gang, INDEX, DECIDES_ADDRESS);
    FOR_EACH_BIT(warp, operation->opcode == OP_ATOMIC ? lanes_warps(&undefined) : 0) {
        FOR_EACH_BIT(lane, undefined.of[warp]) {
            struct shadow value =
                values_get((struct thread){gang, warp, lane}, operation->source[OPERAND]);
            if (value.bits & all_bits(operation->detail.access.size) && !value.cause.may_be_padding)
                values_report((struct thread){gang, warp, lane}, value.cause, REACHES_ATOMIC,
                              operation->instruction);
        }
    }
    if (operation->result_width)
        values_define(gang, operation->result, &gang->active);
    return operation->opcode == OP_STORE && !lanes_are_empty(&undefined);
}

/* Returns the address of the first undefined byte, or `end`. */
static u64 find_undefined(const struct span *span, u64 first, u64 end)
{
    const u8 *hole = memchr(span->defined + (first - span->zero), false, end - first);
    return hole ? span->zero + (u64)(hole - span->defined) : end;
}

bool values_are_defined(struct span *span, u64 first, u64 end)
{
    if (!span->defined || end <= span->defined_until)
        return true;
    if (span->space == PTX_LOCAL)
        return false;
    if (span->defined[span->defined_until - span->zero])
        span->defined_until =
            find_undefined(span, span->defined_until,
                           end + LONGEST_SCAN < span->end ? end + LONGEST_SCAN : span->end);
    return end <= span->defined_until ||
           (end - first <= LONGEST_SCAN && find_undefined(span, first, end) == end);
}

void values_spill(const struct site *site, struct gang *gang)
{
    struct span *stack = &check_of(gang->block)->stack;
    warp_addresses *addresses = site_addresses(site, gang);
    if (gang->is_watched)
        values_begin_access(site, gang);
    FOR_EACH_BIT(warp, gang->warps) {
        struct warp_request request = {
            site, gang, warp, gang->active.of[warp], stack, .addresses = addresses[warp]};
        request.lanes &= rows_lanes_within(&request);
        values_access(&request);
    }
}

/* ---- What the executor's functions read and write ---- */

/* Its span is NULL unless the byte has a flag. */
static struct bytes byte_of_call(const struct thread *thread, u64 address)
{
    struct block *block = thread->gang->block;
    const struct span *span = address - LOCAL_WINDOW < block->local_size
                                  ? &check_of(block)->stack
                                  : span_find(watch_of(block)->check->serving, block, address, 1);
    return (struct bytes){*thread, span && span->defined ? span : NULL, address, 1};
}

void values_call_wrote(const struct thread *thread, u64 address, size_t size)
{
    for (u64 end = address + size; address < end; address++) {
        struct bytes byte = byte_of_call(thread, address);
        if (byte.span)
            define(byte);
    }
}

void values_call_prints(const struct thread *thread, u64 address, size_t size)
{
    const struct site *site = watch_of(thread->gang->block)->check->serving;
    for (u64 end = address + size; address < end; address++) {
        struct bytes byte = byte_of_call(thread, address);
        if (!byte.span || !undefined_bits(byte) || host_has_written(byte))
            continue;
        struct cause cause = stored_cause(byte, 1);
        values_report(*thread, cause.site ? cause : (struct cause){site, .address = address},
                      IS_PRINTED, site->operation.instruction);
        return;
    }
}
