/* Questions about the rows of targets.def. */
#include "backend/targets/targets.h"

#include "support/array.h"

#include <string.h>

enum { VERSION_OF_A = 80, VERSION_OF_F = 88 };

static const struct row {
    unsigned number, version;
    const char *suffixes;
    unsigned family;
} rows[] = {
#define TARGET(number, version, suffixes, family) {number, version, suffixes, family},
#include "backend/targets/targets.def"
#undef TARGET
};

/* All zeros if there is none. */
static struct row row_of(struct target target)
{
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (rows[i].number == target.number)
            return rows[i];
    }
    return (struct row){0};
}

bool target_exists(struct target target)
{
    const char *suffixes = row_of(target).suffixes;
    return suffixes && (!target.suffix || strchr(suffixes, target.suffix));
}

unsigned target_version(struct target target)
{
    unsigned of_number = row_of(target).version;
    unsigned of_suffix = target.suffix == 'f' ? VERSION_OF_F : target.suffix ? VERSION_OF_A : 0;
    return of_number > of_suffix ? of_number : of_suffix;
}

/* A renamed architecture, such as sm_101, which is now sm_110, counts under its current number. */
static unsigned current_number(struct target target)
{
    unsigned family = row_of(target).family;
    return family > target.number ? family : target.number;
}

bool target_includes(struct target target, struct target base)
{
    if (base.suffix == 'a')
        return target.suffix == 'a' && current_number(target) == base.number;
    if (base.suffix == 'f' && (!target.suffix || row_of(target).family != row_of(base).family))
        return false;
    return current_number(target) >= base.number;
}

/* A target whose family has a higher number has been renamed. */
unsigned target_listed(size_t index)
{
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (rows[i].family <= rows[i].number && index-- == 0)
            return rows[i].number;
    }
    return 0;
}
