/* "Texture Instructions", with the formulas of "Texture Fetching" in the CUDA Programming Guide.
 *
 * The coordinates are %a, %b and %c, and the layer is %e. A lane's number picks which of the four
 * results it keeps. Where the answer depends on how a coordinate is rounded, any is allowed.
 */
#include "testsuite/instructions/images.h"
#include "testsuite/instructions/models/model.h"

#include <string.h>

/* A weight has eight bits of fraction. */
static const double WEIGHT_STEP = 1.0 / 256;

#define OFFSETS_1 "{-8}"
#define OFFSETS_2 "{-8, 7}"
#define OFFSETS_3 "{-8, 7, 2, 0}"
static const int OFFSETS[] = {-8, 7, 2};

/* A place in an image, in texels. */
struct point {
    double at[3];
    int slice; /* for an image of fewer than three dimensions */
    bool is_known;
};

/* The table of "Cubemap Textures": the major axis, and the two that are s and t, each from 1 and
 * with its sign. */
static const int faces[CUBE_FACES][3] = {{1, -3, -2}, {-1, 3, -2}, {2, 1, 3},
                                         {-2, 1, -3}, {3, 1, -2},  {-3, -1, -2}};

static double along(const double *direction, int axis)
{
    return axis < 0 ? -direction[-axis - 1] : direction[axis - 1];
}

static void project(struct point *point)
{
    const double direction[] = {point->at[0], point->at[1], point->at[2]};
    for (int face = 0; face < CUBE_FACES; face++) {
        double major = along(direction, faces[face][0]);
        double s = along(direction, faces[face][1]), t = along(direction, faces[face][2]);
        if (major > fabs(s) && major > fabs(t) && isfinite(major) && major > 1e-30) {
            *point = (struct point){{(s / major + 1) / 2, (t / major + 1) / 2},
                                    CUBE_FACES * point->slice + face,
                                    point->is_known};
            return;
        }
    }
    point->is_known = false;
}

static struct point point_of(const struct form *form, const struct row *row,
                             const struct image *image)
{
    struct point point = {.is_known = !image->layers || row->source[3] < (uint64_t)image->layers};
    point.slice = image->layers && point.is_known ? (int)row->source[3] : 0;
    for (int i = 0; i < image->dimensions + image->is_cube; i++)
        point.at[i] = form->source[i]->class == FLOAT ? floating(form, row, i)
                                                      : (int32_t)row->source[i] + 0.5;
    if (image->is_cube)
        project(&point);

    for (int i = 0; i < image->dimensions; i++) {
        double size = image->extent[i];
        double x = point.at[i] * (has(form, "normalized") ? size : 1);
        point.is_known &= fabs(x) < 2048;
        x += strstr(form->text, "{-8") ? OFFSETS[i] : 0;
        double turns = floor(x / size), rest = x - turns * size;
        if (has(form, "wrap") || has(form, "mirror"))
            x = has(form, "mirror") && fmod(turns, 2) != 0 ? size - rest : rest;
        point.at[i] = x;
    }
    return point;
}

static bool is_near_edge(double x, double margin)
{
    return fabs(x - rint(x)) <= margin;
}

/* The value of a channel, at an index that may be outside. */
static double texel(const struct form *form, const struct image *image, const int wanted[3],
                    int channel)
{
    int index[3];
    for (int i = 0; i < 3; i++) {
        int size = image->extent[i];
        bool is_outside = wanted[i] < 0 || wanted[i] >= size;
        if (is_outside && (has(form, "border") || has(form, "buffer")))
            return has(form, "border") ? BORDER_COLOUR[channel] : 0;
        index[i] = !is_outside         ? wanted[i]
                   : has(form, "wrap") ? (wanted[i] + size) % size
                   : wanted[i] < 0     ? 0
                                       : size - 1;
    }
    const struct operand_type *type = image->channel;
    uint64_t bits = image_channel(image, index, channel);
    if (type->class == FLOAT)
        return float_of(type, bits);
    double largest = (double)saturate(INT64_MAX, type->bits, type->class == SIGNED);
    double value = (double)integer_of(type, bits);
    return image->reads_normalized ? fmax(value / largest, -1) : value;
}

static struct expected result(const struct form *form, double value, double error)
{
    if (form->result->class != FLOAT)
        return exactly((wide)value);
    return (struct expected){float_bits(form->result, round_to(form->result, value, MPFR_RNDN)),
                             .is_approximate = error > 0, .absolute_error = error};
}

