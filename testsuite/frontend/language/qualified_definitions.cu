// In `R A::f<X>(P)`, R and X mean what they do where the definition stands, and P what it does in
// A.
// RUN: check_language %s
#include "both.h"

struct Key {
};
template <class T> struct Box {
};
typedef float real;

namespace lib
{
struct Key {
};
template <class T> struct Box {
};
typedef int real;

template <class T> struct Trait {
    static const int value = 0;
};
template <class T> constexpr int variable = 0;
template <class T> BOTH int function()
{
    return 0;
}
BOTH ::real halve(real);
struct Outer {
    typedef long real;
    template <class T> struct Inner {
        static const int value = 0;
    };
    template <class T> BOTH static ::real quarter(T, real);
};
} // namespace lib

template <> struct lib::Trait<Key> {
    static const int value = 1;
};
template <class T> struct lib::Trait<Box<T>> {
    static const int value = 2;
    Key key;
};
template <> constexpr int lib::variable<Key> = 3;
template <class T> constexpr int lib::variable<Box<T>> = 4;
template <> BOTH int lib::function<Key>()
{
    return 5;
}
template <> struct lib::Outer::Inner<Key> {
    static const int value = 6;
};
BOTH real lib::halve(real x)
{
    return x / 2.0f;
}
template <class T> BOTH real lib::Outer::quarter(T, real x)
{
    return x / 4.0f;
}

TEST(one)
{
    CHECK(lib::Trait<Key>::value == 1 && lib::Trait<lib::Key>::value == 0);
    CHECK(lib::Trait<Box<int>>::value == 2 && lib::Trait<lib::Box<int>>::value == 0);
    HAS_TYPE(lib::Trait<Box<int>>::key, lib::Key);
    CHECK(lib::variable<Key> == 3 && lib::variable<Box<int>> == 4);
    CHECK(lib::function<Key>() == 5 && lib::function<lib::Key>() == 0);
    CHECK(lib::Outer::Inner<Key>::value == 6);
    CHECK(lib::halve(one) == 0.5f && lib::Outer::quarter(0, one) == 0.25f);
}
