/* Undefined values, tracked with shadow bits as Valgrind's Memcheck does: they may be loaded,
 * computed with and copied, and are reported only when they matter.
 *
 *     memory.c      which bytes are defined, and the loads and stores that carry that
 *     registers.c   which bits of each register are undefined, and the uses that must not be
 *     propagate.c   what an operation makes of undefined bits
 *     report.c      the finding, which is at the read that the value came from
 *
 * Registers have no shadows until a gang gets an undefined value. From then on, until the last is
 * overwritten, the gang is watched, and each of its operations comes here first. */
#ifndef RUNTIME_OBSERVERS_CHECK_VALUES_H
#define RUNTIME_OBSERVERS_CHECK_VALUES_H

#include "runtime/observers/session.h"

/* ptxcc gives a variable that may be unset a register of this name, which nothing writes. */
#define UNSET_PREFIX "__unset_"

/* No member is aligned to more than this, so padding is always shorter. */
enum { LARGEST_ALIGNMENT = 16 };

struct warp_request;
struct span;

/* Where an undefined value came from: a read of memory, a shuffle, or an unset register. */
struct cause {
    const struct site *site;
    u64 address;         /* or for a shuffle, the lane that it read */
    bool is_partial;     /* some of the bytes that were read are defined */
    bool may_be_padding; /* it may be padding, and has only been copied since */
};

/* One lane of a register. */
struct shadow {
    u64 bits; /* those that are undefined; a predicate has one */
    struct cause cause;
};

/* Every bit of one lane of a register. */
static inline u64 bits_of_width(enum width width)
{
    return width == WIDTH_64 ? UINT64_MAX : width == WIDTH_32 ? UINT32_MAX : 1;
}

/* A gang's registers, by their places. */
struct register_shadows {
    struct lanes *undefined;
    struct shadow (**shadows)[WARP_SIZE]; /* a row for each warp; valid in the undefined lanes */
    u32 count;                            /* of the registers that have any */
};

/* A block's shared and local memory, by the offset in its state. */
struct memory_shadows {
    u8 *defined;          /* for each byte, or NULL if that is not checked */
    struct cause *causes; /* for each word that an undefined value was stored in */
    bool has_causes;
};

enum consequence {
    DECIDES_BRANCH,
    DECIDES_ADDRESS,
    REACHES_GLOBAL_MEMORY,
    REACHES_ATOMIC,
    IS_PRINTED
};

/* ---- registers.c ---- */

void values_begin_block(struct block *block);

/* The active lanes in which a register is undefined. */
struct lanes values_undefined_lanes(const struct gang *gang, struct register_place place);
struct shadow values_get(struct thread thread, struct register_place place);
void values_set(struct thread thread, struct register_place place, struct shadow shadow);
void values_define(struct gang *gang, struct register_place place, const struct lanes *lanes);

/* Reports each active lane in which one of an operation's sources is undefined. */
void values_require(const struct operation *operation, struct gang *gang, u32 source,
                    enum consequence consequence);

/* The observer's `before_operation`, the probe of an UNSET, and the end of a COLLECTIVE. */
handler values_step;
void values_unset(const struct site *site, struct gang *gang);
void values_exchange(const struct site *site, struct gang *gang, u32 warp, u32 lanes, u32 present);

/* ---- propagate.c ---- */

/* Gives the shadows of an operation's result, for these lanes of a warp. */
void values_propagate(const struct operation *operation, struct gang *gang, u32 warp, u32 lanes,
                      struct shadow results[WARP_SIZE]);

/* ---- memory.c ---- */

/* Before the requests of a watched gang's access. Returns whether it stores an undefined value. */
bool values_begin_access(const struct site *site, struct gang *gang);
void values_access(const struct warp_request *request);

/* For a long range, it may return false although all is defined. */
bool values_are_defined(struct span *span, u64 first, u64 end);

/* A load or store of the decoder's own. */
void values_spill(const struct site *site, struct gang *gang);

/* The observer's events of these names. */
void values_call_wrote(const struct thread *thread, u64 address, size_t size);
void values_call_prints(const struct thread *thread, u64 address, size_t size);

/* ---- report.c ---- */

void values_report(struct thread thread, struct cause cause, enum consequence consequence,
                   const struct ptx_instruction *use);

#endif
