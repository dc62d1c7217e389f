/* The parameters of functions and templates, and signatures that can be compared as text. */
#ifndef FRONTEND_OUTLINE_PARAMETERS_H
#define FRONTEND_OUTLINE_PARAMETERS_H

#include "frontend/outline/outline.h"

struct parameter_outline {
    struct range tokens;       /* without any default */
    const struct token *token; /* its name, or if it has none, where one would go */
    bool has_name, is_pack;
};

struct parameter_outlines ARRAY_OF(struct parameter_outline);

/* `list` is what a function's parentheses or a template's head hold. */
struct parameter_outlines outline_parameters(const struct outliner *outliner, struct range list);

/* A function's parameters and qualifiers in a canonical spelling: without the names, defaults,
 * attributes and top-level qualifiers in which two of its declarations may differ. Equal spellings
 * in one scope mean the same function. The reverse need not hold, because of typedefs. */
const char *outline_spell_parameters(const struct outliner *outliner,
                                     const struct declarator_outline *function);

/* The same, with all else that tells templates apart: the head, the result and the constraints. */
const char *outline_spell_signature(const struct outliner *outliner, const struct outline *outline,
                                    const struct declarator_outline *function);

#endif
