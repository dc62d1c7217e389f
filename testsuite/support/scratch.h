/* A folder of its own for each Criterion test that needs one. */
#ifndef TESTSUITE_SUPPORT_SCRATCH_H
#define TESTSUITE_SUPPORT_SCRATCH_H

#include <criterion/criterion.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

static char scratch[] = "/tmp/ptxcc-test-XXXXXX";

static void make_scratch(void)
{
    cr_assert_not_null(mkdtemp(scratch));
}

static int remove_file(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static void remove_scratch(void)
{
    nftw(scratch, remove_file, 4, FTW_DEPTH | FTW_PHYS);
}

#endif
