// SFINAE: what fails a substitution, and what does not.
// RUN: check_language %s
#include "both.h"

#include <type_traits>

template <class T> BOTH T declval();
#define DETECT(name, ...)                                                                          \
    template <class T, class = void> constexpr bool name = false;                                  \
    template <class T> constexpr bool name<T, decltype((void)(__VA_ARGS__))> = true

template <class T> BOTH std::enable_if_t<(sizeof(T) > 1), int> sized(T);
template <class T> BOTH std::enable_if_t<(sizeof(T) < 8), int> sized(T);
BOTH char anything(...);
DETECT(is_sized, sized(T()));
DETECT(goes_anywhere, anything(declval<T &>()));
DETECT(steps, ++declval<T &>());
DETECT(fits_int, int{declval<T>()});
DETECT(meets_void_pointer, declval<T>() == declval<void *>());
DETECT(is_made, T());
DETECT(is_made_from_nothing, declval<T &>() = {});

struct Reluctant {
    BOTH explicit Reluctant() {}
};

struct MoveOnly {
    BOTH MoveOnly(MoveOnly &&);
};
struct Unmoved {
    Unmoved(const Unmoved &) = default;
    Unmoved(Unmoved &&) = delete;
};
class Immortal
{
    BOTH ~Immortal();
};

template <class A = void, class B = void, class C = void> struct Three {
};
template <class T> constexpr int rest = 0;
template <class T, class... Rest> constexpr int rest<Three<T, Rest...>> = sizeof...(Rest);

namespace calendar
{
struct year {
    int n;
};
struct date {
    BOTH date(const year &y) : n(y.n) {} // does not see the member that follows
    BOTH calendar::year year() const { return {n}; }
    int n;
};
} // namespace calendar

template <class T, int N> struct Fixed {
    T first;
    int length = N;
    BOTH Fixed(const T (&items)[N]) : first(items[0]) {}
};

// A constructor that fits better beats a guide.
template <class T> struct Box {
    BOTH Box(T *) {}
    BOTH Box(...) {}
};
template <class T> Box(T) -> Box<char>;

TEST(one)
{
    CHECK(!is_sized<int> && is_sized<char> && is_sized<long>);
    CHECK(goes_anywhere<MoveOnly> && steps<int *> && !steps<void *>);
    CHECK(fits_int<short> && !fits_int<long> && !fits_int<float>);
    CHECK(meets_void_pointer<int *> && !meets_void_pointer<void (*)()>);
    CHECK(is_made<int> && !is_made<Immortal> && !std::is_move_constructible<Unmoved>::value);
    CHECK(is_made<Reluctant> && !is_made_from_nothing<Reluctant> && is_made_from_nothing<int>);
    CHECK(rest<Three<int, char>> == 2 && calendar::date(calendar::year{one}).year().n == 1);
    Fixed fixed({7 * one, 2, 3});
    CHECK(fixed.length == 3 && fixed.first == 7);
    HAS_TYPE(Box(&one), Box<int>);
    HAS_TYPE(Box(one), Box<char>);
}
