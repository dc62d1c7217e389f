/* SSA destruction (out-of-SSA translation), with copy coalescing. There is no register allocation:
 * PTX has as many registers as we like, so most values simply get their own. A phi becomes a
 * variable that each predecessor sets, and that is read at the top of its block:
 *
 *     loop:  %i = phi [entry: 0], [loop: %next]         v = 0
 *            %next = add %i, 1                   loop:  i = v;  next = i + 1;  v = next
 *
 * That is always correct (Sreedhar et al., "Translating Out of Static Single Assignment Form",
 * 1999), but slow. So the two sides of each copy are then coalesced into one register, and the copy
 * vanishes, unless they interfere: at some point they must hold different values (Boissinot et al.,
 * "Revisiting Out-of-SSA Translation", 2009). An asm operand that is both read and written is a
 * copy of the same kind.
 *
 * Program points are numbered through the function. At each step, reading happens at an even point
 * and writing at the next. A block has one step more at each end, for its copies.
 */
#include "backend/machine.h"

#include <stdlib.h>
#include <string.h>

/* A value that is live in more blocks is assumed to be live everywhere, which costs it a copy. */
enum { LONGEST_LIVE_RANGE = 256 };

struct interval {
    uint32_t start, end; /* `end` is the first point after it */
    const struct ir_value *holds;
};

/* A web: values that share a register. It is a union-find set, with the live intervals of the
 * register. */
struct web {
    struct web *merged_into;
    ARRAY(struct interval) intervals; /* in order, and disjoint */
    bool has_integer; /* so its register must be untyped, even if it also holds floats */
    const char *name;
};

struct copy {
    struct ir_value *to, *from;
    /* Copies before the same instruction, at the same point, are parallel. */
    struct ir_value *before;
    uint32_t point;
    uint32_t depth; /* in loops */
};

struct block_facts {
    uint32_t start, end;
    const struct ir_value *live_in, *live_out; /* the last value that was found to be so */
};

struct assigner {
    struct machine *machine;
    struct arena *arena;
    uint32_t *points;            /* by value id: where its operands are read */
    struct block_facts *blocks;  /* by block id */
    struct web **webs;           /* by value id; only values in copies have one */
    struct ir_value **variables; /* by the id of a phi */
    ARRAY(struct copy) copies;
};

static bool is_immediate(const struct ir_value *value)
{
    return value->opcode == IR_CONSTANT || value->opcode == IR_UNDEFINED;
}

/* A value that stands for a register, and is no instruction. */
static struct ir_value *create_variable(struct ir_function *function, enum ir_type type)
{
    return ir_value_create(function, IR_PARAMETER, type, 0);
}

static void number_points(struct assigner *assigner)
{
    uint32_t point = 0;
    IR_FOR_EACH_BLOCK(block, assigner->machine->function) {
        assigner->blocks[block->id].start = point;
        IR_FOR_EACH_IN_BLOCK(value, block) {
            bool is_own_step = value->opcode == IR_ASM;
            assigner->points[value->id] = is_own_step ? point += 2 : point;
        }
        assigner->blocks[block->id].end = point += 4;
    }
}

/* Liveness analysis */

static void add_interval(struct assigner *assigner, struct web *web, uint32_t start, uint32_t end,
                         const struct ir_value *holds)
{
    ARRAY_PUSH(assigner->arena, &web->intervals, (struct interval){start, end, holds});
}

/* The point after a use. Inline PTX may write an output before it has read all its inputs (an early
 * clobber). */
static uint32_t end_of_use(const struct assigner *assigner, const struct ir_use *use)
{
    const struct ir_value *user = use->user;
    if (user->opcode == IR_PHI || user->opcode == IR_BRANCH)
        return assigner->blocks[ir_use_block(use)->id].end - (user->opcode == IR_PHI);
    return assigner->points[user->id] + 1 +
           (machine_is_inline_asm(user) &&
            user->assembly->inputs[use - user->operands].tied_output == IR_NOT_TIED);
}

/* Records that the value is live in `block` until `end`, and queues the block if the value is live
 * on entry to it. */
static void extend_live_range(struct assigner *assigner, const struct ir_value *value,
                              struct ir_block *block, uint32_t end, struct ir_block_list *work)
{
    struct block_facts *facts = &assigner->blocks[block->id];
    bool is_home = block == value->block;
    add_interval(assigner, assigner->webs[value->id],
                 is_home ? assigner->points[value->id] + 1 : facts->start, end, value);
    if (!is_home && facts->live_in != value) {
        facts->live_in = value;
        ARRAY_PUSH(assigner->arena, work, block);
    }
}

