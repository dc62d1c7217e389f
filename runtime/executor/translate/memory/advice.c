/* Instructions that are only advice. With no caches, counters or overlapping launches, doing
 * nothing is a right way to run them, so all that is left is to check how they are written. */
#include "runtime/executor/translate/memory/memory.h"

static void read_global_address(struct translator *translator, u32 index)
{
    operand_read_address(translator, index,
                         modifier_take(translator, "global") ? PTX_GLOBAL : PTX_GENERIC);
}

void translate_prefetch(struct translator *translator)
{
    modifier_take_one(translator, "L1 L2 L2::evict_last L2::evict_normal tensormap");
    operand_read_address(translator, 0, modifier_take_space(translator));
}

void translate_cache_advice(struct translator *translator)
{
    modifier_take_one(translator, opcode_of(translator) == PTX_DISCARD ? "L2" : "L2::evict_normal");
    read_global_address(translator, 0);
    operand_read_immediate(translator, 1);
}

void translate_cache_policy(struct translator *translator)
{
    enum { RANGE, FRACTION, CONVERSION };
    int kind = modifier_take_one(translator, "range fractional cvt");
    if (kind == CONVERSION) {
        modifier_take_one(translator, "L2");
        operand_read(translator, 1, PTX_B64);
    } else {
        modifier_take_one(translator,
                          "L2::evict_last L2::evict_normal L2::evict_first L2::evict_unchanged");
        modifier_take_any(translator, "L2::evict_first L2::evict_unchanged");
    }
    if (kind == RANGE) {
        read_global_address(translator, 1);
        operand_read(translator, 2, PTX_U32);
        operand_read(translator, 3, PTX_U32);
    } else if (kind == FRACTION && operand_exists(translator, 1)) {
        operand_read(translator, 1, PTX_F32);
    }
    operand_write_result(translator, modifier_take_type(translator, TYPE_SET(B64)),
                         build_constant(translator->decoder, WIDTH_64, 0));
}

/* A sleep lasts anything from no time to twice what is asked. */
void translate_sleep(struct translator *translator)
{
    operand_read(translator, 0, modifier_take_type(translator, TYPE_SET(U32)));
}

void translate_event(struct translator *translator)
{
    modifier_take(translator, "mask");
    operand_read_immediate(translator, 0);
}

void translate_dependency(struct translator *translator)
{
    modifier_take_one(translator, "launch_dependents wait");
}
