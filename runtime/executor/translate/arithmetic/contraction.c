/* Contraction: finds the multiplications and additions that a GPU runs as one fma.
 *
 *     mul.f32 t, a, b;
 *     sub.f32 d, c, t;      =>      fma.rn.f32 d, -a, b, c;
 *
 * The manual allows it where neither instruction names a rounding mode. The result changes, and
 * programs come to count on it, so we follow what the machine code of ptxas 13.0 shows:
 *
 *  - The product and its sums are in one basic block, and agree on type and .ftz. A mov or a neg
 *    may come between. The mul has no guard and no .sat, and does not multiply two constants.
 *  - The product has no use but such sums, each of which uses it once.
 *  - Of two products, a sum takes the one with fewer uses, or else the first. The other one must
 *    then be computed, so no later sum takes it. Products with one use are settled first.
 */
#include "runtime/executor/translate/translate.h"

struct product {
    const struct ptx_instruction *mul;
    u32 sum_count;
    bool must_be_computed;
};

/* What a register is known to hold, in the basic block that last wrote it. */
struct content {
    u32 block;
    struct product *product; /* or NULL */
    bool is_negated, is_constant;
};

struct sum {
    const struct ptx_instruction *instruction;
    struct content sources[2];
};

/* A register that held a product at the end of a block. */
struct last_write {
    u32 index;
    struct product *product;
};

struct finder {
    struct arena *arena;
    const struct ptx_function *function;
    u32 block;                /* counted from 1 */
    struct content *contents; /* by a register's index */
    bool *is_live_in;         /* whether some block reads it before writing it */
    ARRAY(struct last_write) last_writes;
    ARRAY(struct sum) sums;
};

/* ---- Instructions ---- */

static enum ptx_type type_of(const struct ptx_instruction *instruction)
{
    for (u32 i = 0; i < instruction->modifiers.count; i++) {
        enum ptx_type type = ptx_find_type(instruction->modifiers.items[i]);
        if (type != PTX_NO_TYPE)
            return type;
    }
    return PTX_NO_TYPE;
}

static bool names_rounding(const struct ptx_instruction *instruction)
{
    return ptx_instruction_has(instruction, "rn") || ptx_instruction_has(instruction, "rz") ||
           ptx_instruction_has(instruction, "rm") || ptx_instruction_has(instruction, "rp");
}

static bool may_contract(const struct ptx_instruction *instruction)
{
    return is_float(type_of(instruction)) && instruction->operands.count == 3 &&
           !names_rounding(instruction);
}

static bool agrees(const struct ptx_instruction *user, const struct ptx_instruction *mul)
{
    return type_of(user) == type_of(mul) &&
           ptx_instruction_has(user, "ftz") == ptx_instruction_has(mul, "ftz");
}

/* Besides branches, these are the instructions that ptxas expands into code with branches. */
static bool ends_block(const struct ptx_instruction *instruction)
{
    switch (instruction->opcode) {
    case PTX_BRA:
    case PTX_BRX:
    case PTX_CALL:
    case PTX_RET:
    case PTX_EXIT:
    case PTX_TRAP:
    case PTX_MEMBAR:
    case PTX_FENCE:
        return true;
    case PTX_DIV:
    case PTX_REM:
    case PTX_RCP:
    case PTX_SQRT:
        return is_float(type_of(instruction)) ? names_rounding(instruction)
                                              : bits_of(type_of(instruction)) == 64;
    case PTX_BAR:
    case PTX_SHFL:
    case PTX_VOTE:
    case PTX_MATCH:
    case PTX_REDUX: /* where the mask of lanes is not a constant */
        if ((instruction->opcode != PTX_BAR || ptx_instruction_has(instruction, "warp")) &&
            instruction->operands.count > 0 && ARRAY_LAST(&instruction->operands)->kind == PTX_NAME)
            return true;
        return instruction->guard;
    case PTX_LD:
    case PTX_ST:
    case PTX_ATOM:
    case PTX_RED:
    case PTX_BARRIER:
        return instruction->guard;
    default:
        return false;
    }
}

/* ---- Registers ---- */

static bool is_own(const struct finder *finder, const struct ptx_operand *operand)
{
    return operand->kind == PTX_NAME && operand->symbol &&
           operand->symbol->owner == finder->function;
}

static bool is_scalar(const struct finder *finder, const struct ptx_operand *operand)
{
    return is_own(finder, operand) && !operand->component && !operand->bits;
}

static void need(struct content content)
{
    if (content.product)
        content.product->must_be_computed = true;
}

/* Notes a read, and returns what the operand holds. Whatever is inside it is needed as it is. */
static struct content read_content(struct finder *finder, const struct ptx_operand *operand)
{
    ARRAY_FOR_EACH(item, &operand->items)
        need(read_content(finder, *item));
    if (!is_own(finder, operand))
        return (struct content){.is_constant = ptx_is_constant(operand)};
    struct content content = finder->contents[operand->symbol->index];
    if (content.block == finder->block)
        return content;
    finder->is_live_in[operand->symbol->index] = true;
    return (struct content){0};
}

/* A product that is still in a register at the end of its block may be read in another. */
static void retire(struct finder *finder, u32 index)
{
    struct content *content = &finder->contents[index];
    if (content->product && content->block != finder->block)
        ARRAY_PUSH(finder->arena, &finder->last_writes,
                   (struct last_write){index, content->product});
}

