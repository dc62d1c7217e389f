/* --explain: one page that shows a source file at every stage of its compilation.
 *
 * The compiler only collects the texts that it can print anyway, and has Graphviz draw the graphs.
 * The page's script, in page/, reads those texts, ties their lines together and compares them.
 */
#ifndef COMMANDS_PTXCC_EXPLAIN_EXPLAIN_H
#define COMMANDS_PTXCC_EXPLAIN_EXPLAIN_H

#include "commands/ptxcc/driver.h"
#include "compiler/phases.h"

/* The IR as one pass left it. */
struct stage {
    const char *name, *summary;
    struct text ir; /* has no bytes if the pass changed nothing */
    ARRAY(uint32_t)
    graphs; /* for each function with a body: its control flow, then its dominators */
};

/* A graph that is too large to be of use has this in place of a number. */
enum { NO_GRAPH = 0 };

/* Set `driver` and `input`, and zero the rest. */
struct explanation {
    struct driver *driver;
    const struct input *input;
    struct text macros, tree, remarks, pressure;
    FILE *messages; /* where they went before the passes began */
    ARRAY(struct stage) stages;
    struct text last_ir;

    ARRAY(struct source_file *) sources;
    ARRAY(const char *) graphs; /* in Graphviz's language, numbered from 1 */
    struct table graph_numbers; /* by their text: most passes leave most graphs as they were */
};

/* Notes what the front end has made, and sets the compilation up so that the module is noted after
 * each pass, with the remarks. The second ends that, and may be called again. */
void explain_begin_passes(struct explanation *explanation, struct compilation *compilation);
void explain_end_passes(struct explanation *explanation, bool have_run);

/* Notes the register pressure in the optimised module (pressure.c). */
void explain_note_pressure(struct explanation *explanation, struct ir_module *module);

/* Writes the page to the output. */
bool explain_publish(struct explanation *explanation, struct text ptx);

/* Graphs (graphs.c) */

void graphs_add(struct explanation *explanation, struct stage *stage, struct ir_module *module);

/* Returns all of them as SVG, one after another, or NULL if Graphviz is not there or fails. */
const char *graphs_draw(struct explanation *explanation);

#endif
