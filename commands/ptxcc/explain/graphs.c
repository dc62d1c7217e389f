/* Control-flow graphs and dominator trees, in Graphviz's language. A node shows just its block's
 * name, and the page leads from there to the code. The page chooses the colours too: nodes and
 * edges only say what class they are of. */
#include "commands/ptxcc/explain/explain.h"

#include "middle/analysis/uniformity.h"
#include "middle/ir/edit.h"
#include "middle/ir/text.h"

#include <string.h>

enum { MOST_BLOCKS = 250 };

struct drawing {
    struct ir_function *function;
    const char **names;    /* by block id */
    const bool *divergent; /* by value id */
    const struct dominators *dominators;
};

/* The printer makes up the names of blocks. In its text, only a label begins a line with a colon
 * after it. Returns the next one, and moves past it. */
static const char *next_label(struct arena *arena, const char **text)
{
    for (const char *line = *text; (line = strchr(line, '\n'));) {
        const char *end = ++line;
        while (ir_is_name_character(*end))
            end++;
        if (*end == ':') {
            *text = end;
            return arena_substring(arena, line, (size_t)(end - line));
        }
    }
    return "";
}

static bool may_diverge(const struct drawing *drawing, const struct ir_block *block)
{
    return block->last->opcode == IR_BRANCH && drawing->divergent[block->last->id];
}

static void write_edges(FILE *stream, const struct drawing *drawing, const struct ir_block *block)
{
    for (uint32_t i = 0; i < block->successor_count; i++) {
        const struct ir_block *target = block->successors[i];
        fprintf(stream, "\"%s\" -> \"%s\" [class=\"%s%s\"];\n", drawing->names[block->id],
                drawing->names[target->id], may_diverge(drawing, block) ? "divergent" : "uniform",
                i > 0 ? " otherwise" : "");
    }
}

static const char *describe_graph(struct arena *arena, const struct drawing *drawing, bool is_tree)
{
    struct text text;
    FILE *stream = text_open(&text);
    /* Without the two limits, dot can spend minutes on the finer points of one graph. */
    fputs("digraph { nslimit=3; mclimit=0.5; bgcolor=transparent; ranksep=0.28; nodesep=0.22;\n"
          "edge [arrowsize=0.6];\n"
          "node [shape=box, style=rounded, fontname=Courier, fontsize=11, height=0.28];\n",
          stream);
    IR_FOR_EACH_BLOCK(block, drawing->function) {
        const struct ir_block *parent = dominator_of(drawing->dominators, block);
        fprintf(stream, "\"%s\" [class=%s];\n", drawing->names[block->id],
                may_diverge(drawing, block) ? "divergent" : "uniform");
        if (!is_tree)
            write_edges(stream, drawing, block);
        else if (parent)
            fprintf(stream, "\"%s\" -> \"%s\";\n", drawing->names[parent->id],
                    drawing->names[block->id]);
    }
    fputs("}\n", stream);
    text_close(arena, &text, stream);
    return text.bytes;
}

static uint32_t number_of(struct explanation *explanation, const char *graph)
{
    struct arena *arena = &explanation->driver->arena;
    uintptr_t number = (uintptr_t)table_find_string(&explanation->graph_numbers, graph);
    if (!number) {
        ARRAY_PUSH(arena, &explanation->graphs, arena_string(arena, graph));
        number = explanation->graphs.count;
        *table_slot_string(arena, &explanation->graph_numbers, ARRAY_LAST(&explanation->graphs)) =
            (void *)number;
    }
    return (uint32_t)number;
}

static void add_function(struct explanation *explanation, struct stage *stage,
                         struct ir_function *function, const char **text)
{
    struct arena scratch = {0};
    ir_renumber(function);
    struct drawing drawing = {
        function, ARENA_NEW_ARRAY(&scratch, const char *, function->block_count),
        uniformity_find_divergent(function, loops_compute(function, &scratch), &scratch),
        dominators_compute(function, &scratch)};
    IR_FOR_EACH_BLOCK(block, function)
        drawing.names[block->id] = next_label(&scratch, text);
    for (int is_tree = false; is_tree <= true; is_tree++)
        ARRAY_PUSH(&explanation->driver->arena, &stage->graphs,
                   function->block_count > MOST_BLOCKS
                       ? NO_GRAPH
                       : number_of(explanation, describe_graph(&scratch, &drawing, is_tree)));
    arena_release(&scratch);
}

void graphs_add(struct explanation *explanation, struct stage *stage, struct ir_module *module)
{
    const char *text = stage->ir.bytes;
    ARRAY_FOR_EACH(function, &module->functions) {
        if ((*function)->entry)
            add_function(explanation, stage, *function, &text);
    }
}

const char *graphs_draw(struct explanation *explanation)
{
    struct arena *arena = &explanation->driver->arena;
    struct workspace *workspace = &explanation->driver->workspace;
    if (!process_find(arena, "dot"))
        return NULL;

    struct text all;
    FILE *stream = text_open(&all);
    ARRAY_FOR_EACH(graph, &explanation->graphs)
        fputs(*graph, stream);
    text_close(arena, &all, stream);
    const char *input = workspace_path(workspace, "graphs.dot");
    struct process dot = {.output_path = workspace_path(workspace, "graphs.svg")};
    WORDS_ADD(arena, &dot.command, "dot", "-q", "-Tsvg", input);
    if (!workspace_write(workspace, input, all.bytes, all.size))
        return NULL;
    process_start(workspace, &dot);
    return process_finish(workspace, &dot) ? workspace_read(workspace, dot.output_path, NULL)
                                           : NULL;
}
