/* Images: the textures and surfaces that forms work on.
 *
 * A form that names %image gets one. Its shape is the geometry of the form's instruction, and a
 * comment in the form gives the rest in words:
 *
 *     clamp wrap mirror border       what lies outside; the first is the default
 *     linear, normalized             filtering, and coordinates from 0 to 1
 *     half u8 s16 u32 unorm8 snorm16 the format of a channel, if it is not a float
 *     buffer                         linear memory, in place of an array
 *     private                        a surface with a row of SCRATCH_SIZE bytes for each thread
 */
#ifndef TESTSUITE_INSTRUCTIONS_IMAGES_H
#define TESTSUITE_INSTRUCTIONS_IMAGES_H

#include "testsuite/instructions/forms.h"

#include <cuda.h>

enum { CHANNELS = 4, CUBE_FACES = 6 };

static const float BORDER_COLOUR[CHANNELS] = {0.25F, 0.5F, 0.75F, 1};

struct image {
    int dimensions; /* of a layer, or of a face */
    int layers;     /* 0 unless it is layered */
    bool is_cube;
    int extent[3]; /* the last counts slices, layers or faces */
    const struct operand_type *channel;
    bool reads_normalized;
};

bool uses_image(const struct form *form);
struct image image_of(const struct form *form);

/* What one channel of a texel holds at first. Floats lie between 0 and 1. */
uint64_t image_channel(const struct image *image, const int index[3], int channel);

/* An image on the device. */
struct image_object {
    uint64_t handle;
    bool is_surface;
    CUarray array;
    CUdeviceptr buffer;
};

CUresult image_create(const struct form *form, struct image_object *object);
CUresult image_destroy(const struct image_object *object);

#endif
