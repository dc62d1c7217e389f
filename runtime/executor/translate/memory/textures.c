/* "Texture Instructions" and "Surface Instructions".
 *
 * Each channel of a fetch is an operation of its own, so those that nobody reads cost nothing. A
 * surface access is an operation that finds an address, and then a plain load, store or atomic,
 * which the checkers see like any other.
 */
#include "runtime/executor/translate/memory/memory.h"

static const char GEOMETRIES[] = "1d 2d 3d a1d a2d cube acube";
static const struct geometry {
    u32 coordinates;
    bool is_layered, is_cube;
} geometries[] = {{1, false, false}, {2, false, false}, {3, false, false}, {1, true, false},
                  {2, true, false},  {3, false, true},  {3, true, true}};

static struct geometry take_geometry(struct translator *translator)
{
    if (modifier_take_any(translator, "2dms a2dms") >= 0)
        translator_refuse(translator, "fetches from multisampled textures");
    return geometries[modifier_take_one(translator, GEOMETRIES)];
}

/* Elements past those that are needed are padding. */
static struct decoded_value *read_coordinate(struct translator *translator,
                                             const struct ptx_operand *vector, u32 index)
{
    u32 count = operand_element_count(vector);
    if (index >= count)
        translator_reject(translator, vector->where, "too few coordinates");
    return count == 1 && vector->kind != PTX_VECTOR
               ? operand_value(translator, vector, PTX_B32)
               : operand_read_element(translator, vector, index, PTX_B32);
}

/* Reads [object, coordinates] into the sources of an op. */
static struct micro_op read_position(struct translator *translator, u32 index, enum opcode opcode,
                                     struct geometry geometry)
{
    const struct ptx_operand *where = operand_at(translator, index);
    if (where->kind != PTX_ADDRESS || where->items.count != 2)
        translator_refuse(translator, "an access that is not to [object, coordinates]");
    const struct ptx_operand *position = where->items.items[1];

    struct micro_op op = {.opcode = opcode};
    op.detail.texture = (struct texture_access){.coordinates = geometry.coordinates,
                                                .is_layered = geometry.is_layered,
                                                .is_cube = geometry.is_cube};
    op.sources[TEXTURE_OBJECT] = operand_value(translator, where->items.items[0], PTX_U64);
    for (u32 i = 0; i < geometry.coordinates; i++)
        op.sources[TEXTURE_X + i] = read_coordinate(translator, position, geometry.is_layered + i);
    op.sources[TEXTURE_LAYER] =
        geometry.is_layered
            ? build_with_constant(OP_MIN_U32, read_coordinate(translator, position, 0), LAYER_MASK)
            : build_constant(translator->decoder, WIDTH_32, 0);
    return op;
}

/* ---- Textures ---- */

static void read_offsets(struct translator *translator, u32 index, struct micro_op *fetch)
{
    const struct ptx_operand *offsets = operand_at(translator, index);
    bool is_vector = offsets->kind == PTX_VECTOR || operand_element_count(offsets) > 1;
    if (!is_vector || operand_exists(translator, index + 1))
        translator_refuse(translator, "fetches that compare depths");
    if (fetch->detail.texture.is_cube)
        translator_reject(translator, offsets->where, "a cubemap takes no offsets");
    for (u32 i = 0; i < fetch->detail.texture.coordinates; i++) {
        struct decoded_value *field = build_with_constant(
            OP_AND_32, read_coordinate(translator, offsets, i), (1U << OFFSET_BITS) - 1);
        fetch->sources[TEXTURE_LAYER] =
            build_binary(OP_OR_32, fetch->sources[TEXTURE_LAYER],
                         build_with_constant(OP_SHL_32, field, LAYER_BITS + i * OFFSET_BITS));
    }
}

/* Every texel is resident, so the optional predicate is true. */
static void write_texel(struct translator *translator, enum ptx_type type,
                        struct decoded_value **channels)
{
    for (u32 i = 0; i < 4 && ptx_types[type].element == PTX_F16; i++)
        channels[i] = float_narrow(channels[i], narrowing_to(PTX_F16, ROUND_NEAREST, false));
    for (u32 i = 0; i < 2 && is_packed(type); i++)
        channels[i] = build_pack(channels + 2 * i, 16, 2);

    const struct ptx_operand *results = operand_at(translator, 0);
    if (results->kind == PTX_PAIR) {
        operand_write(translator, results->items.items[1], PTX_PRED,
                      build_constant(translator->decoder, WIDTH_PREDICATE, true));
        results = results->items.items[0];
    }
    operand_write_vector(translator, results, type, is_packed(type) ? 2 : 4, channels);
}

