/* Arenas, arrays, tables, source lines, diagnostics and spelling. */
#include "support/diagnostics.h"
#include "support/spelling.h"

#include <criterion/criterion.h>
#include <stdlib.h>

Test(arena, memory_is_zeroed_and_aligned)
{
    struct arena arena = {0};
    for (size_t size = 1; size < 3000000; size *= 3) {
        const char *bytes = arena_allocate(&arena, size);
        cr_assert_eq((uintptr_t)bytes % _Alignof(max_align_t), 0);
        cr_assert(bytes[0] == 0 && bytes[size - 1] == 0);
    }
    cr_assert_str_eq(arena_format(&arena, "%s%d", "r", 12), "r12");
    arena_release(&arena);
}

Test(array, keeps_its_items_as_it_grows)
{
    struct arena arena = {0};
    ARRAY(int) numbers = {0};
    for (int i = 1; i <= 1000; i++)
        ARRAY_PUSH(&arena, &numbers, i);
    int sum = 0;
    ARRAY_FOR_EACH(number, &numbers)
        sum += *number;
    cr_assert_eq(sum, 500500);
    arena_release(&arena);
}

Test(table, finds_by_bytes_and_by_address)
{
    struct arena arena = {0};
    struct table by_name = {0};
    struct pointer_table by_address = {0};
    char *keys[500];
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        keys[i] = arena_format(&arena, "key%zu", i);
        *table_slot_string(&arena, &by_name, keys[i]) = &keys[i];
        *pointer_table_slot(&arena, &by_address, keys[i]) = &keys[i];
    }
    cr_assert_eq(table_find_string(&by_name, "key317"), &keys[317]);
    cr_assert_null(table_find_string(&by_name, "key500"));
    cr_assert_eq(pointer_table_find(&by_address, keys[317]), &keys[317]);
    cr_assert_null(pointer_table_find(&by_address, "key317"));
    arena_release(&arena);
}

Test(diagnostics, caret_stands_under_the_column_of_a_windows_file)
{
    static const char text[] = "\xef\xbb\xbf"
                               "first\r\n\t\xc3\xa9 = x;\r\n";
    struct arena arena = {0};
    struct source_set sources = {.arena = &arena};
    struct source_file *file = source_file(&sources, "a b.cu");
    source_set_text(file, text, sizeof text - 1);
    cr_assert_str_eq(source_line(file, 1), "first");
    cr_assert_null(source_line(file, 3));

    char *output;
    size_t size;
    struct diagnostics diagnostics = {.stream = open_memstream(&output, &size),
                                      .hide_warnings = true};
    diagnose_warning(&diagnostics, (struct location){file, 1, 1}, "hidden");
    diagnose_note(&diagnostics, (struct location){file, 1, 1}, "hidden with it");
    diagnose_error(&diagnostics, (struct location){file, 2, 7}, "no '%s'", "x");
    fclose(diagnostics.stream);
    cr_assert_str_eq(output, "a b.cu:2:7: error: no 'x'\n"
                             "    2 | \t\xc3\xa9 = x;\n"
                             "      | \t    ^\n");
    free(output);
    arena_release(&arena);
}

Test(spelling, suggests_only_what_is_near)
{
    struct spelling spelling = {.written = "threadidx"};
    spelling_consider(&spelling, "blockIdx");
    cr_assert_null(spelling.nearest);
    spelling_consider(&spelling, "thread_idx");
    spelling_consider(&spelling, "threadIdx");
    cr_assert_str_eq(spelling.nearest, "threadIdx");
}

Test(arena, is_zeroed_again_after_clearing)
{
    struct arena arena = {0};
    for (int round = 0; round < 3; round++) {
        for (size_t size = 1; size < 5 << 20; size *= 3) {
            char *bytes = arena_allocate(&arena, size);
            cr_assert(bytes[0] == 0 && bytes[size - 1] == 0);
            bytes[0] = bytes[size - 1] = 1;
        }
        arena_clear(&arena);
    }
    arena_release(&arena);
}

Test(table, finds_the_rest_after_removals)
{
    struct arena arena = {0};
    struct table table = {0};
    int keys[1000];
    for (int i = 0; i < 1000; i++) {
        keys[i] = i;
        *table_slot(&arena, &table, &keys[i], sizeof i) = &keys[i];
    }
    for (int i = 0; i < 2000; i += 3)
        table_remove(&table, &i, sizeof i);
    cr_assert_eq(table.count, 666);
    for (int i = 0; i < 1000; i++)
        cr_assert_eq(table_find(&table, &i, sizeof i), i % 3 ? &keys[i] : NULL);
    arena_release(&arena);
}
