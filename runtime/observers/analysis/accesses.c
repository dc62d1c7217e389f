/* What each access means to the checkers: its strength and scope, and what its value is for. */
#include "runtime/observers/session.h"

#include <string.h>

/* How far past a load to look for an instruction that updates the same address. */
enum { UPDATE_WINDOW = 48, LONGEST_CHAIN = 4 };

/* Follows moves and conversions between address spaces. */
static const struct ptx_symbol *base_of(const struct registers *registers,
                                        const struct ptx_operand *address)
{
    for (int step = 0; step < LONGEST_CHAIN && is_register(registers, address); step++) {
        const struct ptx_instruction *definition = registers->definitions[address->symbol->index];
        if (!definition || (definition->opcode != PTX_CVTA && definition->opcode != PTX_MOV))
            break;
        address = definition->operands.items[1];
    }
    return address->symbol;
}

static bool is_followed_by(const struct registers *registers, const struct ptx_instruction *load,
                           enum ptx_opcode opcode)
{
    const struct ptx_instruction *end = &ARRAY_LAST(&registers->function->instructions) + 1;
    const struct ptx_operand *address = instruction_address(load, false);
    for (const struct ptx_instruction *later = load + 1;
         later < end && later < load + UPDATE_WINDOW; later++) {
        const struct ptx_operand *other = instruction_address(later, true);
        bool is_sum = later->opcode == PTX_ATOM && ptx_instruction_has(later, "add");
        if (later->opcode == opcode && !is_sum && other->bits == address->bits &&
            base_of(registers, other) == base_of(registers, address))
            return true;
    }
    return false;
}

/* Without optimisation, nvcc calls atomicCAS as a function, and we cannot follow the value into
 * it. */
static bool is_followed_by_swap(const struct registers *registers,
                                const struct ptx_instruction *load)
{
    const struct ptx_instruction *end = &ARRAY_LAST(&registers->function->instructions) + 1;
    for (const struct ptx_instruction *later = load + 1;
         later < end && later < load + UPDATE_WINDOW; later++) {
        if (later->opcode != PTX_CALL)
            continue;
        ARRAY_FOR_EACH(operand, &later->operands) {
            if ((*operand)->name && strstr((*operand)->name, "atomicCAS"))
                return true;
        }
    }
    return false;
}

static unsigned uses_of_result(const struct registers *registers, const struct operation *operation)
{
    const struct ptx_instruction *instruction = operation->instruction;
    const struct memory_access *access = &operation->detail.access;
    if (instruction->opcode == PTX_CP)
        return USE_ANY;
    if (!ptx_instruction_has_result(instruction))
        return 0;
    const struct ptx_operand *result = instruction->operands.items[0];
    u32 element = access->skew / access->size;
    bool is_element =
        result->kind == PTX_VECTOR && result->items.count * access->size == access->whole_size;
    return uses_of(registers, is_element ? result->items.items[element] : result);
}

/* Whether a branch soon after the load goes back to it, or to somewhere after it. */
static bool is_before_loop_end(const struct ptx_function *function,
                               const struct ptx_instruction *load, bool stops_at_store)
{
    size_t start = instruction_number(function, load);
    for (size_t at = start + 1; at < function->instructions.count && at < start + UPDATE_WINDOW;
         at++) {
        const struct ptx_instruction *later = &function->instructions.items[at];
        if (later->opcode == PTX_ST && stops_at_store)
            break;
        if (later->opcode == PTX_BRA &&
            later->operands.items[0]->symbol->position <= (stops_at_store ? at : start))
            return true;
    }
    return false;
}

/* As in `if (x > *best) *best = x`, which waits for nothing. */
static bool guards_own_update(const struct registers *registers, const struct ptx_instruction *load,
                              unsigned uses)
{
    return uses & USE_RANKED && is_followed_by(registers, load, PTX_ST) &&
           !is_before_loop_end(registers->function, load, true);
}

/* A structure is copied as a vector, by loads at several offsets from one base, or by a loop. */
static bool may_copy_structure(const struct registers *registers, const struct operation *operation)
{
    const struct ptx_function *function = registers->function;
    const struct ptx_operand *address = instruction_address(operation->instruction, false);
    size_t number = instruction_number(function, operation->instruction);
    for (size_t at = number > UPDATE_WINDOW ? number - UPDATE_WINDOW : 0;
         at < function->instructions.count && at < number + UPDATE_WINDOW; at++) {
        const struct ptx_instruction *near = &function->instructions.items[at];
        const struct ptx_operand *other =
            near->opcode == PTX_LD ? instruction_address(near, false) : NULL;
        if (other && other->bits != address->bits &&
            base_of(registers, other) == base_of(registers, address))
            return true;
    }
    const struct memory_access *access = &operation->detail.access;
    return access->size < access->whole_size || access->size == 1 ||
           operation->instruction->opcode != PTX_LD ||
           is_before_loop_end(function, operation->instruction, false);
}

