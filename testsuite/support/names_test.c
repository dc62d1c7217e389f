#include "support/names.h"

#include <criterion/criterion.h>

static struct arena arena;

static void release(void)
{
    arena_release(&arena);
}

TestSuite(names, .fini = release);

#define WIDE "a_name_that_is_just_forty_characters_long"

Test(names, short_ones_stay)
{
    static const char *const texts[] = {
        "void lib::scale<float, 4>(float*, int)",
        "no 'operator<' takes (A<int>, A<int>)",
        "a < b, and p->size > 3",
        "Box<int>::operator<<",
        "'<lambda>' is cut off at Box<in",
    };
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
        cr_expect_str_eq(names_shorten(&arena, texts[i]), texts[i]);
}

Test(names, versions_go)
{
    cr_expect_str_eq(
        names_shorten(&arena, "thrust::THRUST_300200_SM_800_NS::less<cuda::std::__4::byte>"),
        "thrust::less<cuda::std::byte>");
    cr_expect_str_eq(names_shorten(&arena, "cub::_V_300200_SM_750::CUB_TOOLS::f"),
                     "cub::CUB_TOOLS::f");
}

Test(names, long_lists_are_abridged)
{
    cr_expect_str_eq(names_shorten(&arena, "lib::run<" WIDE "::a<" WIDE "::b>, " WIDE "::c>::f"),
                     "lib::run<a<b>, c>::f");
    cr_expect_str_eq(names_shorten(&arena, "run<a<Mine>, " WIDE ", " WIDE ", " WIDE ">"),
                     "run<a<Mine>, " WIDE ", " WIDE ", ...>");
    cr_expect_str_eq(names_shorten(&arena, "run<a<b<" WIDE ", " WIDE ", " WIDE ">, Mine>>"),
                     "run<a<b<...>, Mine>>");
}

Test(names, a_long_function_loses_its_parameters)
{
    cr_expect_str_eq(names_shorten_function(&arena, "void run<int>(" WIDE ", " WIDE ", " WIDE ")"),
                     "run<int>");
    cr_expect_str_eq(names_shorten_function(&arena, "void run<int>(int)"), "void run<int>(int)");
}