static int compare_intervals(const void *a, const void *b)
{
    uint32_t left = ((const struct interval *)a)->start,
             right = ((const struct interval *)b)->start;
    return (left > right) - (left < right);
}

/* Sorts the intervals from `first` on, and joins those that touch and hold the same value. */
static void tidy_intervals(struct web *web, uint32_t first)
{
    struct interval *items = web->intervals.items;
    qsort(items + first, web->intervals.count - first, sizeof *items, compare_intervals);
    uint32_t last = first;
    for (uint32_t i = first + 1; i < web->intervals.count; i++) {
        if (items[i].start > items[last].end || items[i].holds != items[last].holds)
            items[++last] = items[i];
        else if (items[i].end > items[last].end)
            items[last].end = items[i].end;
    }
    web->intervals.count = last + 1;
}

/* Walks back from each use to the definition. */
static void find_live_range(struct assigner *assigner, const struct ir_value *value)
{
    if (is_immediate(value) || assigner->webs[value->id])
        return;
    struct web *web = assigner->webs[value->id] = ARENA_NEW(assigner->arena, struct web);
    web->has_integer = !ir_type_is_float(value->type);
    struct ir_block_list work = {0};
    extend_live_range(assigner, value, value->block, assigner->points[value->id] + 2, &work);
    IR_FOR_EACH_USE(use, value)
        extend_live_range(assigner, value, ir_use_block(use), end_of_use(assigner, use), &work);
    for (uint32_t blocks = 0; work.count > 0; blocks++) {
        if (blocks == LONGEST_LIVE_RANGE) {
            web->intervals.count = 0;
            add_interval(assigner, web, 0, UINT32_MAX, value);
            return;
        }
        const struct ir_block *block = ARRAY_POP(&work);
        ARRAY_FOR_EACH(from, &block->predecessors) {
            struct block_facts *facts = &assigner->blocks[(*from)->id];
            if (facts->live_out != value)
                extend_live_range(assigner, value, *from, facts->end, &work);
            facts->live_out = value;
        }
    }
    tidy_intervals(web, 0);
}

/* Copies */

static void add_copy(struct assigner *assigner, struct ir_value *to, struct ir_value *from,
                     struct ir_value *before, uint32_t point)
{
    if (from->opcode == IR_UNDEFINED)
        return;
    find_live_range(assigner, to);
    find_live_range(assigner, from);
    ARRAY_PUSH(assigner->arena, &assigner->copies,
               (struct copy){to, from, before, point,
                             loop_depth(assigner->machine->loops, before->block)});
}

static struct ir_value *variable_of(struct assigner *assigner, const struct ir_value *phi)
{
    struct ir_value *variable = assigner->variables[phi->id];
    if (assigner->webs[variable->id])
        return variable;

    struct web *web = assigner->webs[variable->id] = ARENA_NEW(assigner->arena, struct web);
    add_interval(assigner, web, assigner->points[phi->id], assigner->points[phi->id] + 1, phi);
    for (uint32_t i = 0; i < phi->operand_count; i++) {
        uint32_t end = assigner->blocks[phi->block->predecessors.items[i]->id].end;
        if (ir_operand(phi, i)->opcode != IR_UNDEFINED)
            add_interval(assigner, web, end - 1, end, ir_operand(phi, i));
    }
    tidy_intervals(web, 0);
    return variable;
}

static void add_tied_copies(struct assigner *assigner, struct ir_value *instruction)
{
    for (uint32_t i = 0; i < instruction->operand_count; i++) {
        int32_t tie = instruction->assembly->inputs[i].tied_output;
        struct ir_value *output = instruction;
        for (int member = 0; instruction->type == IR_TUPLE && member <= tie; member++)
            output = output->next;
        if (tie != IR_NOT_TIED)
            add_copy(assigner, output, ir_operand(instruction, i), instruction,
                     assigner->points[instruction->id]);
    }
}

