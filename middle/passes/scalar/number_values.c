/* Global value numbering (GVN), down the dominator tree (Briggs, Cooper and Simpson, 1997). It does
 * common subexpression elimination (CSE): an instruction is redundant if one that dominates it does
 * the same to the same operands.
 *
 *     %a = mul i32 %y, %width                   %a = mul i32 %y, %width
 *     %b = mul i32 %width, %y          =>       %c = add i32 %a, %a
 *     %c = add i32 %a, %b
 *
 * The same walk removes the loads whose values are known (contents.c), and the conditions that an
 * earlier branch has decided (conditions.c). Each of the three finds work for the others.
 */
#include "middle/analysis/values/conditions.h"
#include "middle/passes/memory/contents.h"
#include "middle/passes/passes.h"
#include "middle/passes/scalar/equality.h"

struct numbering {
    struct scoped_table values, facts;
    struct contents *contents;
    const struct dominators *dominators;
    struct ir_value **first_users; /* by value id, below value_count: see find_equal */
    uint32_t value_count;
};

static struct ir_value *find_in_table(struct numbering *numbering, struct ir_value *value)
{
    uint32_t hash = equality_hash(value);
    for (const struct scoped_entry *entry =
             scoped_table_find(&numbering->values, hash, value->block);
         entry; entry = entry->next) {
        if (equality_holds(entry->item, value))
            return entry->item;
    }
    scoped_table_add(&numbering->values, hash, value->block, value);
    return NULL;
}

/* Equal instructions have the same newest operand, and most instructions are the first with theirs.
 * Those are listed under that operand instead of in the hash table, which saves a cache miss. */
static struct ir_value *find_equal(struct numbering *numbering, struct ir_value *value)
{
    uint32_t newest = 0;
    for (uint32_t i = 0; i < value->operand_count; i++) {
        uint32_t id = ir_operand(value, i)->id;
        newest = id > newest && id < numbering->value_count ? id : newest;
    }
    struct ir_value *earlier = numbering->first_users[newest];
    if (!earlier) {
        numbering->first_users[newest] = value;
        return NULL;
    }
    if (!equality_holds(earlier, value) ||
        !dominates(numbering->dominators, earlier->block, value->block))
        earlier = find_in_table(numbering, value);
    if (earlier)
        earlier->flags &= value->flags; /* keep only the flags that both have, such as nsw */
    return earlier;
}

static bool decide_operands(struct numbering *numbering, struct ir_value *value)
{
    bool changed = false;
    for (uint32_t i = 0; value->opcode != IR_PHI && i < value->operand_count; i++) {
        const struct ir_value *operand = ir_operand(value, i);
        if (operand->type != IR_I1 || ir_is_constant(operand))
            continue;
        enum verdict verdict = conditions_decide(&numbering->facts, operand, value->block);
        if (verdict != VERDICT_UNKNOWN) {
            ir_set_operand(value, i, ir_constant(value->block->function, IR_I1, verdict));
            changed = true;
        }
    }
    return changed;
}

static bool visit(struct numbering *numbering, struct ir_value *value)
{
    bool changed = decide_operands(numbering, value);
    struct ir_value *known = ir_is_function_of_operands(value) || value->opcode == IR_PHI
                                 ? find_equal(numbering, value)
                                 : contents_visit(numbering->contents, value);
    if (!known)
        return changed;
    struct ir_builder builder = ir_builder_before(value);
    ir_replace(value, ir_build_convert(&builder, IR_BITCAST, value->type, known));
    return true;
}

bool pass_number_values(struct ir_function *function, struct arena *scratch)
{
    const struct dominators *dominators = dominators_compute(function, scratch);
    struct numbering numbering = {
        .values = scoped_table_create(ir_function_size(function) / 2, dominators, scratch),
        .facts = scoped_table_create(2 * function->block_count, dominators, scratch),
        .contents = contents_create(function, dominators, scratch),
        .dominators = dominators,
        .first_users = ARENA_NEW_ARRAY(scratch, struct ir_value *, function->value_count),
        .value_count = function->value_count,
    };
    bool changed = false;
    ARRAY_FOR_EACH(block, &dominators->preorder) {
        conditions_enter(&numbering.facts, *block);
        contents_enter(numbering.contents, *block);
        IR_FOR_EACH_IN_BLOCK(value, *block)
            changed |= visit(&numbering, value);
    }
    return changed;
}
