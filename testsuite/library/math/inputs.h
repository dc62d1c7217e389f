/* Seeded inputs for a math function, and the distance between two results. */
#ifndef TESTSUITE_LIBRARY_MATH_INPUTS_H
#define TESTSUITE_LIBRARY_MATH_INPUTS_H

#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>
#include <utility>
#include <vector>

struct Range {
    double low, high;
};

/* SplitMix64. */
struct Random {
    uint64_t state;

    uint64_t next()
    {
        uint64_t z = state += 0x9e3779b97f4a7c15;
        z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
        z = (z ^ z >> 27) * 0x94d049bb133111eb;
        return z ^ z >> 31;
    }
    double unit() { return (next() >> 1) * 0x1p-63; }
};

/* Any bits at all; or a number in the range: anywhere, near zero, near an end, or near a multiple
 * of pi/2 or of one half, where functions have their zeros, poles and changes of method. */
template <class Real> Real random_input(Random &random, Range range)
{
    double within = range.low + (range.high - range.low) * random.unit();
    double small = std::ldexp(random.unit(), -(int)(random.next() % (8 * sizeof(Real) - 8)));
    uint64_t bits = random.next();
    Real any;
    std::memcpy(&any, &bits, sizeof any);
    switch (random.next() % 8) {
    case 0:
    case 1:
        return any;
    case 2:
        return within * small;
    case 3:
        return bits % 2 ? range.low + small : range.high - small;
    case 4:
        return bits % 2 ? std::round(within / M_PI_2) * M_PI_2 : std::round(within) / 2 + small;
    case 5:
        return std::ldexp(within, -(int)(bits % 12));
    default:
        return within;
    }
}

template <class Real> std::vector<Real> special_values()
{
    typedef std::numeric_limits<Real> Limits;
    std::vector<Real> values = {Limits::quiet_NaN()};
    for (double size :
         {0.0, 0.5, 1.0, 1.5, 2.0, 3.0, 10.0, 88.7, 709.7, 0x1p23 + 1, 0x1p52 + 1, 0x1p63,
          0x1.6ac5b262ca1ffp+849, /* the double that is nearest a multiple of pi/2 */
          (double)Limits::denorm_min(), (double)Limits::min(), (double)Limits::max(), HUGE_VAL}) {
        values.push_back(size);
        values.push_back(-size);
    }
    return values;
}

/* A function of one argument has an empty range for y. */
template <class Real>
std::vector<std::pair<Real, Real>> make_inputs(Range x, Range y, int random_count)
{
    std::vector<std::pair<Real, Real>> inputs;
    for (Real first : special_values<Real>()) {
        for (Real second : y.low < y.high ? special_values<Real>() : std::vector<Real>{0})
            inputs.push_back({first, second});
    }
    Random random = {2025};
    for (int i = 0; i < random_count; i++)
        inputs.push_back({random_input<Real>(random, x), random_input<Real>(random, y)});
    return inputs;
}

/* Numbers of one sign are in the order of their bits. */
template <class Real> double ulps_between(Real a, Real b)
{
    if (std::isnan(a) || std::isnan(b))
        return std::isnan(a) && std::isnan(b) ? 0 : HUGE_VAL;
    if (std::signbit(a) != std::signbit(b))
        return HUGE_VAL;
    uint64_t first = 0, second = 0;
    std::memcpy(&first, &a, sizeof a);
    std::memcpy(&second, &b, sizeof b);
    return first > second ? first - second : second - first;
}

#endif
