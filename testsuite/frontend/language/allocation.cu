// Which `operator delete` is called, and with what size.
// RUN: check_language %s
#include "both.h"

#include <cstdlib>

struct Record {
    size_t *released;
};
BOTH void release(void *block, size_t mark)
{
    Record *record = (Record *)block - 2;
    *record->released = mark;
    free(record);
}
BOTH void *acquire(size_t size, size_t *released)
{
    Record *record = (Record *)malloc(size + 2 * sizeof *record);
    record->released = released;
    return record + 2;
}

struct Base {
    BOTH virtual ~Base() {}
    BOTH static void *operator new(size_t size, size_t *released)
    {
        return acquire(size, released);
    }
    BOTH static void *operator new[](size_t size, size_t *released)
    {
        return acquire(size, released);
    }
    BOTH static void operator delete(void *block, size_t size) { release(block, size); }
    BOTH static void operator delete[](void *block, size_t size) { release(block, size); }
};
struct Larger : Base {
    long more[3];
};
struct Own : Base {
    BOTH static void operator delete(void *block) { release(block, 1000); }
};

TEST(one)
{
    size_t released = 0;
    Base *base = new (&released) Larger;
    delete base;
    CHECK(released == sizeof(Larger));
    base = new (&released) Own;
    delete base;
    CHECK(released == 1000);
    delete[] new (&released) Larger[3 * one];
    CHECK(released == 3 * sizeof(Larger) + sizeof(size_t));
    Larger(*rows)[2] = new (&released) Larger[one][2];
    delete rows;
    CHECK(released == 2 * sizeof(Larger) + sizeof(size_t));
}
