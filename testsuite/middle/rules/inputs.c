/* Narrow inputs are counted through. Others are sampled where rules go wrong: at the ends of each
 * type, around the function's own constants, and equal to one another. */
#include "testsuite/middle/rules/inputs.h"

#include "testsuite/tools/random.h"

#include <math.h>

static uint64_t random_bits(uint64_t *random)
{
    uint64_t high = random_below(random, UINT32_MAX);
    return high << 32 | random_below(random, UINT32_MAX);
}

static uint64_t choose_integer(const struct ir_function *function, enum ir_type type,
                               uint64_t *random)
{
    const struct ir_value_list *constants = &function->constant_list;
    unsigned way = random_below(random, 8), width = ir_type_bits(type);
    uint64_t bits = 0;
    if (way < 2)
        bits = UINT64_C(1) << (width - 1);
    else if (way == 2)
        bits = UINT64_C(1) << random_below(random, width);
    else if (way == 3)
        bits = random_bits(random) >> (64 - width + random_below(random, width));

    for (int i = 0; i < 2 && constants->count > 0 && random_below(random, 2); i++) {
        const struct ir_value *constant = constants->items[random_below(random, constants->count)];
        if (ir_is_constant(constant))
            bits = (uint64_t)ir_signed_value(constant) - bits;
    }
    unsigned nudge = random_below(random, 8);
    return (nudge & 4 ? -bits : bits) + (nudge % 4 == 0) - (nudge % 4 == 1);
}

static uint64_t choose_float(const struct ir_function *function, enum ir_type type,
                             uint64_t *random)
{
    static const double edges[] = {0,        1,         2,         0.1,       3,
                                   INFINITY, NAN,       0x1p-149,  0x1p-126,  0x1.fffffep127,
                                   0x1p31,   0x1p-1074, 0x1p-1022, 0x1p+1023, 0x1.000002p0};
    const struct ir_value_list *constants = &function->constant_list;
    unsigned way = random_below(random, 8);
    double number = edges[random_below(random, COUNT_OF(edges))];
    if (way == 0)
        return random_bits(random);
    if (way < 3) {
        number = ldexp((double)random_bits(random), -62);
    } else if (way == 3 && constants->count > 0) {
        const struct ir_value *constant = constants->items[random_below(random, constants->count)];
        if (ir_is_constant(constant) && ir_type_is_float(constant->type))
            number = ir_float_value(constant);
    }
    return ir_float_bits(type, random_below(random, 2) ? number : -number);
}

static uint64_t choose_pointer(enum ir_type type, uint64_t *random)
{
    unsigned way = random_below(random, 8);
    uint64_t window = type == IR_PTR && way % 2 ? EVALUATION_SHARED_WINDOW : 0;
    return way == 0 ? 0 : window + (1U << 30) + random_below(random, 8);
}

/* The limits are those of a launch, from the CUDA Programming Guide's table. */
static uint64_t choose_special(enum ir_special special, uint64_t *random)
{
    static const unsigned limits[] = {1024,  1024,  64,        1024,  1024,  64, INT32_MAX,
                                      65535, 65535, INT32_MAX, 65535, 65535, 32};
    bool is_size = (special >= IR_NTID_X && special <= IR_NTID_Z) ||
                   (special >= IR_NCTAID_X && special <= IR_NCTAID_Z);
    unsigned way = random_below(random, 4), limit = limits[special];
    return is_size + (way == 0 ? 0 : way == 1 ? limit - 1 : random_below(random, limit));
}

struct input_plan inputs_plan(const struct ir_function *function, uint32_t limit)
{
    struct input_plan plan = {.function = function};
    IR_FOR_EACH_INSTRUCTION(value, function) {
        if (value->opcode == IR_SPECIAL)
            plan.specials |= 1U << value->special;
    }
    unsigned bits = 0;
    for (uint32_t i = 0; i < function->signature->parameter_count; i++)
        bits += ir_type_bits(function->parameters[i]->type);
    plan.is_exhaustive = !plan.specials && bits < 32 && 1U << bits <= limit;
    plan.count = plan.is_exhaustive ? 1U << bits : limit;
    return plan;
}

void inputs_choose(const struct input_plan *plan, uint32_t number, uint64_t *random,
                   struct evaluation_inputs *inputs)
{
    const struct ir_function *function = plan->function;
    for (uint32_t i = 0; i < function->signature->parameter_count; i++) {
        enum ir_type type = function->parameters[i]->type;
        uint64_t bits = number;
        if (plan->is_exhaustive)
            number >>= ir_type_bits(type);
        else if (i > 0 && random_below(random, 8) == 0)
            bits = inputs->parameters[random_below(random, i)];
        else if (ir_type_is_pointer(type))
            bits = choose_pointer(type, random);
        else if (ir_type_is_float(type))
            bits = choose_float(function, type, random);
        else
            bits = choose_integer(function, type, random);
        inputs->parameters[i] = bits & ir_type_mask(type);
    }
    for (unsigned special = 0; plan->specials >> special; special++) {
        if (plan->specials >> special & 1)
            inputs->specials[special] = choose_special(special, random);
    }
}