static void find_copies(struct assigner *assigner, struct ir_block *block)
{
    const struct block_facts *facts = &assigner->blocks[block->id];
    struct ir_value *first = ir_first_after_phis(block);
    IR_FOR_EACH_IN_BLOCK(value, block) {
        if (value->opcode == IR_PHI)
            add_copy(assigner, value, variable_of(assigner, value), first, facts->start);
        else if (machine_is_inline_asm(value))
            add_tied_copies(assigner, value);
    }
    for (uint32_t i = 0; i < block->successor_count; i++) {
        uint32_t index = ir_predecessor_index(block->successors[i], block);
        IR_FOR_EACH_PHI(phi, block->successors[i])
            add_copy(assigner, variable_of(assigner, phi), ir_operand(phi, index), block->last,
                     facts->end - 2);
    }
}

/* Coalescing */

static struct web *web_of(const struct assigner *assigner, const struct ir_value *value)
{
    struct web *web = assigner->webs[value->id];
    while (web && web->merged_into)
        web = web->merged_into;
    return web;
}

static uint32_t first_ending_after(const struct web *web, uint32_t point)
{
    uint32_t low = 0, high = web->intervals.count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (web->intervals.items[middle].end > point)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

static bool interfere(const struct web *small, const struct web *large)
{
    ARRAY_FOR_EACH(interval, &small->intervals) {
        for (uint32_t i = first_ending_after(large, interval->start);
             i < large->intervals.count && large->intervals.items[i].start < interval->end; i++) {
            if (large->intervals.items[i].holds != interval->holds)
                return true;
        }
    }
    return false;
}

static void try_to_merge(struct assigner *assigner, struct web *a, struct web *b)
{
    if (!a || !b || a == b)
        return;
    struct web *small = a->intervals.count < b->intervals.count ? a : b,
               *large = small == a ? b : a;
    if (interfere(small, large))
        return;
    ARRAY_FOR_EACH(interval, &small->intervals) {
        /* Whatever it overlaps holds the same value, and is absorbed. */
        struct interval added = *interval;
        uint32_t first = first_ending_after(large, added.start), last = first;
        for (; last < large->intervals.count && large->intervals.items[last].start < added.end;
             last++) {
            const struct interval *other = &large->intervals.items[last];
            added.start = other->start < added.start ? other->start : added.start;
            added.end = other->end > added.end ? other->end : added.end;
        }
        uint32_t following = large->intervals.count - last;
        ARRAY_PUSH(assigner->arena, &large->intervals, added);
        memmove(&large->intervals.items[first + 1], &large->intervals.items[last],
                following * sizeof added);
        large->intervals.items[first] = added;
        large->intervals.count = first + 1 + following;
    }
    large->has_integer |= small->has_integer;
    small->merged_into = large;
}

/* The copies in the deepest loops are coalesced first. */
static void coalesce(struct assigner *assigner)
{
    uint32_t deepest = 0;
    ARRAY_FOR_EACH(copy, &assigner->copies)
        deepest = copy->depth > deepest ? copy->depth : deepest;
    for (uint32_t depth = deepest + 1; depth-- > 0;) {
        ARRAY_FOR_EACH(copy, &assigner->copies) {
            if (copy->depth == depth)
                try_to_merge(assigner, web_of(assigner, copy->to), web_of(assigner, copy->from));
        }
    }
}

/* Naming */

static const char *new_register(struct machine *machine, enum ir_type type)
{
    enum register_class class = register_class_of(type);
    return arena_format(machine->arena, "%s%u", register_classes[class].prefix,
                        ++machine->register_counts[class]);
}

static void name_register(struct assigner *assigner, struct ir_value *value)
{
    struct web *web = web_of(assigner, value);
    enum ir_type type = web && web->has_integer ? ir_bits_type(value->type) : value->type;
    value->name = web && web->name ? web->name : new_register(assigner->machine, type);
    if (web)
        web->name = value->name;
}

static void emit_move(struct machine *machine, struct ir_value *before, const struct ir_value *to,
                      struct ir_value *from)
{
    struct ir_builder builder = ir_builder_before(before);
    const char *text = arena_format(machine->arena, "mov.%s %%0, %%1",
                                    register_classes[register_class_of(to->type)].type);
    struct ir_value *move = machine_build(&builder, to->type, text, 1, &from);
    move->name = to->name;
    move->flags = MACHINE_COPIES;
}

/* A register, as a group of parallel copies sees it. */
struct transfer {
    struct copy *copy;      /* the one that has yet to write it, or NULL */
    uint32_t reader_count;  /* how many have yet to read it */
    struct ir_value *saved; /* where its old value was saved, to break a cycle */
};

static struct transfer *transfer_of(struct machine *machine, struct pointer_table *transfers,
                                    const struct ir_value *value)
{
    void **found = pointer_table_slot(machine->arena, transfers,
                                      is_immediate(value) ? (const void *)value : value->name);
    if (!*found)
        *found = ARENA_NEW(machine->arena, struct transfer);
    return *found;
}

/* Writes a register that nothing has yet to read, which may free its source to be written in turn.
 */
static void emit_chain(struct machine *machine, struct pointer_table *transfers,
                       struct transfer *target)
{
    while (target->copy && (target->reader_count == 0 || target->saved)) {
        const struct copy *copy = target->copy;
        target->copy = NULL;
        target = transfer_of(machine, transfers, copy->from);
        emit_move(machine, copy->before, copy->to, target->saved ? target->saved : copy->from);
        target->reader_count--;
    }
}

/* Sequentialises parallel copies: puts them in an order in which none overwrites what another has
 * yet to read. If they form a cycle, as in a swap, one register is first saved in a new one. */
static void emit_parallel(struct machine *machine, struct copy *copies, uint32_t total)
{
    struct pointer_table transfers = {0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < total; i++) {
        if (copies[i].to->name == copies[i].from->name ||
            transfer_of(machine, &transfers, copies[i].to)->copy)
            continue;
        copies[count] = copies[i];
        transfer_of(machine, &transfers, copies[i].from)->reader_count++;
        transfer_of(machine, &transfers, copies[i].to)->copy = &copies[count++];
    }
    for (uint32_t i = 0; i < count; i++)
        emit_chain(machine, &transfers, transfer_of(machine, &transfers, copies[i].to));
    for (uint32_t i = 0; i < count; i++) {
        struct transfer *target = transfer_of(machine, &transfers, copies[i].to);
        if (!target->copy)
            continue;
        target->saved = create_variable(machine->function, copies[i].to->type);
        target->saved->name = new_register(machine, target->saved->type);
        emit_move(machine, copies[i].before, target->saved, copies[i].to);
        emit_chain(machine, &transfers, target);
    }
}

/* Removes a move of a constant that the register already holds. A sum is often set to zero for the
 * path that skips its loop, and again for the path into it. */
static void remove_repeated_moves(struct machine *machine)
{
    struct pointer_table constants = {0}; /* by the name of the register that holds each */
    IR_FOR_EACH_BLOCK(block, machine->function) {
        if (block->predecessors.count != 1 || block->predecessors.items[0] != block->previous)
            constants = (struct pointer_table){0};
        IR_FOR_EACH_IN_BLOCK(value, block) {
            bool sets_constant =
                value->flags & MACHINE_COPIES && ir_is_constant(ir_operand(value, 0));
            const struct ir_value *held = pointer_table_find(&constants, value->name);
            if (sets_constant && held == ir_operand(value, 0))
                ir_remove(value);
            else if (sets_constant || held)
                *pointer_table_slot(machine->arena, &constants, value->name) =
                    sets_constant ? ir_operand(value, 0) : NULL;
        }
    }
}

void registers_assign(struct machine *machine)
{
    struct ir_function *function = machine->function;
    struct arena *arena = machine->arena;
    struct assigner assigner = {.machine = machine, .arena = arena};
    assigner.variables = ARENA_NEW_ARRAY(arena, struct ir_value *, function->value_count);
    IR_FOR_EACH_BLOCK(block, function) {
        IR_FOR_EACH_PHI(phi, block)
            assigner.variables[phi->id] = create_variable(function, phi->type);
    }
    assigner.points = ARENA_NEW_ARRAY(arena, uint32_t, function->value_count);
    assigner.webs = ARENA_NEW_ARRAY(arena, struct web *, function->value_count);
    assigner.blocks = ARENA_NEW_ARRAY(arena, struct block_facts, function->block_count);

    number_points(&assigner);
    IR_FOR_EACH_BLOCK(block, function)
        find_copies(&assigner, block);
    coalesce(&assigner);

    IR_FOR_EACH_INSTRUCTION(value, function) {
        if (value->opcode == IR_PHI)
            name_register(&assigner, assigner.variables[value->id]);
        if (value->type != IR_VOID && value->type != IR_TUPLE)
            name_register(&assigner, value);
    }
    for (uint32_t first = 0, end = 0; first < assigner.copies.count; first = end) {
        while (end < assigner.copies.count &&
               assigner.copies.items[end].point == assigner.copies.items[first].point)
            end++;
        emit_parallel(machine, &assigner.copies.items[first], end - first);
    }
    remove_repeated_moves(machine);
}
