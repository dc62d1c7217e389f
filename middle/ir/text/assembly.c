/* Inline PTX is three strings: its text, and the constraints of its outputs and of its inputs.
 *
 *     asm "add.s32 %0, %0, %2;" "rf" "r%0"
 *
 * A constraint is a letter, or %N for an input that is tied to output N. A string with no %N may
 * instead spell a tie as the one character '0' + N. A # after a letter allows an immediate too.
 */
#include "middle/ir/text/assembly.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static void parse_outputs(struct ir_scanner *scanner, struct ir_asm *assembly)
{
    struct location where = ir_scan_location(scanner);
    const char *letters = ir_scan_string(scanner, NULL);
    assembly->output_count = strlen(letters);
    enum ir_type *outputs = ARENA_NEW_ARRAY(scanner->arena, enum ir_type, assembly->output_count);
    for (uint32_t i = 0; i < assembly->output_count; i++) {
        outputs[i] = ir_constraint_type(letters[i]);
        if (outputs[i] == IR_VOID)
            ir_scan_fail(scanner, where, "output %u has no valid constraint", i);
    }
    assembly->outputs = outputs;
}

static bool is_letter(char character)
{
    return ir_constraint_letter(ir_constraint_type(character)) == character;
}

static bool spells_ties_as_characters(const char *text)
{
    const char *other = text;
    while (is_letter(*other) || *other == '#')
        other++;
    return *other && !strchr(text, '%');
}

static void parse_inputs(struct ir_scanner *scanner, struct ir_asm *assembly)
{
    struct location where = ir_scan_location(scanner);
    const char *text = ir_scan_string(scanner, NULL);
    bool has_character_ties = spells_ties_as_characters(text);
    struct ir_constraint *inputs =
        ARENA_NEW_ARRAY(scanner->arena, struct ir_constraint, strlen(text));
    for (char *end; *text; text = end) {
        end = (char *)text + 1;
        unsigned long tie = assembly->output_count; /* none */
        if (*text == '%' && isdigit((unsigned char)*end))
            tie = strtoul(end, &end, 10);
        else if (has_character_ties)
            tie = (unsigned long)((unsigned char)*text - '0');

        bool is_tied = tie < assembly->output_count;
        if (!is_tied && !is_letter(*text))
            ir_scan_fail(scanner, where, "input %u has no valid constraint", assembly->input_count);
        bool allows_immediate = !is_tied && *end == '#';
        end += allows_immediate;
        inputs[assembly->input_count++] =
            is_tied
                ? (struct ir_constraint){assembly->outputs[tie], (int32_t)tie, false}
                : (struct ir_constraint){ir_constraint_type(*text), IR_NOT_TIED, allows_immediate};
    }
    assembly->inputs = inputs;
}

const struct ir_asm *ir_parse_asm(struct ir_scanner *scanner)
{
    struct ir_asm *assembly = ARENA_NEW(scanner->arena, struct ir_asm);
    assembly->text = ir_scan_string(scanner, NULL);
    parse_outputs(scanner, assembly);
    parse_inputs(scanner, assembly);
    return assembly;
}
