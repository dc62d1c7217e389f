/* Patterns: text with choices in it. shapes.txt describes the notation. */
#ifndef TESTSUITE_MIDDLE_RULES_PATTERNS_H
#define TESTSUITE_MIDDLE_RULES_PATTERNS_H

#include "support/words.h"

struct pattern_class {
    const char *name;
    struct words members;
};

struct pattern_classes ARRAY_OF(struct pattern_class);

/* Adds the class that a line of the form `NAME = a, b, c` defines. */
void pattern_define(struct arena *arena, struct pattern_classes *classes, const char *line);

/* Returns every text that the pattern stands for. If there are more than `limit`, it returns a
 * third of that many at random, and clears `*is_complete`. */
struct words pattern_expand(struct arena *arena, const struct pattern_classes *classes,
                            const char *pattern, uint32_t limit, uint64_t *random,
                            bool *is_complete);

#endif
