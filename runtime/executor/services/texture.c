/* Texture fetches, after "Texture Fetching" in the CUDA Programming Guide.
 *
 * A texel's centre is half a unit past its index. Linear filtering weighs the two nearest texels in
 * each dimension, and as on a GPU, a weight has only eight bits of fraction.
 */
#include "runtime/executor/lanes/semantics.h"
#include "runtime/executor/run/run.h"

#include <inttypes.h>
#include <string.h>

enum { OUTSIDE = -1, WEIGHT_STEPS = 256 };

struct fetch {
    const struct operation *operation;
    u64 handle;
    struct texture texture;
    const char *texels;
};

/* The two texels nearest to a coordinate, and the weight of the second. */
struct neighbours {
    s64 index[2];
    f32 weight;
};

static s64 apply_addressing(const struct fetch *fetch, u32 dimension, s64 index)
{
    const struct texture *texture = &fetch->texture;
    s64 extent = texture->extent[dimension] ? texture->extent[dimension] : 1;
    if (index >= 0 && index < extent)
        return index;

    enum texture_addressing addressing = texture->addressing[dimension];
    if (texture->is_buffer || addressing == TEXTURE_BORDER)
        return OUTSIDE;
    if (addressing == TEXTURE_CLAMP || !texture->has_normalized_coordinates)
        return index < 0 ? 0 : extent - 1;
    s64 period = addressing == TEXTURE_WRAP ? extent : 2 * extent;
    index = (index % period + period) % period;
    return index < extent ? index : period - 1 - index;
}

static struct neighbours find_neighbours(const struct fetch *fetch, u32 dimension, u32 bits,
                                         bool filters)
{
    const struct texture *texture = &fetch->texture;
    f64 position = (s32)bits;
    if (!fetch->operation->detail.texture.has_integer_coordinates) {
        position = fmin(at_least_f32(f32_of_bits(bits), -0x1p30F), 0x1p30);
        if (texture->has_normalized_coordinates)
            position = (f32)position * (f32)texture->extent[dimension];
    }
    if (filters)
        position = rint((position - 0.5) * WEIGHT_STEPS) / WEIGHT_STEPS;
    f64 whole = floor(position);
    return (struct neighbours){{apply_addressing(fetch, dimension, (s64)whole),
                                apply_addressing(fetch, dimension, (s64)whole + 1)},
                               filters ? (f32)(position - whole) : 0};
}

static bool yields_floats(const struct texture *texture)
{
    return texture->kind == TEXEL_FLOAT || texture->reads_normalized;
}

static u32 read_texel(const struct fetch *fetch, s64 x, s64 y, s64 z)
{
    const struct texture *texture = &fetch->texture;
    u32 channel = fetch->operation->detail.texture.channel, size = texture->channel_size, bits = 0;
    if (channel >= texture->channels)
        return 0;
    if (x == OUTSIDE || y == OUTSIDE || z == OUTSIDE) {
        f32 border = texture->is_buffer ? 0 : texture->border[channel];
        return bits_of_f32(border);
    }
    memcpy(&bits,
           fetch->texels + z * texture->slice_pitch + y * texture->row_pitch +
               (x * texture->channels + channel) * size,
           size);

    if (texture->kind == TEXEL_FLOAT)
        return size == 2 ? bits_of_f32(widen_f16(bits)) : bits;
    bool is_signed = texture->kind == TEXEL_SIGNED;
    s64 integer = is_signed ? extract_signed(bits, 0, 8 * size) : bits;
    if (!texture->reads_normalized)
        return (u32)integer;
    f32 largest = (f32)((INT64_C(1) << (8 * size - is_signed)) - 1);
    return bits_of_f32(fmaxf((f32)integer / largest, -1));
}

/* A layered fetch has its layer last. */
static u32 sample(const struct fetch *fetch, const u32 coordinates[3])
{
    const struct texture *texture = &fetch->texture;
    u32 dimensions = fetch->operation->detail.texture.dimensions;
    bool filters = texture->filters && !texture->is_buffer && yields_floats(texture) &&
                   !fetch->operation->detail.texture.has_integer_coordinates;
    struct neighbours near[3] = {0};
    for (u32 i = 0; i < dimensions; i++)
        near[i] = find_neighbours(fetch, i, coordinates[i], filters);
    if (fetch->operation->detail.texture.is_layered && texture->extent[2] > 0)
        near[2].index[0] =
            coordinates[2] < texture->extent[2] ? coordinates[2] : texture->extent[2] - 1;
    if (!filters)
        return read_texel(fetch, near[0].index[0], near[1].index[0], near[2].index[0]);

    f64 sum = 0;
    for (u32 corner = 0; corner < 1U << dimensions; corner++) {
        f64 weight = 1;
        s64 at[3];
        for (u32 i = 0; i < 3; i++) {
            weight *= corner >> i & 1 ? near[i].weight : 1 - near[i].weight;
            at[i] = near[i].index[corner >> i & 1];
        }
        if (weight > 0)
            sum += weight * f32_of_bits(read_texel(fetch, at[0], at[1], at[2]));
    }
    return bits_of_f32((f32)sum);
}

static void open_texture(struct fetch *fetch, struct thread thread, u64 handle)
{
    struct block *block = thread.gang->block;
    struct texture *texture = &fetch->texture;
    if (!device_find_texture(block->grid->device, handle, texture))
        fault(thread, fetch->operation, EXECUTOR_ILLEGAL_ADDRESS,
              "0x%" PRIx64 " is not a texture object", handle);

    u64 size = (u64)texture->extent[0] * texture->channels * texture->channel_size;
    size += texture->extent[1] ? (texture->extent[1] - 1) * texture->row_pitch : 0;
    size += texture->extent[2] ? (texture->extent[2] - 1) * texture->slice_pitch : 0;
    fetch->handle = handle;
    fetch->texels = memory_reach(block->memory, texture->address, texture->address + size - 1);
    if (!fetch->texels)
        fault(thread, fetch->operation, EXECUTOR_ILLEGAL_ADDRESS,
              "illegal address: the texture's memory is not allocated, or already freed");
}

void run_texture(const struct operation *operation, struct gang *gang)
{
    struct fetch fetch = {.operation = operation};
    FOR_EACH_BIT(warp, gang->warps) {
        FOR_EACH_BIT(lane, gang->active.of[warp]) {
            u64 handle = longs_of(gang, operation->source[0], warp)[lane];
            if (!fetch.texels || handle != fetch.handle)
                open_texture(&fetch, (struct thread){gang, warp, lane}, handle);
            u32 coordinates[3];
            for (u32 i = 0; i < 3; i++)
                coordinates[i] = words_of(gang, operation->source[1 + i], warp)[lane];
            words_of(gang, operation->result, warp)[lane] = sample(&fetch, coordinates);
        }
    }
}