static struct expected nearest(const struct form *form, const struct row *row, int channel)
{
    struct image image = image_of(form);
    struct point point = point_of(form, row, &image);
    int index[] = {0, 0, point.slice};
    for (int i = 0; i < image.dimensions; i++) {
        if (!point.is_known || (has(form, "normalized") && is_near_edge(point.at[i], 1e-3)))
            return UNSPECIFIED;
        index[i] = (int)floor(point.at[i]);
    }
    /* The sum of a tiny coordinate and an offset is not exact. */
    for (int i = 0; strstr(form->text, "{-8") && i < image.dimensions; i++) {
        if (is_near_edge(point.at[i], 0))
            return UNSPECIFIED;
    }
    return result(form, texel(form, &image, index, channel), 0);
}

/* Interpolates along the first `count` dimensions. */
static double interpolate(const struct form *form, const struct image *image,
                          const struct point *point, int index[3], int count, int channel)
{
    if (count-- == 0)
        return texel(form, image, index, channel);
    double x = point->at[count] - 0.5, weight = x - floor(x);
    index[count] = (int)floor(x);
    double first = interpolate(form, image, point, index, count, channel);
    index[count]++;
    return (1 - weight) * first + weight * interpolate(form, image, point, index, count, channel);
}

MODEL(fetch)
{
    if (!has(form, "linear"))
        return nearest(form, row, lane % CHANNELS);
    struct image image = image_of(form);
    struct point point = point_of(form, row, &image);
    if (!point.is_known)
        return UNSPECIFIED;
    int index[] = {0, 0, point.slice};
    double range = image.channel->class == SIGNED ? 2 : 1;
    return result(form, interpolate(form, &image, &point, index, image.dimensions, lane % CHANNELS),
                  range * image.dimensions * WEIGHT_STEP);
}

/* The third channel, and for a pair the fourth with it. */
MODEL(fetch_halves)
{
    return nearest(form, row, 2 + (form->result->elements == 2 ? lane : 0));
}

/* Counter-clockwise from the lower left, in an image whose first row is at the top. */
MODEL(gather)
{
    static const int corners[][2] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
    struct image image = image_of(form);
    struct point point = point_of(form, row, &image);
    int index[] = {0, 0, point.slice};
    for (int i = 0; i < 2; i++) {
        if (!point.is_known || is_near_edge(point.at[i] - 0.5, WEIGHT_STEP))
            return UNSPECIFIED;
        index[i] = (int)floor(point.at[i] - 0.5) + corners[lane % 4][i];
    }
    int channel = has(form, "r") ? 0 : has(form, "g") ? 1 : has(form, "b") ? 2 : 3;
    return result(form, texel(form, &image, index, channel), 0);
}

MODEL(resident)
{
    return exactly(true);
}

MODEL(query)
{
    struct image image = image_of(form);
    if (strstr(form->text, "addr_mode"))
        return exactly(has(form, "wrap")     ? 0
                       : has(form, "mirror") ? 1
                       : has(form, "border") ? 4
                                             : 3);
    return exactly(has(form, "width")               ? image.extent[0]
                   : has(form, "height")            ? image.extent[1]
                   : has(form, "depth")             ? image.extent[2]
                   : has(form, "array_size")        ? image.layers
                   : has(form, "normalized_coords") ? has(form, "normalized")
                   : has(form, "filter_mode")       ? has(form, "linear")
                                                    : 0);
}

#define WORDS " {%word0, %word1, %word2, %word3}, "
#define KEEP_ONE(type)                                                                             \
    "; st.local.v4.b32 [%local], {%word0, %word1, %word2, %word3}; and.b32 %word0, %lane, 3; "     \
    "mad.wide.u32 %long0, %word0, 4, %local; ld.local.b32 %d:" type ", [%long0] "

#define AT_1D "[%image, {%a:place}]"
#define AT_2D "[%image, {%a:place, %b:place}]"
#define AT_3D "[%image, {%a:place, %b:place, %c:place, %c}]"
#define AT_A1D "[%image, {%e:count, %a:place}]"
#define AT_A2D "[%image, {%e:count, %a:place, %b:place, %b}]"
#define AT_ACUBE "[%image, {%e:count, %a:place, %b:place, %c:place}]"

