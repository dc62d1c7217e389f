// Which expressions keep a bit-field's narrow type, and so are promoted to int.
// RUN: check_language %s
#include "both.h"

struct Fields {
    unsigned narrow : 3;
    unsigned whole : 32;
    int signed_part : 4;
};
struct Header {
    unsigned char kind;
    unsigned length : 24 __attribute__((packed));
};

TEST(one)
{
    Fields f{2, 2, -3};
    CHECK(f.narrow-- * -one / 2.0 == -1 && ++f.narrow * -one / 2.0 == -1);
    CHECK((f.narrow = 9 * one) * -one < 0 && f.narrow == 1);
    CHECK((f.narrow += one) * -one == -2);
    CHECK(-32 * one / (unsigned)f.narrow == 0x7ffffff0 && -32 * one / f.narrow == -16);
    CHECK(f.whole * -one > 0);
    CHECK((f.signed_part = 8 * one) == -8);
    Header header{1, 70000u * one};
    CHECK(sizeof header == 4 && header.length + header.kind == 70001);
}
