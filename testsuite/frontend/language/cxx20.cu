// C++20's comparisons, `auto` parameters, and smaller things.
// RUN: check_language -std=c++20 --expt-relaxed-constexpr %s
#include "both.h"
#include <bit>
#include <compare>
#include <concepts>

struct Version {
    int major, minor[2];
    auto operator<=>(const Version &) const = default;
};
struct Sample : Version {
    float weight;
    friend auto operator<=>(const Sample &, const Sample &) = default;
};
struct Metres {
    int count;
    bool operator==(const Metres &) const = default;
    BOTH bool operator==(int other) const { return count == other; }
    BOTH std::weak_ordering operator<=>(int other) const { return count <=> other; }
};

BOTH void comparisons(int &failures, int one)
{
    float nan = (one - 1.0f) / (one - 1.0f);
    CHECK((one <=> 2) < 0 && (one <=> 1) == 0 && (2u <=> 1u) > 0);
    CHECK((nan <=> 1) == std::partial_ordering::unordered && std::is_lt(0.5 <=> one));
    Version old = {1, {2, 3}}, young = {1, {2, 3 + one}};
    CHECK(old < young && young >= old && old != young && old == old && !(old > old));
    Sample light = {old, 1}, heavy = {old, 2}, unknown = {old, nan};
    CHECK(light < heavy && light != heavy && !(unknown <= light) && !(unknown >= light));
    HAS_TYPE(old <=> young, std::strong_ordering);
    HAS_TYPE(light <=> heavy, std::partial_ordering);
    Metres two = {one + 1};
    CHECK(two != Metres{1} && 2 == two && 3 != two && two < 3 && 3 > two && (1 <=> two) < 0);
}

BOTH int kind(std::integral auto)
{
    return 1;
}
BOTH int kind(const std::floating_point auto &)
{
    return 2;
}
template <int N> BOTH auto scaled_sum(auto... values)
{
    return N * (values + ...);
}
template <float SCALE> BOTH float scaled(float x)
{
    return SCALE * x;
}
enum class Colour { Red, Green };

TEST(one)
{
    comparisons(failures, one);
    CHECK(kind(one) == 1 && kind(1.5) == 2 && scaled_sum<2>(one, 1.5) == 5);
    CHECK(scaled<0.5f>(one) == 0.5f && scaled<-2.f>(one) == -2);
    using enum Colour;
    float2 pair(one, 2);
    CHECK(Green == Colour(one) && pair.x + pair.y == 3 && std::bit_cast<int>(pair.x) == 0x3f800000);
}
