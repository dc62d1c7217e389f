/* Operands: the values at which each type's behaviour changes, and random ones between. */
#include "testsuite/instructions/operands.h"

#include "testsuite/instructions/numbers.h"

#include <string.h>

static const uint64_t counts[] = {0,   1,   2,   3,     4,          7,  8,  15, 16, 17,
                                  24,  30,  31,  32,    33,         48, 63, 64, 65, 255,
                                  256, 257, 288, 65536, 0x80000000, -1, -2, -32};

/* Each is also used negated. Some are ties when rounded to a half, a bfloat16 or a float. */
static const uint64_t integers[] = {0,
                                    1,
                                    2,
                                    3,
                                    0x7f,
                                    0x80,
                                    0xff,
                                    0x101,
                                    0x801,
                                    0x7fff,
                                    0x8000,
                                    0xffff,
                                    0x800000,
                                    0x1000001,
                                    0x7fffffff,
                                    0x80000000,
                                    0xffffffff,
                                    0x100000000,
                                    0x20000000000001,
                                    0x4000004000000001,
                                    INT64_MAX,
                                    1ULL << 63};

/* Likewise, with the ends of the integers' ranges and of the narrower formats'. */
static const double reals[] = {0,
                               INFINITY,
                               NAN,
                               0.5,
                               1,
                               1.5,
                               2.5,
                               0.1,
                               127.5,
                               255.5,
                               464,
                               65520,
                               0x1p31,
                               0x1p32,
                               0x1p63,
                               0x1p64,
                               0x1p-25,
                               0x1.01p0,
                               0x1.002p0,
                               0x1.0020000001p0,
                               0x1.000001p0,
                               0x1p-150};

enum { FORMAT_EDGES = 5 };

/* splitmix64 */
static uint64_t next_random(uint64_t *state)
{
    uint64_t bits = *state += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

static int edge_count(const struct operand_type *type)
{
    switch (type->class) {
    case PREDICATE:
        return 2;
    case COUNT:
        return COUNT_OF(counts);
    case FLOAT:
        return 2 * (COUNT_OF(reals) + FORMAT_EDGES);
    default:
        return 2 * COUNT_OF(integers);
    }
}

static uint64_t float_edge(const struct operand_type *type, size_t index)
{
    uint64_t normal = float_bits(type, least_normal(type));
    uint64_t greatest = float_bits(type, greatest_finite(type));
    const uint64_t of_format[FORMAT_EDGES] = {1, normal - 1, normal, float_bits(type, 1) - 1,
                                              greatest};
    if (index < FORMAT_EDGES)
        return of_format[index];
    double value = round_to(type, reals[index - FORMAT_EDGES], MPFR_RNDN);
    return type->bits == 8 && value > greatest_finite(type) ? greatest + 1
                                                            : float_bits(type, value);
}

static uint64_t edge(const struct operand_type *type, int index)
{
    switch (type->class) {
    case PREDICATE:
        return index;
    case COUNT:
        return counts[index];
    case FLOAT:
        return float_edge(type, index / 2) | (uint64_t)(index % 2) << (type->bits - 1);
    default:
        return index % 2 ? -integers[index / 2] : integers[index / 2];
    }
}

/* Normalised or in texels, and seldom an edge. */
static uint64_t choose_place(const struct operand_type *type, uint64_t *state)
{
    uint64_t bits = next_random(state), way = next_random(state) % 16;
    if (way == 0)
        return edge(type, (int)(bits % edge_count(type)));
    long double share = ldexpl(bits, -64);
    return float_bits(type, round_to(type, way % 2 ? 4 * share - 1.5 : 30 * share - 5, MPFR_RNDN));
}

static uint64_t choose_element(const struct operand_type *type, uint64_t *state)
{
    if (strcmp(type->name, "place") == 0)
        return choose_place(type, state);
    uint64_t bits = next_random(state), way = next_random(state) % 4;
    if (way == 0)
        return edge(type, (int)(bits % edge_count(type)));
    if (type->class == COUNT)
        return bits % (way == 1 ? 70 : 32);
    if (way == 1)
        return bits;
    if (type->class != FLOAT)
        return bits >> next_random(state) % 64;

    /* Near 1, where sums cancel and round. Some have few bits, and so make ties. */
    bits &= way == 2 ? UINT64_MAX : UINT64_MAX << next_random(state) % 64;
    long double value = ldexpl((int64_t)bits, (int)(next_random(state) % 12) - 68);
    return float_bits(type, round_to(type, value, MPFR_RNDN));
}

/* A packed value gets a second element. */
static uint64_t complete(const struct operand_type *type, uint64_t element, uint64_t *state)
{
    if (type->elements == 2)
        element = low_bits(element, type->bits) | choose_element(type, state) << type->bits;
    return low_bits(element, register_bits(type));
}

uint64_t operand_choose(const struct operand_type *type, uint64_t *state)
{
    return complete(type, choose_element(type, state), state);
}

void operands_fill(const struct form *form, struct row *rows, int count, uint64_t *state)
{
    int pairs = 1;
    for (int i = 0; i < 2 && form->source[i]; i++)
        pairs *= edge_count(form->source[i]);

    for (int number = 0; number < count; number++) {
        int rest = number;
        for (int i = 0; i < SOURCES; i++) {
            const struct operand_type *type = form->source[i];
            if (type && i < 2 && number < pairs && pairs < count) {
                rows[number].source[i] = complete(type, edge(type, rest % edge_count(type)), state);
                rest /= edge_count(type);
            } else {
                rows[number].source[i] = type ? operand_choose(type, state) : 0;
            }
        }
    }
}