/* A texture has one level of detail, so the operands that would choose among them are not used. */
void translate_texture(struct translator *translator)
{
    bool gathers = opcode_of(translator) == PTX_TLD4;
    u32 next = 2, gathered = gathers ? modifier_take_one(translator, "r g b a") : 0;
    for (int level = gathers ? 0 : modifier_take_any(translator, "base level grad"); level > 0;
         level--)
        operand_at(translator, next++);

    struct geometry geometry = take_geometry(translator);
    if (gathers && geometry.coordinates != 2 && !geometry.is_cube)
        translator_reject(translator, translator->instruction->where,
                          "tld4 needs two dimensions, or a cube");
    enum ptx_type type =
        modifier_take_type(translator, TYPES_OF_32_BITS | TYPE_SET(F32) |
                                           (gathers ? 0 : TYPE_SET(F16) | TYPE_SET(F16X2)));
    modifier_take_one(translator, is_packed(type) ? "v2" : "v4");
    bool needs_floats = gathers || geometry.is_cube;

    struct micro_op fetch = read_position(translator, 1, OP_TEXTURE, geometry);
    struct texture_access *access = &fetch.detail.texture;
    access->gathers = gathers;
    access->has_integer_coordinates =
        modifier_take_type(translator, TYPE_SET(F32) | (needs_floats ? 0 : TYPE_SET(S32))) ==
        PTX_S32;
    if (operand_exists(translator, next))
        read_offsets(translator, next, &fetch);

    struct decoded_value *results[4];
    for (u32 i = 0; i < 4; i++) {
        access->channel = gathers ? gathered : i;
        access->corner = i;
        results[i] = translator_add_effect(translator, fetch, WIDTH_32);
    }
    write_texel(translator, type, results);
}

/* The numbers for channels' types and orders are the source language's, and CUDA has none. */
void translate_query(struct translator *translator)
{
    if (modifier_take_any(translator,
                          "channel_data_type channel_order force_unnormalized_coords") >= 0)
        translator_refuse(translator,
                          "queries of a channel's type or order, or of a separate sampler");
    struct micro_op op = {.opcode = OP_TEXTURE_QUERY};
    if (opcode_of(translator) == PTX_SUQ) {
        op.detail.query =
            modifier_take_one(translator, "width height depth array_size memory_layout");
    } else if (modifier_take(translator, "level")) {
        op.detail.query = modifier_take_one(translator, "width height depth");
        operand_read(translator, 2, PTX_B32);
    } else {
        op.detail.query =
            modifier_take_one(translator, "width height depth array_size num_samples "
                                          "num_mipmap_levels normalized_coords filter_mode "
                                          "addr_mode_0 addr_mode_1 addr_mode_2");
    }
    op.sources[TEXTURE_OBJECT] =
        operand_value(translator, operand_in_brackets(translator, 1), PTX_U64);
    operand_write_result(translator, modifier_take_type(translator, TYPE_SET(B32)),
                         translator_add_effect(translator, op, WIDTH_32));
}

/* ---- Surfaces ---- */

static void take_unformatted(struct translator *translator)
{
    if (modifier_take_one(translator, "b p"))
        translator_refuse(translator, "formatted stores and reductions on surfaces");
}

/* The address is null where .zero asks for no access. */
static struct address find_on_surface(struct translator *translator, u32 index, struct shape shape)
{
    struct geometry geometry = geometries[modifier_take_one(translator, "1d 2d 3d a1d a2d")];
    struct micro_op op = read_position(translator, index, OP_SURFACE, geometry);
    op.detail.texture.size = shape.size * shape.length;
    op.detail.texture.boundary = modifier_take_one(translator, "trap clamp zero");
    if (op.detail.texture.size > 16)
        translator_reject(translator, translator->instruction->where,
                          "a texel has at most 16 bytes");
    return (struct address){PTX_GLOBAL, translator_add_effect(translator, op, WIDTH_64), 0};
}

void translate_surface_load(struct translator *translator)
{
    take_unformatted(translator);
    modifier_take_any(translator, "ca cg cs cv");
    struct shape shape = modifier_take_shape(translator, BITS | TYPE_SET(B8));
    struct address address = find_on_surface(translator, 1, shape);
    struct decoded_value *is_within = build_not(build_is_zero(address.value)),
                         *values[LONGEST_VECTOR];
    for (u32 i = 0; i < shape.length; i++) {
        struct decoded_value *loaded = translator_add_effect_if(
            translator, is_within, access_element(OP_LOAD, address, shape, i),
            width_of(shape.type));
        values[i] = build_select(is_within, loaded, build_constant_like(loaded, 0));
    }
    operand_write_vector(translator, operand_at(translator, 0), shape.type, shape.length, values);
}

/* `update` is for an atomic. */
static void write_to_surface(struct translator *translator, enum opcode opcode, enum update update,
                             struct shape shape)
{
    struct address address = find_on_surface(translator, 0, shape);
    struct decoded_value *is_within = build_not(build_is_zero(address.value)),
                         *values[LONGEST_VECTOR];
    operand_read_vector(translator, operand_at(translator, 1), shape.type, shape.length, values);
    for (u32 i = 0; i < shape.length; i++) {
        struct micro_op op = access_element(opcode, address, shape, i);
        op.detail.access.update = update;
        op.sources[OPERAND] = values[i];
        translator_add_effect_if(translator, is_within, op, 0);
    }
}

void translate_surface_store(struct translator *translator)
{
    take_unformatted(translator);
    modifier_take_any(translator, "wb cg cs wt");
    write_to_surface(translator, OP_STORE, 0, modifier_take_shape(translator, BITS | TYPE_SET(B8)));
}

void translate_surface_reduce(struct translator *translator)
{
    take_unformatted(translator);
    enum update update = modifier_take_one(translator, "add min max and or");
    enum ptx_type type =
        modifier_take_type(translator, update_is_bitwise(update) ? TYPE_SET(B32)
                                       : update == UPDATE_ADD    ? WIDE_INTEGERS & ~TYPE_SET(S64)
                                                                 : WIDE_INTEGERS);
    write_to_surface(translator, OP_ATOMIC, update, (struct shape){type, 1, bits_of(type) / 8});
}
