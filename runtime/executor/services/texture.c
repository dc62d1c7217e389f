/* Textures and surfaces, after "Texture Fetching" in the CUDA Programming Guide.
 *
 * A texel's centre is half a unit past its index. Linear filtering weighs the two nearest texels in
 * each dimension, and as on a GPU, a weight has only eight bits of fraction.
 */
#include "runtime/executor/lanes/semantics.h"
#include "runtime/executor/services/services.h"

#include <inttypes.h>
#include <string.h>

enum { OUTSIDE = -1, WEIGHT_STEPS = 256, CUBE_FACES = 6 };

/* An operation, and the texture that its last lane used. */
struct fetch {
    const struct operation *operation;
    const struct texture_access *access;
    u64 handle;
    struct texture texture;
    const char *texels;
};

/* One lane's sources. */
struct position {
    u32 coordinates[3];
    u32 layer, offsets;
};

/* The two texels nearest to a coordinate, and the weight of the second. */
struct neighbours {
    s64 index[2];
    f32 weight;
};

/* A dimension that a texture lacks is one texel deep. */
static u32 extent_of(const struct texture *texture, u32 dimension)
{
    return texture->extent[dimension] ? texture->extent[dimension] : 1;
}

static u32 layer_count(const struct texture *texture)
{
    return extent_of(texture, 2) / (texture->is_cubemap ? CUBE_FACES : 1);
}

static s64 clamp(s64 index, s64 count)
{
    return index < 0 ? 0 : index < count ? index : count - 1;
}

static s64 apply_addressing(const struct fetch *fetch, u32 dimension, s64 index)
{
    const struct texture *texture = &fetch->texture;
    s64 extent = extent_of(texture, dimension);
    if (index >= 0 && index < extent)
        return index;

    enum texture_addressing addressing = texture->addressing[dimension];
    if (texture->is_buffer || addressing == TEXTURE_BORDER)
        return OUTSIDE;
    if (addressing == TEXTURE_CLAMP || !texture->has_normalized_coordinates)
        return clamp(index, extent);
    s64 period = addressing == TEXTURE_WRAP ? extent : 2 * extent;
    index = (index % period + period) % period;
    return index < extent ? index : period - 1 - index;
}

static struct neighbours find_neighbours(const struct fetch *fetch, const struct position *position,
                                         u32 dimension, bool wants_both)
{
    const struct texture *texture = &fetch->texture;
    u32 bits = position->coordinates[dimension];
    f64 place = (s32)bits;
    if (!fetch->access->has_integer_coordinates) {
        place = fmin(at_least_f32(f32_of_bits(bits), -0x1p30F), 0x1p30);
        if (texture->has_normalized_coordinates || fetch->access->is_cube)
            place = (f32)place * (f32)texture->extent[dimension];
    }
    if (wants_both)
        place = rint((place - 0.5) * WEIGHT_STEPS) / WEIGHT_STEPS;
    f64 whole = floor(place);
    s64 index =
        (s64)whole + extract_signed(position->offsets, dimension * OFFSET_BITS, OFFSET_BITS);
    return (struct neighbours){
        {apply_addressing(fetch, dimension, index), apply_addressing(fetch, dimension, index + 1)},
        wants_both ? (f32)(place - whole) : 0};
}

/* "Cubemap Textures": the longest coordinate picks a face, and the others a point on it. Returns
 * the face, and leaves the point's normalised coordinates. */
static u32 project_on_cube(u32 coordinates[3])
{
    f32 x = f32_of_bits(coordinates[0]), y = f32_of_bits(coordinates[1]);
    f32 z = f32_of_bits(coordinates[2]);
    u32 axis = fabsf(x) > fabsf(y) && fabsf(x) > fabsf(z) ? 0 : fabsf(y) > fabsf(z) ? 1 : 2;
    f32 major = f32_of_bits(coordinates[axis]);
    u32 face = 2 * axis + (major < 0);
    const f32 points[CUBE_FACES][2] = {{-z, -y}, {z, -y}, {x, z}, {x, -z}, {x, -y}, {-x, -y}};
    for (u32 i = 0; i < 2; i++)
        coordinates[i] = bits_of_f32((points[face][i] / fabsf(major) + 1) / 2);
    return face;
}

static bool yields_floats(const struct texture *texture)
{
    return texture->kind == TEXEL_FLOAT || texture->reads_normalized;
}