#define FILTERS "<nearest,linear>"
#define SAMPLINGS                                                                                  \
    "/* <clamp,border,normalized,normalized border,normalized wrap,normalized mirror> "
#define FETCH(geometry, operands, words)                                                           \
    {                                                                                              \
        "tex." geometry ".v4.f32.f32" WORDS operands KEEP_ONE("f32") words FILTERS " */", fetch, 0 \
    }
#define GATHER(geometry, operands, words)                                                          \
    {                                                                                              \
        "tld4.<r,g,b,a>." geometry ".v4.f32.f32" WORDS operands KEEP_ONE("f32") words, gather, 0   \
    }

const struct family texture_families[] = {
    FETCH("1d", AT_1D, SAMPLINGS),
    FETCH("2d", AT_2D, SAMPLINGS),
    FETCH("3d", AT_3D, SAMPLINGS),
    FETCH("a1d", AT_A1D, SAMPLINGS),
    FETCH("a2d", AT_A2D, SAMPLINGS),
    FETCH("cube", AT_3D, "/* normalized "),
    FETCH("acube", AT_ACUBE, "/* normalized "),
    FETCH("1d", AT_1D ", " OFFSETS_1, SAMPLINGS),
    FETCH("3d", AT_3D ", " OFFSETS_3, "/* "),
    FETCH("a2d", AT_A2D ", " OFFSETS_2, "/* normalized wrap "),
    FETCH("2d", AT_2D, "/* <half,unorm8,snorm16> "),
    FETCH("base.2d", AT_2D, "/* "),
    FETCH("level.2d", AT_2D ", 0f00000000, " OFFSETS_2, "/* "),
    FETCH("grad.2d", AT_2D ", {%a, %a}, {%b, %b}", "/* "),
    {"tex.2d.v4.u32.f32" WORDS AT_2D KEEP_ONE("u32") "/* <u8,u32> */", fetch, 0},
    {"tex.2d.v4.s32.f32" WORDS AT_2D KEEP_ONE("s32") "/* s16 */", fetch, 0},
    {"tex.1d.v4.f32.s32" WORDS "[%image, {%a:count}]" KEEP_ONE("f32") "/* buffer <,unorm8> */",
     fetch, 0},
    {"tex.2d.v4.f32.s32" WORDS "[%image, {%a:count, %b:count}]" KEEP_ONE("f32") "/* */", fetch, 0},
    {"tex.2d.v4.f16.f32 {%half0, %half1, %d:f16, %half3}, " AT_2D " /* half */", fetch_halves, 0},
    {"tex.2d.v2.f16x2.f32 {%word0, %d:f16x2}, " AT_2D " /* half */", fetch_halves, PER_ELEMENT},
    {"<tex,tld4.r>.2d.v4.f32.f32 {%word0, %word1, %word2, %word3}|%d:pred, " AT_2D " /* */",
     resident, 0},

    GATHER("2d", AT_2D, "/* <clamp,border,normalized wrap> */"),
    GATHER("2d", AT_2D ", " OFFSETS_2, "/* */"),
    GATHER("a2d", AT_A2D, "/* */"),
    GATHER("cube", AT_3D, "/* normalized */"),
    GATHER("acube", AT_ACUBE, "/* normalized */"),
    {"tld4.g.2d.v4.s32.f32" WORDS AT_2D KEEP_ONE("s32") "/* s16 */", gather, 0},

    {"<txq,suq>.<width,height,depth>.b32 %d, [%image] /* 3d */", query, 0},
    {"<txq,suq>.<width,array_size>.b32 %d, [%image] /* <2d,a1d,a2d> */", query, 0},
    {"txq.<width,array_size>.b32 %d, [%image] /* <cube,acube> */", query, 0},
    {"txq.level.<width,height,depth>.b32 %d, [%image], 0 /* 3d */", query, 0},
    {"<txq.num_samples,txq.num_mipmap_levels,suq.memory_layout>.b32 %d, [%image] /* */", query, 0},
    {"txq.<normalized_coords,filter_mode>.b32 %d, [%image] /* <,normalized,linear> */", query, 0},
    {"txq.addr_mode_<0,1,2>.b32 %d, [%image] /* 3d normalized <clamp,wrap,mirror,border> */", query,
     0},
    {0},
};
