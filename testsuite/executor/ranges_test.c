/* Sets of ranges, against a map with an owner for each address. */
#include "runtime/executor/memory/ranges.h"
#include "support/hash.h"

#include <criterion/criterion.h>

enum { START = 16, END = 2000, UNIT = 4 };

static uint64_t owners[END]; /* the start of the range that has the address, or 0 */

static bool is_free(uint64_t address, size_t size)
{
    for (uint64_t next = address; next < address + size; next++) {
        if (next >= END || owners[next])
            return false;
    }
    return true;
}

/* After the last range if it fits there, and otherwise as low as it fits. */
static uint64_t expected_room(size_t size, size_t alignment)
{
    uint64_t last = END;
    while (last > START && !owners[last - 1])
        last--;
    if (is_free(round_up(last, alignment), size))
        return round_up(last, alignment);
    for (uint64_t address = START; address < END; address += alignment) {
        if (is_free(address, size))
            return address;
    }
    return 0;
}

Test(ranges, agree_with_a_map)
{
    struct ranges set = {.unit = UNIT};
    for (uint64_t step = 0; step < 20000; step++) {
        uint64_t chance = hash_bytes(0, &step, sizeof step), address = chance % END;
        struct allocation *found = ranges_find(&set, address, 1);
        cr_assert_eq(found ? found->address : 0, owners[address]);
        if (found && chance >> 63) {
            for (size_t i = 0; i < found->size; i++)
                owners[found->address + i] = 0;
            ranges_remove(&set, found);
            continue;
        }
        size_t size = (chance >> 20) % 30 + 1, alignment = UNIT << (chance >> 40) % 3;
        address = ranges_find_room(&set, START, END, size, alignment);
        cr_assert_eq(address, expected_room(size, alignment));
        for (size_t i = 0; address && i < size; i++)
            owners[address + i] = address;
        cr_assert(!address || ranges_add(&set, (struct allocation){address, .size = size}));
    }
    ranges_clear(&set);
}
