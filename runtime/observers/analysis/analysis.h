/* Static analysis of a kernel's accesses.
 *
 * It is flow-insensitive: registers are followed without regard to the order of instructions. That
 * is sound, and loses little, since compilers seldom use a register of PTX for two things. */
#ifndef RUNTIME_OBSERVERS_ANALYSIS_ANALYSIS_H
#define RUNTIME_OBSERVERS_ANALYSIS_ANALYSIS_H

#include "runtime/executor/program.h"

/* Points-to sets. An origin is where an address may come from: a variable, or 64 bits of the
 * kernel's parameters. A set has a bit for each, and one bit for all unknown origins. */
enum { MOST_ORIGINS = 63 };
#define UNKNOWN_ORIGIN (UINT64_C(1) << MOST_ORIGINS)

struct address_origin {
    const struct ptx_symbol *variable; /* NULL for a parameter */
    u32 parameter, offset;             /* its number, and the offset among all the parameters */
};

struct origins {
    struct address_origin items[MOST_ORIGINS];
    u32 count;
    u64 parameters, shared; /* the sets of origins of these two kinds */
};

/* How a value is used. */
enum use {
    USE_ANY = 1,
    USE_DECIDES = 2,  /* it reaches a comparison */
    USE_RANKED = 4,   /* an ordering comparison, such as less-than */
    USE_EXPECTED = 8, /* it is the expected value of a compare-and-swap */
    USE_MASKED = 16,  /* some of its bits are dropped */
};

/* In the terms of the manual's "Memory Consistency Model". */
struct access_facts {
    u64 origins;
    bool reads, writes;
    bool is_strong;        /* atomic, volatile, relaxed, acquire, release or uncached */
    bool is_volatile_data; /* a volatile load that is not of a flag */
    bool is_volatile, is_block_scoped, is_system_scoped, releases;
    bool observes; /* a strong read whose value is used */

    bool
        is_speculative; /* a weak read that an atomic will confirm, and so does not race with one */

    bool initializes;        /* an atomic that may be the first write */
    bool sets_field;         /* a load of a bit-field's neighbours, only to put them back */
    bool may_copy_structure; /* a load that may be one of several, of a structure and its padding */
    /* In shared memory, no access between the same two barriers can conflict with it. */
    bool is_race_free;
};

/* The facts about one function's registers, by symbol index. */
struct registers {
    const struct ptx_function *function;
    u64 *origins;
    u8 *uses;
    const struct ptx_instruction **definitions; /* the first of each */
};

/* ---- operands.c ---- */

/* Whether the operand names a register of this function. */
bool is_register(const struct registers *registers, const struct ptx_operand *operand);

/* Returns what is between the brackets of the address that it reads, or writes. */
const struct ptx_operand *instruction_address(const struct ptx_instruction *instruction,
                                              bool writes);

/* Its place in the function, or SIZE_MAX if it is another's. */
size_t instruction_number(const struct ptx_function *function,
                          const struct ptx_instruction *instruction);

/* Whether all lanes of a warp must come to this one instruction. `bar` implies .aligned. */
bool is_aligned_barrier(const struct ptx_instruction *barrier);

/* Whether a barrier is written as __syncthreads is, which all threads must reach by one
 * instruction. Other barriers may be reached by several. */
bool is_collective_barrier(const struct ptx_instruction *barrier);

/* ---- origins.c and uses.c ---- */

void origins_find(struct origins *origins, const struct program_kernel *kernel,
                  struct registers *registers);
u64 origins_of(struct origins *origins, const struct registers *registers,
               const struct ptx_operand *operand);

void uses_find(struct registers *registers);
unsigned uses_of(const struct registers *registers, const struct ptx_operand *operand);

/* ---- accesses.c and intervals.c ---- */

struct plan;

/* Fills in the facts of each site that is an access, but for is_race_free. */
void accesses_analyze(struct plan *plan);

/* `first_sites` has the index of each basic block's first site, and then the number of sites. */
void intervals_analyze(struct plan *plan, const struct code *code, const u32 *first_sites);

/* The variables of shared memory that an access may reach; all origins if that is not known. */
u64 shared_origins(const struct origins *origins, const struct operation *access, u64 set);

#endif
