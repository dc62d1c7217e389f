/* The instructions at which the lanes of a warp meet. A model looks at its neighbours' rows. */
#include "testsuite/instructions/models/model.h"

#include <string.h>

/* Forms with this opening meet as two groups: the even lanes and the odd. */
#define BY_PARITY "and.b32 %word0, %lane, 1; shl.b32 %word0, 0x55555555, %word0; "

static bool is_member(const struct form *form, int lane, int other)
{
    return !strstr(form->text, "0x55555555") || (lane - other) % 2 == 0;
}

static wide operand_of(const struct form *form, const struct row *row, int lane, int other)
{
    return integer(form, row - lane + other, 0);
}

MODEL(shuffle)
{
    int b = (int)(B & 31), clamp = (int)(C & 31), segment = (int)(C >> 8 & 31);
    int highest = (lane & segment) | (clamp & ~segment), lowest = lane & segment;
    int source = has(form, "up")     ? lane - b
                 : has(form, "down") ? lane + b
                 : has(form, "bfly") ? lane ^ b
                                     : lowest | (b & ~segment);
    bool is_in_range = has(form, "up") ? source >= highest : source <= highest;
    if (form->result->class == PREDICATE)
        return exactly(is_in_range);
    return exactly(operand_of(form, row, lane, is_in_range ? source : lane));
}

/* The members whose operand is `value`. */
static uint32_t members_with(const struct form *form, const struct row *row, int lane, wide value,
                             bool *is_all)
{
    uint32_t lanes = 0;
    *is_all = true;
    for (int other = 0; other < WARP_SIZE; other++) {
        if (is_member(form, lane, other) && operand_of(form, row, lane, other) == value)
            lanes |= UINT32_C(1) << other;
        else if (is_member(form, lane, other))
            *is_all = false;
    }
    return lanes;
}

MODEL(vote)
{
    bool is_all;
    uint32_t ayes = members_with(form, row, lane, !strchr(form->text, '!'), &is_all);
    return exactly(has(form, "all")   ? is_all
                   : has(form, "any") ? ayes != 0
                   : has(form, "uni") ? is_all || ayes == 0
                                      : ayes);
}

MODEL(match)
{
    bool is_all;
    uint32_t alike = members_with(form, row, lane, A, &is_all);
    if (form->result->class == PREDICATE)
        return exactly(is_all);
    return exactly(is_all || has(form, "any") ? alike : 0);
}

MODEL(reduce)
{
    const char *operation = strstr(form->text, "redux.sync.") + strlen("redux.sync.");
    wide total = A;
    for (int other = 0; other < WARP_SIZE; other++) {
        wide value = operand_of(form, row, lane, other);
        if (other == lane || !is_member(form, lane, other))
            continue;
        total = strncmp(operation, "add", 3) == 0   ? total + value
                : strncmp(operation, "min", 3) == 0 ? (value < total ? value : total)
                : strncmp(operation, "max", 3) == 0 ? (value > total ? value : total)
                : strncmp(operation, "and", 3) == 0 ? total & value
                : strncmp(operation, "xor", 3) == 0 ? total ^ value
                                                    : total | value;
    }
    return exactly(total);
}

MODEL(lane_mask)
{
    wide self = (wide)1 << lane, below = self - 1;
    const char *name = strrchr(form->text, '_') + 1;
    return exactly((name[0] == 'l'   ? below
                    : name[0] == 'g' ? ~(below | self)
                                     : 0) |
                   (name[1] != 't' ? self : 0));
}

MODEL(neighbour)
{
    return exactly(operand_of(form, row, lane, lane ^ 1));
}
MODEL(all_lanes)
{
    return exactly(-1);
}
MODEL(lanes_below_five)
{
    return exactly(has(form, "popc") ? 5 * 3 : has(form, "or"));
}

const struct family warp_families[] = {
    {"shfl.sync.<up,down,bfly,idx>.b32 %d<,|%p>, %a, %b:count, %c, -1", shuffle, WHOLE_WARP},
    {"shfl.sync.<up,down,bfly,idx>.b32 %word0|%d:pred, %a, %b:count, %c, -1", shuffle, WHOLE_WARP},
    {"mov.b32 %d, %a; shfl.sync.<down,idx>.b32 %d, %d, %b:count, %c, -1", shuffle, WHOLE_WARP},
    {BY_PARITY "vote.sync.<all,any,uni>.pred %d, <,!>%a, <%word0>", vote, WHOLE_WARP},
    {BY_PARITY "vote.sync.ballot.b32 %d, <,!>%a:pred, %word0", vote, WHOLE_WARP},
    {"vote.sync.<all,any,uni>.pred %d, <,!>%a, -1", vote, WHOLE_WARP},
    {"vote.sync.ballot.b32 %d, <,!>%a:pred, -1", vote, WHOLE_WARP},
    {"match.<any,all>.sync.<b32,b64> %d:b32, %a, -1", match, WHOLE_WARP},
    {"match.all.sync.<b32,b64> %word1|%d:pred, %a, -1", match, WHOLE_WARP},
    {BY_PARITY "match.<any,all>.sync.<b32,b64> %d:b32, %a, %word0", match, WHOLE_WARP},
    {"redux.sync.<add,min,max>.<u32,s32> %d, %a, -1", reduce, WHOLE_WARP},
    {"redux.sync.<and,or,xor>.b32 %d, %a, -1", reduce, WHOLE_WARP},
    {BY_PARITY "redux.sync.<add,max>.s32 %d, %a, %word0", reduce, WHOLE_WARP},
    {"mov.u32 %d, %lanemask_<eq,lt,le,gt,ge>", lane_mask, 0},
    {"bar.warp.sync -1; activemask.b32 %d", all_lanes, WHOLE_WARP},
    {"st.shared.b32 [%shared], %a; <bar.warp.sync -1,bar.sync 0,barrier.sync.aligned "
     "15,barrier.cta.sync 3>; "
     "xor.b32 %word0, %lane, 1; sub.s32 %word0, %word0, %lane; "
     "mad.wide.s32 %long0, %word0, 32, %shared; ld.shared.b32 %d, [%long0]",
     neighbour, WHOLE_WARP},
    {"setp.lt.u32 %p, %lane, 5; bar.red.popc.u32 %d, <0,1>, %p", lanes_below_five, WHOLE_WARP},
    {"setp.ge.u32 %p, %lane, 5; barrier.red.<and,or>.pred %d, 2, 96, !%p", lanes_below_five,
     WHOLE_WARP},
    {0},
};