static void analyze_load(const struct registers *registers, const struct operation *operation,
                         unsigned uses, struct access_facts *facts)
{
    const struct ptx_instruction *load = operation->instruction;
    facts->may_copy_structure = may_copy_structure(registers, operation);
    facts->sets_field = uses & USE_MASKED && is_followed_by(registers, load, PTX_ST);
    facts->is_volatile_data =
        facts->is_volatile && (!(uses & USE_DECIDES) || guards_own_update(registers, load, uses));

    /* A plain load may get the first expected value for a compare-and-swap loop, or avoid an atomic
     * that would change nothing. The atomic decides the outcome, so a stale value is harmless. */
    facts->is_speculative = uses & USE_EXPECTED ||
                            (uses & USE_DECIDES && is_followed_by(registers, load, PTX_ATOM)) ||
                            is_followed_by_swap(registers, load);
}

/* Arriving releases, unless it is .relaxed. A test is the reader of a flag, which needs no fence.
 */
static void analyze_mbarrier(const struct ptx_instruction *instruction, enum opcode opcode,
                             struct access_facts *facts)
{
    bool orders = !ptx_instruction_has(instruction, "relaxed");
    facts->is_strong = opcode != OP_STORE;
    facts->releases = opcode == OP_ATOMIC && orders;
    facts->observes = opcode == OP_LOAD;
}

/* NVIDIA's cooperative groups start a barrier with each warp clearing its own bit. */
static bool may_initialize(const struct ptx_instruction *atomic)
{
    return ptx_instruction_has(atomic, "exch") || ptx_instruction_has(atomic, "and");
}

static bool is_on_surface(const struct ptx_instruction *instruction)
{
    return instruction->opcode == PTX_SULD || instruction->opcode == PTX_SUST ||
           instruction->opcode == PTX_SURED;
}

/* Older code passes flags and their data in these. The race checker stores a weak write's value a
 * cell at a time, so they would also tear if they counted as weak. */
static bool skips_cache(const struct ptx_instruction *instruction)
{
    return (instruction->opcode == PTX_LD || instruction->opcode == PTX_ST) &&
           !ptx_instruction_has(instruction, "nc") &&
           (ptx_instruction_has(instruction, "cg") || ptx_instruction_has(instruction, "cv") ||
            ptx_instruction_has(instruction, "wt"));
}

static void analyze_access(struct plan *plan, const struct registers *registers, struct site *site)
{
    const struct ptx_instruction *instruction = site->operation.instruction;
    enum opcode opcode = site->operation.opcode;
    struct access_facts *facts = &site->facts;
    unsigned uses = opcode == OP_STORE ? 0 : uses_of_result(registers, &site->operation);

    facts->reads = opcode != OP_STORE;
    facts->writes = opcode != OP_LOAD;
    facts->origins = is_on_surface(instruction)
                         ? UNKNOWN_ORIGIN
                         : origins_of(&plan->origins, registers,
                                      instruction_address(instruction, facts->writes));
    if (instruction->opcode == PTX_MBARRIER || ptx_instruction_has(instruction, "mbarrier")) {
        analyze_mbarrier(instruction, opcode, facts);
        return;
    }
    facts->is_volatile = ptx_instruction_has(instruction, "volatile");
    facts->is_block_scoped =
        ptx_instruction_has(instruction, "cta") && !ptx_instruction_has(instruction, "shared");
    facts->is_system_scoped = ptx_instruction_has(instruction, "sys");
    facts->releases =
        ptx_instruction_has(instruction, "release") || ptx_instruction_has(instruction, "acq_rel");
    facts->is_strong = opcode == OP_ATOMIC || facts->is_volatile || facts->releases ||
                       ptx_instruction_has(instruction, "relaxed") ||
                       ptx_instruction_has(instruction, "acquire") || skips_cache(instruction);
    facts->observes = facts->is_strong && uses;
    if (opcode == OP_LOAD)
        analyze_load(registers, &site->operation, uses, facts);
    else if (opcode == OP_ATOMIC)
        facts->initializes = may_initialize(instruction);
}

void accesses_analyze(struct plan *plan)
{
    ARRAY_FOR_EACH(symbol, &plan->kernel->functions) {
        const struct ptx_function *function = &(*symbol)->function;
        struct arena arena = {0};
        u32 count = function->locals.count;
        struct registers registers = {
            function, ARENA_NEW_ARRAY(&arena, u64, count), ARENA_NEW_ARRAY(&arena, u8, count),
            ARENA_NEW_ARRAY(&arena, const struct ptx_instruction *, count)};
        origins_find(&plan->origins, plan->kernel, &registers);
        uses_find(&registers);

        ARRAY_FOR_EACH(site, &plan->sites) {
            if (is_access(&(*site)->operation) &&
                instruction_number(function, (*site)->operation.instruction) != SIZE_MAX)
                analyze_access(plan, &registers, *site);
        }
        arena_release(&arena);
    }
}
