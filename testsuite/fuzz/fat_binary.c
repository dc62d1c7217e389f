/* Fat binaries, compressed or not, and the images that cuLinkComplete makes. */
#include "runtime/driver/code/code.h"
#include "testsuite/fuzz/fuzz.h"

#include <string.h>

/* The copy is outside the arena, so that the sanitizer sees a read past its end. */
void try_input(struct trial *trial)
{
    struct text_list list = {0};
    size_t size;
    char *image = memcpy(malloc(trial->size), trial->text, trial->size);
    if (image_unpack(&list, image, trial->size, "input") == CUDA_SUCCESS)
        image_pack(&list, &size);
    arena_release(&list.arena);
    free(image);
}
