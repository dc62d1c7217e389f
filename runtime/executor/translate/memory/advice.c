/* Instructions that are only advice. With no caches, counters or overlapping launches, doing
 * nothing is a right way to run them, so all that is left is to check how they are written. */
#include "runtime/executor/translate/memory/memory.h"

static void read_global_address(struct translator *translator, u32 index)
{
    read_address(translator, index, take(translator, "global") ? PTX_GLOBAL : PTX_GENERIC);
}

void translate_prefetch(struct translator *translator)
{
    take_one(translator, "L1 L2 L2::evict_last L2::evict_normal tensormap");
    read_address(translator, 0, take_space(translator));
}

void translate_cache_advice(struct translator *translator)
{
    take_one(translator, opcode_of(translator) == PTX_DISCARD ? "L2" : "L2::evict_normal");
    read_global_address(translator, 0);
    read_immediate(translator, 1);
}

void translate_cache_policy(struct translator *translator)
{
    enum { RANGE, FRACTION, CONVERSION };
    int kind = take_one(translator, "range fractional cvt");
    if (kind == CONVERSION) {
        take_one(translator, "L2");
        read_operand(translator, 1, PTX_B64);
    } else {
        take_one(translator, "L2::evict_last L2::evict_normal L2::evict_first L2::evict_unchanged");
        take_any(translator, "L2::evict_first L2::evict_unchanged");
    }
    if (kind == RANGE) {
        read_global_address(translator, 1);
        read_operand(translator, 2, PTX_U32);
        read_operand(translator, 3, PTX_U32);
    } else if (kind == FRACTION && has_operand(translator, 1)) {
        read_operand(translator, 1, PTX_F32);
    }
    write_result(translator, take_type(translator, TYPE_SET(B64)),
                 constant(translator->decoder, WIDTH_64, 0));
}

/* A sleep lasts anything from no time to twice what is asked. */
void translate_sleep(struct translator *translator)
{
    read_operand(translator, 0, take_type(translator, TYPE_SET(U32)));
}

void translate_event(struct translator *translator)
{
    take(translator, "mask");
    read_immediate(translator, 0);
}

void translate_dependency(struct translator *translator)
{
    take_one(translator, "launch_dependents wait");
}
