/* Any text, through the preprocessor: to tokens and to each form of text. It can include itself,
 * as a user's header and as a system's, whose macros are read late. */
#include "frontend/preprocess/preprocess.h"
#include "frontend/tokens/expansions.h"
#include "testsuite/fuzz/fuzz.h"

#include <string.h>

static uint32_t test_feature(const void *context, const char *test, const char *name)
{
    (void)context;
    return (uint32_t)(strlen(test) + strlen(name)) % 2;
}

void try_input(struct trial *trial)
{
    struct named_text headers[] = {{"self.h", trial->text, trial->size},
                                   {"a/b.h", "#pragma once\nb", 14}};
    const char *tests[] = {"__has_builtin", "__has_attribute"};
    FILE *nowhere = trial->diagnostics.stream;
    struct preprocess_input input = {
        .source = {"input", trial->text, trial->size},
        .headers = {headers, .count = COUNT_OF(headers)},
    };
    struct preprocess_setup setup = {
        .predefined = trial->size % 5 == 0 ? trial->text : NULL,
        .has_trigraphs = trial->size % 2,
        .feature_tests = {tests, .count = COUNT_OF(tests)},
        .test_feature = test_feature,
        .text_stream = trial->size % 7 < 3 ? nowhere : NULL,
        .text_form = trial->size % 3,
        .reads_no_files = true,
        .step_limit = FUZZ_STEP_LIMIT,
    };
    struct token_list tokens;
    token_list_begin(&tokens, &trial->arena);
    if (preprocess(&input, &setup, &tokens, &trial->sources, &trial->diagnostics).is_valid) {
        token_list_print(&tokens, nowhere);
        macro_uses_print(&tokens, nowhere);
    }
}
