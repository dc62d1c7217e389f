/* "Special Registers", texture fetches, and the instructions that are only advice. */
#include "runtime/executor/translate/translate.h"

#include <string.h>

static struct value *read_special(struct decoder *decoder, enum special special)
{
    struct step step = {.opcode = OP_SPECIAL};
    step.detail.special = special;
    return step_add_ahead(decoder, step, WIDTH_32,
                          special < SPECIAL_BLOCK_X     ? VARIES_BY_THREAD
                          : special < SPECIAL_THREADS_X ? VARIES_BY_BLOCK
                                                        : SAME_FOR_LAUNCH);
}

struct value *special_value(struct decoder *decoder, enum special special)
{
    struct value *value = read_special(decoder, special);
    if (special == SPECIAL_BLOCK_X && decoder->code->allows_packs)
        return binary(OP_ADD_32, read_special(decoder, SPECIAL_PLACE_IN_PACK), value);
    return value;
}

static struct value *lane_mask(struct decoder *decoder, const char *relation)
{
    struct value *one = constant(decoder, WIDTH_32, 1);
    struct value *own = binary(OP_SHL_32, one, special_value(decoder, SPECIAL_LANE));
    if (strcmp(relation, "eq") == 0)
        return own;
    bool counts_own = strcmp(relation, "le") == 0 || strcmp(relation, "gt") == 0;
    struct value *below = subtract(counts_own ? add(own, own) : own, one);
    return relation[0] == 'l' ? below : with_constant(OP_XOR_32, below, UINT32_MAX);
}

/* Both clocks count nanoseconds. */
static struct value *read_clock(struct decoder *decoder, const char *name)
{
    struct value *time = step_add(decoder, (struct step){.opcode = OP_CLOCK}, WIDTH_64);
    return strstr(name, "_hi") ? unary(OP_HIGH_WORD, time) : time;
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

struct value *read_special_register(struct translator *translator, const struct ptx_operand *name)
{
    static const struct {
        const char *name;
        enum special first;
        bool is_vector;
    } registers[] = {
        {"%tid", SPECIAL_THREAD_X, true},
        {"%ntid", SPECIAL_THREADS_X, true},
        {"%ctaid", SPECIAL_BLOCK_X, true},
        {"%nctaid", SPECIAL_BLOCKS_X, true},
        {"%laneid", SPECIAL_LANE, false},
        {"%warpid", SPECIAL_WARP, false},
        {"%smid", SPECIAL_MULTIPROCESSOR, false},
        {"%gridid", SPECIAL_GRID, false},
        {"%dynamic_smem_size", SPECIAL_DYNAMIC_SHARED, false},
        {"%envreg1", SPECIAL_WORKSPACE_HIGH, false},
        {"%envreg2", SPECIAL_WORKSPACE_LOW, false},
    };
    struct decoder *decoder = translator->decoder;
    for (size_t i = 0; i < COUNT_OF(registers); i++) {
        if (strcmp(name->name, registers[i].name) != 0)
            continue;
        if (!registers[i].is_vector)
            return special_value(decoder, registers[i].first);
        const char *axes = "xyzw",
                   *axis = name->component ? strchr(axes, name->component[0]) : NULL;
        if (!axis)
            reject(translator, name->where, "expected .x, .y or .z after '%s'", name->name);
        return *axis == 'w' ? constant(decoder, WIDTH_32, 0)
                            : special_value(decoder, registers[i].first + (int)(axis - axes));
    }

    if (strcmp(name->name, "%nsmid") == 0)
        return constant(decoder, WIDTH_32, DEVICE_MULTIPROCESSORS);
    if (strcmp(name->name, "%nwarpid") == 0)
        return constant(decoder, WIDTH_32, DEVICE_MULTIPROCESSOR_THREADS / WARP_SIZE);
    if (strcmp(name->name, "%total_smem_size") == 0)
        return with_constant(OP_ADD_32, special_value(decoder, SPECIAL_DYNAMIC_SHARED),
                             decoder->code->dynamic_shared_start - SHARED_MARGIN);
    if (starts_with(name->name, "%lanemask_"))
        return lane_mask(decoder, name->name + strlen("%lanemask_"));
    if (starts_with(name->name, "%clock") || starts_with(name->name, "%globaltimer"))
        return read_clock(decoder, name->name);
    if (starts_with(name->name, "%envreg") || starts_with(name->name, "%pm"))
        return constant(decoder, WIDTH_32, 0);
    refuse(translator, arena_format(&decoder->arena, "the special register '%s'", name->name));
}

/* A texture has one level of detail, so the operands that would choose among them are not used. */
void translate_texture(struct translator *translator)
{
    int level = take_any(translator, "base level grad");
    for (int i = 0; i < level; i++)
        operand_at(translator, 2 + i);
    int geometry = take_one(translator, "1d 2d 3d a1d a2d");
    take_one(translator, "v4");
    enum ptx_type type = take_type(translator, TYPES_OF_32_BITS | TYPE_SET(F32));
    enum ptx_type position_type = take_type(translator, TYPE_SET(S32) | TYPE_SET(F32));

    struct step fetch = {.opcode = OP_TEXTURE};
    u32 dimensions = fetch.detail.texture.dimensions = geometry % 3 + 1;
    bool is_layered = fetch.detail.texture.is_layered = geometry >= 3;
    fetch.detail.texture.has_integer_coordinates = position_type == PTX_S32;

    const struct ptx_operand *where = operand_at(translator, 1);
    if (where->kind != PTX_ADDRESS || where->items.count != 2)
        refuse(translator, "a fetch that is not from [texture object, coordinates]");
    struct ptx_operand *position = where->items.items[1];
    struct ptx_operands coordinates =
        position->kind == PTX_VECTOR ? position->items : (struct ptx_operands){&position, 1, 1};
    if (coordinates.count < dimensions + is_layered)
        reject(translator, position->where, "too few coordinates");
    fetch.sources[0] = read_from(translator, where->items.items[0], PTX_U64);
    for (u32 i = 0; i < dimensions; i++)
        fetch.sources[1 + i] =
            read_from(translator, coordinates.items[is_layered + i], position_type);
    if (is_layered)
        fetch.sources[3] = read_from(translator, coordinates.items[0], PTX_U32);

    struct value *channels[4];
    for (u32 i = 0; i < 4; i++) {
        fetch.detail.texture.channel = i;
        channels[i] = add_effect(translator, fetch, WIDTH_32);
    }
    const struct ptx_operand *results = operand_at(translator, 0);
    if (results->kind == PTX_PAIR) {
        write_to(translator, results->items.items[1], PTX_PRED,
                 constant(translator->decoder, WIDTH_PREDICATE, true));
        results = results->items.items[0];
    }
    write_vector(translator, results, type, 4, channels);
}

/* With no caches, counters or overlapping launches, doing nothing is a right way to run these. */
void translate_hint(struct translator *translator)
{
    translator->taken_modifiers = translator->taken_operands = UINT64_MAX;
    if (translator->instruction->opcode == PTX_CREATEPOLICY)
        write_result(translator, PTX_B64, constant(translator->decoder, WIDTH_64, 0));
}
