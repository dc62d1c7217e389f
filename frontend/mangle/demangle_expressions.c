/* Skipping the expressions in a function template's mangled signature, such as the `plfp_Li1E` of
 * `decltype(a + 1)` (Itanium C++ ABI, 5.1.6). Their meaning is not needed. But the types in them
 * must be read, since later parts of the name refer to those by number (substitutions). */
#include "frontend/mangle/reader.h"

#include <ctype.h>
#include <string.h>

/* What follows each code: an (e)xpression, a (t)ype, a (n)ame, an (o)perator's code, a list of
 * expressions (*), or a list of template arguments (a). Any other code is a binary operator's. */
static const struct {
    const char *code, *parts;
} forms[] = {
    {"ad", "e"},  {"at", "t"},   {"az", "e"},   {"cc", "te"}, {"cl", "*"},  {"co", "e"},
    {"da", "e"},  {"dc", "te"},  {"de", "e"},   {"dl", "e"},  {"dt", "en"}, {"fL", "oee"},
    {"fl", "oe"}, {"fR", "oee"}, {"fr", "oe"},  {"gs", "e"},  {"il", "*"},  {"mm_", "e"},
    {"mm", "e"},  {"ng", "e"},   {"nt", "e"},   {"nx", "e"},  {"pp_", "e"}, {"pp", "e"},
    {"ps", "e"},  {"pt", "en"},  {"qu", "eee"}, {"rc", "te"}, {"sc", "te"}, {"sp", "e"},
    {"sP", "a"},  {"sr", "tn"},  {"st", "t"},   {"sz", "e"},  {"sZ", "e"},  {"tl", "t*"},
};

static void skip_code(struct reader *reader)
{
    if (islower((unsigned char)reader->next[0]) && isalpha((unsigned char)reader->next[1]))
        reader->next += 2;
    else
        mangled_fail_to_read(reader);
}

static void skip_unresolved_name(struct reader *reader)
{
    if (mangled_take(reader, "on"))
        skip_code(reader);
    else
        mangled_identifier(reader);
    if (mangled_take(reader, "I"))
        mangled_arguments(reader);
}

static void skip_parts(struct reader *reader, const char *parts)
{
    for (; *parts; parts++) {
        if (*parts == 'e') {
            mangled_skip_expression(reader);
        } else if (*parts == 't') {
            mangled_type(reader);
        } else if (*parts == 'n') {
            skip_unresolved_name(reader);
        } else if (*parts == 'o') {
            skip_code(reader);
        } else if (*parts == 'a') {
            mangled_arguments(reader);
        } else {
            while (mangled_has_more(reader))
                mangled_skip_expression(reader);
            mangled_expect(reader, "E");
        }
    }
}

static void skip_operation(struct reader *reader)
{
    if (mangled_take(reader, "cv")) {
        mangled_type(reader);
        skip_parts(reader, mangled_take(reader, "_") ? "*" : "e");
        return;
    }
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        if (mangled_take(reader, forms[i].code)) {
            skip_parts(reader, forms[i].parts);
            return;
        }
    }
    skip_parts(reader, "oee");
}

void mangled_skip_expression(struct reader *reader)
{
    mangled_descend(reader);
    const char *next = reader->next;
    bool is_parameter = next[0] == 'T' || strncmp(next, "fp", 2) == 0 ||
                        (strncmp(next, "fL", 2) == 0 && isdigit((unsigned char)next[2]));
    if (is_parameter && strchr(next, '_'))
        reader->next = strchr(next, '_') + 1;
    else if (*next == 'L')
        mangled_argument(reader);
    else if (isdigit((unsigned char)*next) || strncmp(next, "on", 2) == 0)
        skip_unresolved_name(reader);
    else
        skip_operation(reader);
    reader->nesting--;
}
