/* The static runtime's stand-ins for the extras. ptxrun gives a program the real ones. */
#include "runtime/driver/extras/extras.h"

struct executor_copy executor_copy = {.function = driver_export};

CUresult fat_entry_decompress(const struct fat_entry *entry, const void *payload, char *text)
{
    (void)entry, (void)payload, (void)text;
    driver_complain("the static runtime cannot read compressed PTX; run the program under ptxrun, "
                    "or link it with '-cudart shared'");
    return CUDA_ERROR_INVALID_IMAGE;
}

struct observer *observers_create(void)
{
    return NULL;
}
