// Nothing throws on the device, but `noexcept` chooses types and overloads as it does on the host.
// RUN: check_language %s --expt-relaxed-constexpr
#include "both.h"

#include <type_traits>
#include <utility>

template <class F> constexpr int kind = 1;
template <class R> constexpr int kind<R() noexcept> = 2;
template <class R> constexpr int kind<R() &> = 3;
template <bool B> BOTH int promise(void (*)() noexcept(B))
{
    return 10 + B;
}
template <class T> extern T && (*declval)() noexcept;
BOTH void safe() noexcept {}
BOTH void unsafe() {}

struct Buffer {
    int n;
    BOTH Buffer(int n) noexcept : n(n) {}
    BOTH Buffer(const Buffer &other) : n(other.n) {}
    BOTH Buffer(Buffer &&other) : n(other.n) { other.n = 0; }
    BOTH int get() const noexcept(sizeof(later) == 1) { return n; }
    static const char later = 0;
};
struct Holder {
    Buffer part;
};
struct Careless {
    BOTH ~Careless() noexcept(false) {}
};
struct Greedy {
    BOTH ~Greedy() {}
    template <class T> BOTH Greedy(T &&) {}
};
struct HoldsGreedy {
    Greedy part; // which the template moves
};
BOTH int take(const Buffer &b)
{
    return b.n;
}
BOTH int take(Buffer &&)
{
    return -1;
}

TEST(one)
{
    CHECK(kind<void()> == 1 && kind<void() noexcept> == 2 && kind<void() &> == 3);
    CHECK(kind<decltype(safe)> == 2 && promise(safe) == 11 && promise(unsafe) == 10);
    CHECK(noexcept(declval<Buffer>().get()) &&noexcept(Buffer(1)) && !noexcept(Careless()));
    CHECK(std::is_nothrow_constructible<Buffer, int>::value);
    CHECK(!std::is_nothrow_move_constructible<Holder>::value);
    CHECK(!std::is_nothrow_destructible<Careless>::value);
    CHECK(std::is_nothrow_copy_constructible<HoldsGreedy>::value);
    CHECK(!std::is_nothrow_move_constructible<HoldsGreedy>::value);
    Buffer buffer(7 * one);
    CHECK(take(std::move_if_noexcept(buffer)) == 7);
    HAS_TYPE(one ? &safe : &unsafe, void (*)());
}