static void write_content(struct finder *finder, const struct ptx_instruction *instruction,
                          const struct ptx_operand *operand, struct content content)
{
    ARRAY_FOR_EACH(item, &operand->items)
        write_content(finder, instruction, *item, (struct content){0});
    if (!is_own(finder, operand)) {
        need(content);
        return;
    }
    if (instruction->guard || !is_scalar(finder, operand)) { /* some of the old value may stay */
        need(read_content(finder, operand));
        need(content);
        content = (struct content){0};
    }
    retire(finder, operand->symbol->index);
    content.block = finder->block;
    finder->contents[operand->symbol->index] = content;
}

/* ---- The search ---- */

static struct content follow_mul(struct finder *finder, const struct ptx_instruction *mul)
{
    struct content a = read_content(finder, mul->operands.items[1]);
    struct content b = read_content(finder, mul->operands.items[2]);
    need(a);
    need(b);
    if (a.is_constant && b.is_constant)
        return (struct content){.is_constant = true};
    struct product *product = ARENA_NEW(finder->arena, struct product);
    *product = (struct product){mul, .must_be_computed = ptx_instruction_has(mul, "sat")};
    return (struct content){.product = product};
}

static void follow_sum(struct finder *finder, const struct ptx_instruction *instruction)
{
    struct sum sum = {.instruction = instruction};
    for (u32 side = 0; side < 2; side++) {
        sum.sources[side] = read_content(finder, instruction->operands.items[1 + side]);
        struct product *product = sum.sources[side].product;
        if (!product)
            continue;
        product->sum_count++;
        product->must_be_computed |=
            !agrees(instruction, product->mul) || (side == 1 && product == sum.sources[0].product);
    }
    if (sum.sources[0].product || sum.sources[1].product)
        ARRAY_PUSH(finder->arena, &finder->sums, sum);
}

static struct content follow_copy(struct finder *finder, const struct ptx_instruction *copy)
{
    struct content content = read_content(finder, copy->operands.items[1]);
    if (copy->opcode == PTX_NEG && content.product) {
        const struct ptx_instruction *mul = content.product->mul;
        content.is_negated ^= true;
        content.product->must_be_computed |=
            type_of(copy) != type_of(mul) ||
            (ptx_instruction_has(copy, "ftz") && !agrees(copy, mul));
    }
    return content;
}

static void follow(struct finder *finder, const struct ptx_instruction *instruction)
{
    enum ptx_opcode opcode = instruction->opcode;
    bool has_result = ptx_instruction_has_result(instruction);
    struct content result = {0};
    if (opcode == PTX_MUL && may_contract(instruction)) {
        result = follow_mul(finder, instruction);
    } else if ((opcode == PTX_ADD || opcode == PTX_SUB) && may_contract(instruction)) {
        follow_sum(finder, instruction);
    } else if ((opcode == PTX_MOV || opcode == PTX_NEG) && instruction->operands.count == 2) {
        result = follow_copy(finder, instruction);
    } else {
        for (u32 i = has_result; i < instruction->operands.count; i++)
            need(read_content(finder, instruction->operands.items[i]));
    }
    if (has_result)
        write_content(finder, instruction, instruction->operands.items[0], result);
}

static void follow_all(struct finder *finder)
{
    const struct ptx_function *function = finder->function;
    bool *is_target = ARENA_NEW_ARRAY(finder->arena, bool, function->instructions.count + 1);
    ARRAY_FOR_EACH(symbol, &function->locals)
        is_target[(*symbol)->position] |= (*symbol)->kind == PTX_LABEL && (*symbol)->is_used;
    ARRAY_FOR_EACH(result, &function->results)
        finder->is_live_in[(*result)->index] = true; /* in the caller */

    for (u32 i = 0; i < function->instructions.count; i++) {
        finder->block += is_target[i];
        follow(finder, &function->instructions.items[i]);
        finder->block += ends_block(&function->instructions.items[i]);
    }
    finder->block++;
    for (u32 index = 0; index < function->locals.count; index++)
        retire(finder, index);
    ARRAY_FOR_EACH(write, &finder->last_writes)
        write->product->must_be_computed |= finder->is_live_in[write->index];
}

static bool is_candidate(struct content content)
{
    return content.product && !content.product->must_be_computed;
}

static void absorb_products(const struct finder *finder, struct contraction *contractions,
                            u32 most_sums)
{
    const struct ptx_instruction *first = finder->function->instructions.items;
    ARRAY_FOR_EACH(sum, &finder->sums) {
        const struct content *sources = sum->sources;
        u32 side = !is_candidate(sources[0]) ||
                   (is_candidate(sources[1]) &&
                    sources[1].product->sum_count < sources[0].product->sum_count);
        if (!is_candidate(sources[side]) || sources[side].product->sum_count > most_sums)
            continue;
        need(sources[!side]);
        struct contraction *product = &contractions[sources[side].product->mul - first];
        product->is_absorbed = true;
        contractions[sum->instruction - first] =
            (struct contraction){product, side, .is_negated = sources[side].is_negated};
    }
}

struct contraction *contractions_find(struct arena *arena, const struct ptx_symbol *function)
{
    u32 local_count = function->function.locals.count;
    struct contraction *contractions =
        ARENA_NEW_ARRAY(arena, struct contraction, function->function.instructions.count);
    if (function->module->forbids_contraction)
        return contractions;
    struct finder finder = {arena, &function->function, .block = 1,
                            .contents = ARENA_NEW_ARRAY(arena, struct content, local_count),
                            .is_live_in = ARENA_NEW_ARRAY(arena, bool, local_count)};
    follow_all(&finder);

    absorb_products(&finder, contractions, 1);
    absorb_products(&finder, contractions, UINT32_MAX);
    return contractions;
}
