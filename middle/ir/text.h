/* The IR as text (docs/ir.md). What is printed parses back, and then prints the same. */
#ifndef MIDDLE_IR_TEXT_H
#define MIDDLE_IR_TEXT_H

#include "middle/ir/ir.h"
#include "support/diagnostics.h"

enum { IR_TEXT_VERSION = 1 };

/* Whether the character is allowed in a name that is not quoted. */
bool ir_is_name_character(char character);

void ir_print(const struct ir_module *module, bool with_locations, FILE *stream);

/* Parses and verifies `text`, which ends in a NUL and came from `path`. Returns NULL after an
 * error. The module lives in the arena of `sources`. */
struct ir_module *ir_parse(const char *text, const char *path, struct source_set *sources,
                           struct diagnostics *diagnostics);

#endif
