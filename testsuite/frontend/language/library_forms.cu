// Forms of C++ that Thrust, CUB and libcu++ rely on.
// RUN: check_language %s
#include "both.h"

#include <type_traits>
#include <utility>

// Whether the expression is valid for a T.
#define QUESTION(name, ...)                                                                        \
    template <class T, class = void> struct name : std::false_type {                               \
    };                                                                                             \
    template <class T> struct name<T, std::void_t<decltype(__VA_ARGS__)>> : std::true_type {       \
    }

template <class A, class B> struct Pair {
};
template <class T> class Last final
{
};
struct Derived : Pair<Last<int>, Last<char>> {
};

struct Half {
    int bits;
    BOTH static Half(max)() { return {0x7bff}; }
};

namespace lib
{
inline namespace v2
{
template <class T> struct Size {
    static constexpr int value = 0;
};
template <class T> constexpr bool is_light = false;
template <class T> BOTH int weigh(T)
{
    return 0;
}
template <class T> BOTH int ask(T x)
{
    return Size<T>::value + is_light<T> + weigh(x);
}

template <class Char, class Unit = Last<Char>> struct View;
template <class Letter, class Measure> struct View {
    BOTH View(const Letter *) {}
};
} // namespace v2
template <> constexpr bool is_light<Half> = true;
template <> BOTH int weigh(Half)
{
    return 10;
}
} // namespace lib
template <> struct lib::Size<Half> {
    static constexpr int value = 100;
};

struct Undefined {
    BOTH friend bool operator<(Undefined, Undefined);
};
struct DefinedLater {
    int value;
    BOTH friend int operator-(DefinedLater, DefinedLater);
};
BOTH int operator-(DefinedLater a, DefinedLater b)
{
    return a.value - b.value;
}
QUESTION(IsOrdered, std::declval<T>() < std::declval<T>());

struct Abstract {
    BOTH virtual void run() = 0;
};
QUESTION(IsMade, T());
QUESTION(BindsRvalue, static_cast<T>(std::declval<int>()));
QUESTION(HasPointer, std::declval<T *>());
QUESTION(CastsToPlain, static_cast<void *>(std::declval<T>()));

template <bool allows> struct Guarded {
    template <bool b = allows, std::enable_if_t<b, int> = 0> BOTH Guarded() {}
};
template <bool allows> struct Holder {
    Guarded<allows> part;
};

BOTH int by_kind(int (&)(int))
{
    return 1;
}
BOTH int by_kind(int (&&)(int))
{
    return 2;
}

// A constructor's guide sees the class's own name from the start of the class.
template <class... T> struct Tuple {
    template <class U> struct IsSelf : std::is_same<U, Tuple> {
    };
    template <class U, bool = IsSelf<U>::value> BOTH Tuple(U) {}
};
template <class T> Tuple(T) -> Tuple<T>;

// A system header's function that only has the name of one that throws.
# 1 "library.h" 1 3
BOTH inline int __throw_if_negative(int x)
{
    return x;
}
BOTH inline int checked(int x)
{
    return __throw_if_negative(x);
}
# 116 "library_forms.cu" 2

TEST(one)
{
    CHECK(sizeof(Derived) == 1 && (Half::max)().bits == 0x7bff);
    CHECK(lib::ask(Half{one}) == 111 && lib::ask(one) == 0);
    lib::View view("text");
    HAS_TYPE(view, lib::View<char, Last<char>>);
    CHECK(IsOrdered<Undefined>::value && !IsOrdered<Half>::value);
    CHECK(DefinedLater{5} - DefinedLater{one} == 4);
    CHECK(IsMade<Half>::value && !IsMade<Abstract>::value);
    CHECK(IsMade<Holder<true>>::value && !IsMade<Holder<false>>::value);
    CHECK(BindsRvalue<const int &>::value && !BindsRvalue<int &>::value);
    CHECK(HasPointer<void()>::value && !HasPointer<void() const>::value);
    CHECK(CastsToPlain<int *>::value && !CastsToPlain<volatile int *>::value);
    CHECK(std::is_convertible<int *(*)[2], const int *const(*)[2]>::value);
    CHECK(!std::is_convertible<int *(*)[2], const int *(*)[2]>::value);
    CHECK(checked(one) == 1 && by_kind(checked) == 1);
    Tuple tuple(one);
    HAS_TYPE(tuple, Tuple<int>);
    CHECK(const_cast<const Half &&>(Half{one}).bits == 1);
}