static u32 read_texel(const struct fetch *fetch, s64 x, s64 y, s64 z)
{
    const struct texture *texture = &fetch->texture;
    u32 channel = fetch->access->channel, size = texture->channel_size, bits = 0;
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

static u64 sample(const struct fetch *fetch, struct thread thread, struct position position)
{
    const struct texture *texture = &fetch->texture;
    const struct texture_access *access = fetch->access;
    if (access->is_cube && !texture->is_cubemap)
        fault_raise(thread, fetch->operation, EXECUTOR_ILLEGAL_ADDRESS,
                    "the texture is not a cubemap");
    bool filters = texture->filters && !texture->is_buffer && yields_floats(texture) &&
                   !access->has_integer_coordinates;
    u32 dimensions = access->coordinates - access->is_cube;

    struct neighbours near[3] = {0};
    if (access->is_cube)
        near[2].index[0] = CUBE_FACES * clamp(position.layer, layer_count(texture)) +
                           project_on_cube(position.coordinates);
    else if (access->is_layered)
        near[2].index[0] = clamp(position.layer, extent_of(texture, 2));
    for (u32 i = 0; i < dimensions; i++)
        near[i] = find_neighbours(fetch, &position, i, filters || access->gathers);

    /* Anticlockwise from the lower left, where the later row is the lower. */
    if (access->gathers)
        return read_texel(fetch, near[0].index[access->corner == 1 || access->corner == 2],
                          near[1].index[access->corner < 2], near[2].index[0]);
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

static u64 answer_query(const struct fetch *fetch, struct thread thread, struct position position)
{
    /* The manual's numbers, of which 2 is for OpenGL's way to clamp. */
    static const u32 addressing_numbers[] = {
        [TEXTURE_WRAP] = 0, [TEXTURE_MIRROR] = 1, [TEXTURE_CLAMP] = 3, [TEXTURE_BORDER] = 4};
    (void)thread, (void)position;
    const struct texture *texture = &fetch->texture;
    enum texture_query query = fetch->operation->detail.query;
    switch (query) {
    case QUERY_WIDTH:
    case QUERY_HEIGHT:
        return extent_of(texture, query - QUERY_WIDTH);
    case QUERY_DEPTH:
        return texture->is_layered || texture->is_cubemap ? 1 : extent_of(texture, 2);
    case QUERY_LAYERS:
        return texture->is_layered ? layer_count(texture) : 0;
    case QUERY_SAMPLES_OR_LAYOUT:
    case QUERY_LEVELS:
        return 0;
    case QUERY_NORMALIZED:
        return texture->has_normalized_coordinates;
    case QUERY_FILTER:
        return texture->filters;
    case QUERY_ADDRESSING:
        break;
    }
    return addressing_numbers[texture->addressing[query - QUERY_ADDRESSING]];
}

/* On a surface x counts bytes, and the access need not have the size of a texel. */
static u64 find_texel(const struct fetch *fetch, struct thread thread, struct position position)
{
    const struct texture *texture = &fetch->texture;
    const struct texture_access *access = fetch->access;
    s64 row_size = (s64)texture->extent[0] * texture->channels * texture->channel_size;
    const s64 limits[] = {(row_size / access->size - 1) * access->size + 1, extent_of(texture, 1),
                          extent_of(texture, 2)};
    s64 at[] = {0, 0, position.layer};
    for (u32 i = 0; i < access->coordinates; i++)
        at[i] = (s32)position.coordinates[i];

    for (u32 i = 0; i < 3; i++) {
        if (at[i] >= 0 && at[i] < limits[i])
            continue;
        if (access->boundary == BOUNDARY_ZERO)
            return 0;
        if (access->boundary == BOUNDARY_TRAP || limits[i] <= 0)
            fault_raise(thread, fetch->operation, EXECUTOR_ILLEGAL_ADDRESS,
                        "illegal address: %u bytes at (%" PRId64 ",%" PRId64 ",%" PRId64
                        ") are outside a surface of %" PRId64 " bytes by %" PRId64 " by %" PRId64,
                        access->size, at[0], at[1], at[2], row_size, limits[1], limits[2]);
        at[i] = clamp(at[i], limits[i]);
    }
    return texture->address + at[0] + at[1] * texture->row_pitch + at[2] * texture->slice_pitch;
}

/* ---- Handlers ---- */

static void open_texture(struct fetch *fetch, struct thread thread, u64 handle)
{
    struct block *block = thread.gang->block;
    struct texture *texture = &fetch->texture;
    if (!device_find_texture(block->grid->device, handle, texture))
        fault_raise(thread, fetch->operation, EXECUTOR_ILLEGAL_ADDRESS,
                    "0x%" PRIx64 " is not a texture or surface object", handle);

    u64 size = (u64)texture->extent[0] * texture->channels * texture->channel_size;
    size += texture->extent[1] ? (texture->extent[1] - 1) * texture->row_pitch : 0;
    size += texture->extent[2] ? (texture->extent[2] - 1) * texture->slice_pitch : 0;
    fetch->handle = handle;
    fetch->texels = memory_translate(block->memory, texture->address, texture->address + size - 1);
    if (!fetch->texels)
        fault_raise(thread, fetch->operation, EXECUTOR_ILLEGAL_ADDRESS,
                    "illegal address: the texture's memory is not allocated, or already freed");
}

static inline void serve(const struct operation *operation, struct gang *gang,
                         u64 (*service)(const struct fetch *, struct thread, struct position))
{
    struct fetch fetch = {.operation = operation, .access = &operation->detail.texture};
    FOR_EACH_BIT(warp, gang->warps) {
        FOR_EACH_BIT(lane, gang->active.of[warp]) {
            struct thread thread = {gang, warp, lane};
            u64 handle = longs_of(gang, operation->source[TEXTURE_OBJECT], warp)[lane];
            if (!fetch.texels || handle != fetch.handle)
                open_texture(&fetch, thread, handle);

            u32 packed = words_of(gang, operation->source[TEXTURE_LAYER], warp)[lane];
            struct position position = {.layer = packed & LAYER_MASK, packed >> LAYER_BITS};
            for (u32 i = 0; i < 3; i++)
                position.coordinates[i] =
                    words_of(gang, operation->source[TEXTURE_X + i], warp)[lane];
            u64 result = service(&fetch, thread, position);
            if (operation->result_width == WIDTH_64)
                longs_of(gang, operation->result, warp)[lane] = result;
            else
                words_of(gang, operation->result, warp)[lane] = (u32)result;
        }
    }
}

void run_texture(const struct operation *operation, struct gang *gang)
{
    serve(operation, gang, sample);
}

void run_texture_query(const struct operation *operation, struct gang *gang)
{
    serve(operation, gang, answer_query);
}

void run_surface(const struct operation *operation, struct gang *gang)
{
    serve(operation, gang, find_texel);
}
