/* Branches, and the ends of a thread. */
#include "runtime/executor/translate/translate.h"

static void add_target(struct translator *translator, const struct ptx_operand *label)
{
    const struct symbol_binding *binding = operand_binding(translator, label);
    if (!binding || !binding->block)
        translator_reject(translator, label->where, "expected a label");
    ARRAY_PUSH(&translator->decoder->arena, &translator->decoder->block->successors,
               binding->block);
}

void translate_branch(struct translator *translator)
{
    struct micro_op op = {.opcode = OP_JUMP};
    modifier_take(translator, "uni");
    if (opcode_of(translator) == PTX_BRA) {
        add_target(translator, operand_at(translator, 0));
    } else {
        modifier_take_one(translator, "idx");
        op = (struct micro_op){.opcode = OP_SWITCH,
                               .sources = {operand_read(translator, 0, PTX_U32)}};
        const struct ptx_operand *list = operand_at(translator, 1);
        if (!list->symbol || list->symbol->kind != PTX_TARGETS)
            translator_reject(translator, list->where, "expected a list of .branchtargets");
        ARRAY_FOR_EACH(label, &list->symbol->targets)
            add_target(translator, *label);
    }
    translator_end_block(translator, op, 0, NULL);
}

void translate_exit(struct translator *translator)
{
    translator_end_block(translator, (struct micro_op){.opcode = OP_EXIT}, 0, NULL);
}

void translate_trap(struct translator *translator)
{
    translator_add_effect(translator, (struct micro_op){.opcode = OP_TRAP}, 0);
    translate_exit(translator);
}
