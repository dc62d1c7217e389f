/* usage: generate FIRST_SEED COUNT
 *
 * Writes COUNT random C++ programs, each in a namespace named after its seed, for g++ and ptxcc to
 * agree on. grammar.def has their rules, and prelude.h what they are built on.
 */
#include "testsuite/tools/random.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DEEPEST = 4, LARGEST_NUMBER = 99 };

static const struct rule {
    const char *name;
    const char *const *choices; /* NULL ends them */
    bool nests;                 /* if so, only its first choice may be taken at the deepest level */
} rules[] = {
#define RULE(name, ...) {#name, (const char *const[]){__VA_ARGS__, NULL}, false},
#define NESTING(name, ...) {#name, (const char *const[]){__VA_ARGS__, NULL}, true},
#include "testsuite/frontend/random/grammar.def"
};

struct generator {
    uint64_t state;
    unsigned ordinal; /* what `@` stands for */
    unsigned depth;
};

static const struct rule *find_rule(const char *name, size_t length)
{
    for (size_t i = 0; i < sizeof rules / sizeof *rules; i++) {
        if (strlen(rules[i].name) == length && strncmp(rules[i].name, name, length) == 0)
            return &rules[i];
    }
    fprintf(stderr, "generate: there is no rule '%.*s'\n", (int)length, name);
    exit(EXIT_FAILURE);
}

static void expand(struct generator *generator, const char *text);

static void apply(struct generator *generator, const struct rule *rule)
{
    unsigned count = 1;
    while (rule->choices[count] && !(rule->nests && generator->depth >= DEEPEST))
        count++;
    generator->depth += rule->nests;
    expand(generator, rule->choices[random_below(&generator->state, count)]);
    generator->depth -= rule->nests;
}

/* `name`, or `name*count`. Returns where that ends. */
static const char *expand_hole(struct generator *generator, const char *text)
{
    size_t length = strspn(text, "abcdefghijklmnopqrstuvwxyz_");
    const struct rule *rule = find_rule(text, length);
    if (text[length] != '*' || !isdigit((unsigned char)text[length + 1])) {
        apply(generator, rule);
        return text + length;
    }
    char *end;
    unsigned long count = strtoul(text + length + 1, &end, 10);
    unsigned outer = generator->ordinal;
    for (generator->ordinal = 0; generator->ordinal < count; generator->ordinal++)
        apply(generator, rule);
    generator->ordinal = outer;
    return end;
}

static void expand(struct generator *generator, const char *text)
{
    while (*text) {
        char sign = *text++;
        if (sign == '$')
            text = expand_hole(generator, text);
        else if (sign == '#')
            printf("%u", 1 + random_below(&generator->state, LARGEST_NUMBER));
        else if (sign == '@')
            printf("%u", generator->ordinal);
        else if (sign == '`' && generator->ordinal == 0)
            fputs("RootClass", stdout);
        else if (sign == '`')
            printf("Class%u", random_below(&generator->state, generator->ordinal));
        else
            putchar(sign);
    }
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("usage: generate FIRST_SEED COUNT\n", stderr);
        return EXIT_FAILURE;
    }
    unsigned long first = strtoul(argv[1], NULL, 10), end = first + strtoul(argv[2], NULL, 10);
    puts("#include \"prelude.h\"");
    for (unsigned long seed = first; seed < end; seed++) {
        printf("namespace program%lu {\n", seed);
        expand(&(struct generator){.state = seed * 1000003}, "$program");
        puts("}");
    }
    fputs("FN void run_all(int one) {", stdout);
    for (unsigned long seed = first; seed < end; seed++)
        printf(" program%lu::run(one);", seed);
    puts(" }");
    return EXIT_SUCCESS;
}
