/* Value ranges and known bits: what is known of an integer without running the program. Each query
 * looks only a few instructions back, so it is quick, needs no table, and is never out of date. */
#ifndef MIDDLE_ANALYSIS_VALUES_RANGES_H
#define MIDDLE_ANALYSIS_VALUES_RANGES_H

#include "middle/ir/ir.h"

/* An interval that includes both ends. Values are read as signed, so an i1 that is true is -1. */
struct value_range {
    int64_t low, high;
};

struct value_range range_of(const struct ir_value *value);

static inline bool range_is_non_negative(const struct ir_value *value)
{
    return range_of(value).low >= 0;
}

/* Whether an add, sub, mul or shl is known not to overflow, even without the nsw flag. */
bool range_cannot_wrap(const struct ir_value *value);

/* A mask of the bits that may be set. For a pointer, the low bits tell its alignment. */
uint64_t range_possible_bits(const struct ir_value *value);

#endif
