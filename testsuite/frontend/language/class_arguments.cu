// C++20: a class as a template's argument, and the comparisons that are rewritten.
// RUN: check_language %s -std=c++20
#include "both.h"

struct Policy {
    int threads, items;
};
template <Policy P> BOTH int per_block()
{
    return P.threads * P.items;
}
template <Policy P> struct Tagged {
};

template <int N> struct Name {
    char letters[N];
    BOTH constexpr Name(const char (&text)[N])
    {
        for (int i = 0; i < N; i++)
            letters[i] = text[i];
    }
};
template <Name name> BOTH char letter(int i)
{
    return name.letters[i];
}

// The reversed form fits better than the one as written.
struct Metres {
    int n;
    BOTH bool operator==(int other) const { return n == other; }
    BOTH friend bool operator==(double, const Metres &) { return false; }
};

TEST(one)
{
    CHECK(per_block<Policy{3, 2}>() == 6 && letter<"abc">(one) == 'b');
    CHECK(Same<Tagged<Policy{1, 2}>, Tagged<Policy{1, 1 + 1}>>::value);
    CHECK(!Same<Tagged<Policy{1, 2}>, Tagged<Policy{2, 1}>>::value);
    auto add = []<class T, int N = 5>(T x)
    {
        return x + N;
    };
    static constinit int calls = 2;
    CHECK(add.operator()<int, 3>(one) == 4 && calls == 2);
    CHECK(one == Metres{1} && !(1.0 == Metres{1}));
}
