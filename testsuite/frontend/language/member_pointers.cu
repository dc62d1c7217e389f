// Pointers to members, and the parts of the standard library that are built on them.
// RUN: check_language %s
#include "both.h"
#include <functional>
#include <type_traits>

struct Particle {
    float mass;
    int id;
    union {
        short low;
        char bytes[2];
    };
    float position[3];
    BOTH int name() const { return id; }
    BOTH int &slot() { return id; }
    BOTH int add(int x) { return id += x; }
    BOTH int add(int x, int y) { return id += x * y; }
    template <class T> BOTH T as() const { return T(mass); }
    BOTH Particle doubled() const { return {2 * mass, id}; }
    Particle (Particle::*copy)() const;
};

struct Tag {
    long tag = 5;
    BOTH virtual long get() { return tag; }
};
struct Shape {
    int sides = 0;
    BOTH virtual int area() const { return 1; }
    BOTH virtual int edge() const { return 2; }
    BOTH int count() const { return sides; }
};
struct Square : Tag, Shape {
    BOTH int area() const override { return 16; }
};

struct Columns {
    int first;
    int Particle::*column[2];
};
struct Settings {
    std::function<int(int)> on_host;
    int value;
};
static_assert(sizeof(&Particle::id) == 8 && sizeof(&Particle::name) == 16 &&
                  alignof(decltype(&Particle::name)) == 8,
              "");

template <class Owner, class T> BOTH T read(const Owner &object, T Owner::*member)
{
    return object.*member;
}
template <class Owner, class Result, class... Parameters>
BOTH Result apply(Owner *object, Result (Owner::*method)(Parameters...) const)
{
    return (object->*method)();
}
template <int Particle::*member> BOTH int fixed(const Particle &p)
{
    return p.*member;
}
template <auto method, class T> BOTH auto invoke(const T &object)
{
    return (object.*method)();
}

template <class F> struct Arity : Arity<decltype(&F::operator())> {
};
template <class F, class Result, class... Parameters>
struct Arity<Result (F::*)(Parameters...) const> {
    static constexpr int value = sizeof...(Parameters);
};

#ifdef __CUDA_ARCH__
__device__
#endif
    Columns unset;

BOTH void data(int &failures, int one)
{
    Particle particle = {1.5f, 7, {3}, {1, 2, 3}};
    float Particle::*mass = &Particle::mass, (Particle::*position)[3] = &Particle::position;
    int Particle::*none = nullptr, Particle::*id = one ? &Particle::id : none;
    CHECK(mass && id && !none && none == 0 && id != none && id == &Particle::id);
    (&particle)->*id += 2;
    CHECK(particle.*mass == 1.5f && particle.id == 9 && (particle.*position)[one] == 2);
    CHECK(read(particle, &Particle::low) == 3 && fixed<&Particle::id>(particle) == 9);
    HAS_TYPE(Particle{}.*id, int &&);

    Columns cleared = {}, partly = {1, {id}}, several[2] = {};
    CHECK(!cleared.column[1] && partly.column[0] && !partly.column[1] && !several[one].column[0]);
    CHECK(!unset.column[one] && !(int Particle::*){});

    Square square;
    int Shape::*sides = one ? &Shape::sides : nullptr, Shape::*no_sides{};
    int Square::*inherited = sides, Square::*still_none = no_sides;
    square.*inherited = 4;
    CHECK(square.sides == 4 && square.*sides == 4 && !still_none && inherited == sides);
    CHECK(static_cast<int Shape::*>(inherited) == sides);
}

// g++ 12's UBSan miscompiles a call through `table[one]`, and wrongly reports one through `moved`.
__attribute__((no_sanitize("undefined"))) BOTH void functions(int &failures, int one)
{
    Particle particle = {1.5f, 7};
    typedef int (Particle::*Adder)(int);
    Adder add = &Particle::add, none = nullptr;
    auto add_product = static_cast<int (Particle::*)(int, int)>(&Particle::add);
    CHECK((particle.*add)(1) == 8 && (particle.*add_product)(2, 3) == 14 && add && !none);
    (particle.*&Particle::slot)() = 3;
    particle.copy = &Particle::doubled;
    CHECK(apply(&particle, &Particle::name) == 3 && (particle.*particle.copy)().mass == 3);
    CHECK(invoke<&Particle::as<int>>(particle) == 1);

    Square square;
    square.sides = 4;
    int (Shape::*table[])() const = {&Shape::edge, &Shape::area, &Shape::count};
    int (Square::*moved)() const = &Square::count;
    CHECK((square.*table[one])() == 16 && (square.*table[one - 1])() == 2 &&
          (square.*moved)() == 4);
    CHECK(table[one] == &Shape::area && table[one] != table[0] &&
          invoke<&Shape::area>(square) == 16);

    auto lambda = [](int, float) {};
    static_assert(Arity<decltype(lambda)>::value == 2, "");
    static_assert(std::is_member_function_pointer<Adder>::value && std::is_scalar<Adder>::value,
                  "");
    static_assert(Same<std::invoke_result_t<Adder, Particle *, int>, int>::value, "");
}

TEST(one)
{
    data(failures, one);
    functions(failures, one);
    static_assert(sizeof(Settings) == 40 && offsetof(Columns, column) == 8, "");
}
