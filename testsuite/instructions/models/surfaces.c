/* "Surface Instructions". In each form x is %a times the size of the access. */
#include "testsuite/instructions/images.h"
#include "testsuite/instructions/kernels.h"
#include "testsuite/instructions/models/model.h"

#include <stdlib.h>
#include <string.h>

static int access_size(const struct form *form)
{
    return (int)strtol(strstr(form->text, "%a, ") + strlen("%a, "), NULL, 10);
}

/* Moves a coordinate to the nearest of `count` places. Returns false if the access is dropped. */
static bool confine(const struct form *form, int *place, int count)
{
    bool is_within = *place >= 0 && *place < count;
    *place = is_within ? *place : *place < 0 ? 0 : count - 1;
    return is_within || !has(form, "zero");
}

static int place_in_row(const struct form *form, const struct row *row)
{
    int size = access_size(form);
    return (int32_t)(row->source[0] * size) / size;
}

/* The result is the last element of what is loaded. A texel is four bytes. */
MODEL(load)
{
    struct image image = image_of(form);
    int size = access_size(form), place = place_in_row(form, row);
    int y = image.dimensions > 1 ? (int32_t)row->source[1] : 0;
    int z = image.dimensions > 2 ? (int32_t)row->source[2] : 0;
    if (image.layers)
        z = row->source[3] > INT32_MAX ? INT32_MAX : (int)row->source[3];
    if (!confine(form, &place, image.extent[0] * CHANNELS / size) ||
        !confine(form, &y, image.extent[1]) || !confine(form, &z, image.extent[2]))
        return exactly(0);

    uint64_t bits = 0;
    for (int i = 1; i <= form->result->bits / 8; i++) {
        int x = (place + 1) * size - i;
        bits = bits << 8 | image_channel(&image, (const int[]){x / CHANNELS, y, z}, x % CHANNELS);
    }
    return exactly(bits);
}

/* The thread's row is filled with %c, and changed by %b. The lane picks eight bytes to keep. */
MODEL(change)
{
    uint64_t bytes[SCRATCH_SIZE / sizeof(uint64_t)];
    for (size_t i = 0; i < COUNT_OF(bytes); i++)
        bytes[i] = row->source[2];

    const struct operand_type *type = form->source[1];
    int size = access_size(form), each = type->bits / 8, place = place_in_row(form, row);
    bool is_done = confine(form, &place, SCRATCH_SIZE / size);
    for (int x = place * size; is_done && x < (place + 1) * size; x += each) {
        uint64_t bits = 0;
        memcpy(&bits, (char *)bytes + x, each);
        wide old = integer_of(type, bits);
        bits = (uint64_t)(has(form, "add")                    ? old + B
                          : has(form, "min")                  ? (old < B ? old : B)
                          : has(form, "max")                  ? (old > B ? old : B)
                          : has(form, "or")                   ? old | B
                          : strstr(form->text, "sured.b.and") ? old & B
                                                              : B);
        memcpy((char *)bytes + x, &bits, each);
    }
    return exactly(bytes[lane % COUNT_OF(bytes)]);
}

#define LOAD(geometry, position, size, type, results)                                              \
    {                                                                                              \
        "mul.lo.s32 %word0, %a:count, " size "; suld.b." geometry type ".<clamp,zero> " results    \
        ", [%image, " position "] /* u8 */",                                                       \
            load, 0                                                                                \
    }
#define LOADS(geometry, position)                                                                  \
    LOAD(geometry, position, "1", ".b8", "{%d}"), LOAD(geometry, position, "4", ".b32", "{%d}"),   \
        LOAD(geometry, position, "8", ".v4.b16", "{%half0, %half1, %half2, %d}"),                  \
        LOAD(geometry, position, "16", ".v2.b64", "{%long0, %d}")

/* `row` is the thread's own, with its x in %word0. Its block is in %word1. */
#define CHANGE(geometry, row, size, instruction, operand)                                          \
    {                                                                                              \
        "mov.u32 %word1, %ctaid.x; mov.b32 %word0, 0; "                                            \
        "sust.b." geometry ".v2.b64.trap [%image, " row "], {%c, %c}; mov.b32 %word0, 16; "        \
        "sust.b." geometry ".wb.v2.b64.trap [%image, " row "], {%c, %c}; "                         \
        "mul.lo.s32 %word0, %a:count, " size "; " instruction ".<clamp,zero> [%image, " row        \
        "], " operand "; and.b32 %word0, %lane, 3; shl.b32 %word0, %word0, 3; "                    \
        "suld.b." geometry ".cv.b64.trap {%d}, [%image, " row "] /* u8 private */",                \
            change, 0                                                                              \
    }
#define ROW_2D "{%word0, %number}"
#define ROW_3D "{%word0, %thread, %word1, %word1}"
#define ROW_A2D "{%word1, %word0, %thread, %thread}"

const struct family surface_families[] = {
    LOADS("1d", "{%word0}"),
    LOADS("2d", "{%word0, %b:count}"),
    LOADS("3d", "{%word0, %b:count, %c:count, %c}"),
    LOADS("a1d", "{%e:count, %word0}"),
    LOADS("a2d", "{%e:count, %word0, %b:count, %b}"),

    CHANGE("2d", ROW_2D, "1", "sust.b.2d.b8", "{%b}"),
    CHANGE("2d", ROW_2D, "4", "sust.b.2d.v2.b16", "{%b, %b}"),
    CHANGE("3d", ROW_3D, "8", "sust.b.3d.b64", "{%b}"),
    CHANGE("a2d", ROW_A2D, "16", "sust.b.a2d.v4.b32", "{%b, %b, %b, %b}"),
    CHANGE("2d", ROW_2D, "4", "sured.b.<add,min,max>.2d.<u32,s32>", "%b"),
    CHANGE("2d", ROW_2D, "4", "sured.b.<and,or>.2d.b32", "%b"),
    CHANGE("3d", ROW_3D, "8", "sured.b.<add.3d.u64,min.3d.u64,min.3d.s64,max.3d.s64>", "%b"),
    {0},
};
