// Which special members a class gets, as the traits and the code both see them.
// RUN: check_language %s
#include "both.h"
#include <type_traits>

using namespace std;

struct Empty {
};
struct Destroyed {
    BOTH ~Destroyed() {}
};
struct Immortal {
    ~Immortal() = delete;
};
struct Abstract {
    virtual BOTH void act() = 0;
};
struct Sized {
    BOTH Sized(int) {}
};
template <class T> struct Holder {
    T held;
};
union Either {
    Destroyed destroyed;
    int number;
};
struct Mixed {
    int open;

private:
    int closed;
};
struct Repeated : Empty {
    Empty again;
};

// Copying takes the value away, so it needs a source that is not const.
struct Ticket {
    int number = 7;
    Ticket() = default;
    BOTH Ticket(Ticket &other) : number(other.number) { other.number = 0; }
};

// It cannot be copied, so it must be made where it stays.
struct Anchored {
    Anchored *self;
    BOTH Anchored() : self(this) {}
    Anchored(const Anchored &) = delete;
};

__noinline__ BOTH Anchored anchor()
{
    return Anchored();
}

TEST()
{
    CHECK(is_trivially_copy_assignable<Empty>::value);
    CHECK(!is_trivially_default_constructible<Destroyed>::value);
    CHECK(!is_default_constructible<Immortal>::value && !is_default_constructible<Abstract>::value);
    CHECK(!is_copy_constructible<Holder<Immortal>>::value);
    CHECK(!is_default_constructible<Holder<Sized>>::value);
    CHECK(!is_default_constructible<Holder<const int>>::value);
    CHECK(!is_copy_constructible<Holder<int &&>>::value);
    CHECK(!is_destructible<Either>::value);
    CHECK(!is_standard_layout<Mixed>::value && !is_standard_layout<Repeated>::value);
    CHECK(!is_copy_constructible<Holder<Ticket>>::value);
    CHECK(!is_move_constructible<Holder<Ticket>>::value);

    Holder<Ticket> first, second = first;
    CHECK(first.held.number == 0 && second.held.number == 7);
    Anchored anchored = anchor();
    CHECK(anchored.self == &anchored);
}
