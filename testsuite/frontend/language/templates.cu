// Deduction, specialisation, packs and substitution failure.
// RUN: check_language %s
#include "both.h"

template <bool, class T = void> struct EnableIf {
};
template <class T> struct EnableIf<true, T> {
    using type = T;
};
template <class...> using Void = void;
template <class T> BOTH T &&declval();

template <class T, class = void> struct HasSize {
    enum { value = 0 };
};
template <class T> struct HasSize<T, Void<decltype(declval<T>().size())>> {
    enum { value = 1 };
};

template <class T, int N = 2> struct Array {
    T items[N];
    static constexpr int count = N;
    static int instances;
    BOTH constexpr int size() const { return N; }
    BOTH T &operator[](int i);
    template <class U> BOTH Array<U, N> as() const;
    template <int I> BOTH T get() const { return items[I]; }
    struct Nested {
        T value;
    };
    BOTH friend bool operator==(const Array &a, const Array &b) { return a.items[0] == b.items[0]; }
};
template <class T, int N> BOTH T &Array<T, N>::operator[](int i)
{
    return items[i];
}
template <class U, int M> template <class V> BOTH Array<V, M> Array<U, M>::as() const
{
    Array<V, M> result;
    for (int i = 0; i < M; i++)
        result[i] = static_cast<V>(items[i]);
    return result;
}

template <class T> BOTH int kind(T)
{
    return 1;
}
template <class T> BOTH int kind(T *)
{
    return 2;
}
template <class T, int N> BOTH int kind(Array<T, N>)
{
    return 3;
}
template <> BOTH int kind(char)
{
    return 4;
}
BOTH int kind(double)
{
    return 5;
}

template <class T> BOTH typename EnableIf<sizeof(T) == 1, int>::type width(T)
{
    return 8;
}
template <class T, typename EnableIf<(sizeof(T) > 1), int>::type = 0> BOTH int width(T)
{
    return 16;
}
template <class T> BOTH auto measure(const T &t, int) -> decltype(t.size())
{
    return t.size();
}
template <class T> BOTH int measure(const T &, ...)
{
    return -1;
}

template <class... Ts> struct Tuple {
};
template <class T, class... Ts> struct Tuple<T, Ts...> : Tuple<Ts...> {
    T head;
    BOTH Tuple(T head, Ts... rest) : Tuple<Ts...>(rest...), head(head) {}
};
template <int I, class T, class... Ts> BOTH decltype(auto) get(Tuple<T, Ts...> &tuple)
{
    if constexpr (I == 0)
        return (tuple.head);
    else
        return get<I - 1>(static_cast<Tuple<Ts...> &>(tuple));
}

BOTH int sum()
{
    return 0;
}
template <class T, class... Ts> BOTH T sum(T first, Ts... rest)
{
    return first + sum(rest...);
}
template <class... Ts> BOTH int left_fold(Ts... values)
{
    return (100 - ... - values);
}
template <class... Ts> BOTH int right_fold(Ts... values)
{
    return (values - ...);
}
template <class... Ts> BOTH bool all(Ts... values)
{
    return (... && values);
}
template <int... Is> BOTH int squares()
{
    return sum(Is * Is...) + sizeof...(Is);
}
template <class... Ts> BOTH void raise(Ts &...values)
{
    (++values, ...);
}

template <class T> BOTH int category(T &&)
{
    return Same<T, int &>::value ? 1 : Same<T, int>::value ? 2 : 3;
}
template <unsigned N> struct Factorial {
    static const unsigned value = N * Factorial<N - 1>::value;
};
template <> struct Factorial<0> {
    static const unsigned value = 1;
};
template <class T> constexpr T half = T(1) / 2;
template <template <class, int> class Box, class T> BOTH int boxed(Box<T, 3>)
{
    return sizeof(T);
}
template <auto Value> BOTH auto constant()
{
    return Value;
}
BOTH int negate(int x)
{
    return -x;
}
template <int (*F)(int)> BOTH int apply(int x)
{
    return F(x);
}
template <class R, class A> BOTH R call(R (*f)(A), int x)
{
    return f(x);
}

template <class Derived> struct Shape {
    BOTH int doubled() const { return 2 * static_cast<const Derived *>(this)->area(); }
};
template <class T> struct Square : Shape<Square<T>> {
    T side = 3;
    BOTH int area() const { return side * side; }
    BOTH int quadrupled() const { return 2 * this->doubled(); }
};
template <class A> BOTH auto second(const A &array)
{
    typename A::Nested nested{array.template get<1>()};
    return nested.value;
}

template <class... Ts> BOTH int count(Ts...);
template <class... Ts> BOTH int count(Ts...)
{
    return sizeof...(Ts);
}
template <class T> BOTH int only_int(T) = delete;
template <> BOTH int only_int(int)
{
    return 1;
}
template <class, template <class...> class> struct IsA {
    enum { value = 0 };
};
template <template <class...> class Box, class... Ts> struct IsA<Box<Ts...>, Box> {
    enum { value = 1 };
};

TEST(one)
{
    Array<float, 3> reals = {{1.5f, 2.5f, 3.5f}};
    Array<Array<int>> nested = {};
    nested[1][one] = 4;
    CHECK(reals.as<int>()[2] == 3 && second(reals) == 2.5f && nested.get<1>().get<1>() == 4);
    CHECK(reals == reals && reals.count == 3 && reals.count < 4 && boxed(reals) == 4);
    CHECK(kind(1) == 1 && kind(&one) == 2 && kind(reals) == 3 && kind('c') == 4 && kind(1.) == 5);
    CHECK(kind<double>(1) == 1 && width('a') == 8 && width(1) == 16);
    CHECK(measure(reals, 0) == 3 && measure(one, 0) == -1);
    CHECK(HasSize<Array<int>>::value && !HasSize<int>::value);

    Tuple<int, char, float> tuple(1, 'a', 2.5f);
    get<1>(tuple)++;
    CHECK(get<0>(tuple) == 1 && get<1>(tuple) == 'b' && get<2>(tuple) == 2.5f);
    CHECK(sum(1.5, 2, one) == 4.5 && left_fold(1, 2) == 97 && right_fold(5, 3, 1) == 3 &&
          left_fold() == 100);
    CHECK(all() && all(1, one) && !all(1, 0) && squares<1, 2, 3>() == 17);
    int a = 1, b = 2;
    raise(a, b);
    CHECK(a == 2 && b == 3 && category(a) == 1 && category(1) == 2 && category("") == 3);
    CHECK(Factorial<5>::value == 120 && half<float> == 0.5f && half<int> == 0);
    HAS_TYPE(constant<'a'>(), char);
    CHECK(constant<7>() == 7 && apply<negate>(one) == -1 && call(negate, 2) == -2);
    CHECK(Square<int>().quadrupled() == 36 && count() == 0 && only_int(1) == 1);
    CHECK(IsA<Tuple<int, char>, Tuple>::value && !IsA<Square<int>, Tuple>::value);
}
