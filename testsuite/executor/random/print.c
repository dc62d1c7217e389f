/* Writes a random kernel as PTX. Each statement has braces, and so temporaries and labels, of its
 * own. */
#include "testsuite/executor/random/kernel.h"

static const char *const expressions[EXPRESSION_COUNT] = {
    [ADD] = "add.u32 r, y, z;",
    [SUBTRACT] = "sub.u32 r, y, z;",
    [MULTIPLY] = "mad.lo.u32 r, y, z, 1;",
    [XOR] = "xor.b32 r, y, z;",
    [SHIFT] = "and.b32 t, z, 7; shr.u32 r, y, t;",
    [LEAST] = "setp.lt.u32 q, y, z; selp.u32 r, y, z, q;",
    [WIDE] = "cvt.u64.u32 a, y; mad.wide.u32 b, y, z, a; shr.u64 c, b, 20; cvt.u32.u64 r, c;",
    [FLOAT] = ("and.b32 t, y, 1023; and.b32 u, z, 1023; cvt.rn.f32.s32 t, t;\n"
               "cvt.rn.f32.s32 u, u; fma.rn.f32 t, t, u, 0.5; cvt.rzi.u32.f32 r, t;"),
};

static void print_statements(FILE *stream, const struct random_kernel *kernel,
                             const struct statements *statements);

static void print_cell(FILE *stream, const struct random_kernel *kernel,
                       const struct random_statement *statement)
{
    uint32_t array = statement->number;
    fprintf(stream, "mad.lo.s32 t, index, %u, %u; mul.wide.s32 a, t, 4; add.s64 b, memory, a;\n",
            array_pitches[array], array_start(kernel, array));
    for (uint32_t i = 0; i < cell_words(array); i++) {
        uint32_t variable = (statement->x + i) % VARIABLES;
        if (statement->kind == LOAD)
            fprintf(stream, "ld.global.u32 v%u, [b+%u];\n", variable, 4 * i);
        else
            fprintf(stream, "st.global.u32 [b+%u], v%u;\n", 4 * i, variable);
    }
}

/* Returns whether it leaves a result in r. */
static bool print_action(FILE *stream, const struct random_kernel *kernel,
                         const struct random_statement *statement)
{
    static const char *const exits[] = {
        [BREAK] = "broken", [CONTINUE] = "iteration", [RETURN] = "leave"};
    uint32_t number = statement->number;
    switch (statement->kind) {
    case COMPUTE:
    case GUARDED:
        fputs(expressions[statement->expression], stream);
        return true;
    case CONSTANT:
        fprintf(stream, "mov.u32 r, %u;", number);
        return true;
    case INDEX:
        fprintf(stream, "mad.lo.u32 r, index, %u, %%ctaid.x;", number);
        return true;
    case SWAP:
        fprintf(stream, "mov.u32 v%u, v%u; mov.u32 r, y;", statement->y, statement->x);
        return true;
    case LOOK_UP:
        fprintf(stream, "and.b32 t, y, %u; mad.wide.u32 a, t, 4, memory; ld.u32 r, [a];",
                TABLE_WORDS - 1);
        return true;
    case LOCAL:
        fputs("and.b32 t, y, 3; mad.lo.u32 t, t, 4, frame; st.local.u32 [t], z;\n"
              "and.b32 u, z, 3; mad.lo.u32 u, u, 4, frame; ld.local.u32 r, [u];",
              stream);
        return true;
    case EXCHANGE:
        fprintf(stream,
                "mad.lo.u32 t, own, 4, board; st.shared.u32 [t], y; bar.sync 0;\n"
                "add.u32 u, own, %u; rem.u32 u, u, size; mad.lo.u32 u, u, 4, board;\n"
                "ld.shared.u32 r, [u]; bar.sync 0;",
                number);
        return true;
    case CALL:
        fprintf(stream, "setp.lt.u32 q, depth, %u; add.u32 t, depth, 1;\n", DEEPEST_CALL);
        fprintf(stream, "@q call (v%u), f%u, (memory, t, y, z);", statement->x, number);
        return false;
    case LEAVE:
        fprintf(stream, "@p bra %s;", exits[number]);
        return false;
    case IF:
        fputs("@!p bra otherwise;\n", stream);
        print_statements(stream, kernel, &statement->body);
        fputs("bra done; otherwise:\n", stream);
        print_statements(stream, kernel, &statement->otherwise);
        fputs("done:", stream);
        return false;
    case LOOP:
        fprintf(stream, "and.b32 t, y, 3; add.u32 t, t, %u;\n", number);
        fputs("iteration: setp.eq.u32 q, t, 0; @q bra broken; sub.u32 t, t, 1;\n", stream);
        print_statements(stream, kernel, &statement->body);
        fputs("bra iteration; broken:", stream);
        return false;
    default:
        print_cell(stream, kernel, statement);
        return false;
    }
}

static void print_statements(FILE *stream, const struct random_kernel *kernel,
                             const struct statements *statements)
{
    ARRAY_FOR_EACH(statement, statements) {
        fputs("{ .reg .b32 y, z, r, t, u; .reg .b64 a, b, c; .reg .pred p, q;\n", stream);
        fprintf(stream, "mov.u32 y, v%u; mov.u32 z, v%u;\n", statement->y, statement->z);
        if (statement->tests_index)
            fprintf(stream, "setp.gt.s32 p, %u, index;\n", statement->limit);
        else
            fputs("setp.lt.u32 p, y, z;\n", stream);
        if (print_action(stream, kernel, statement))
            fprintf(stream, "\n%s mov.u32 v%u, r;", statement->kind == GUARDED ? "@p" : "",
                    statement->x);
        fputs(" }\n", stream);
    }
}

static void print_indices(FILE *stream)
{
    fprintf(stream, ".reg .b32 v<%u>, own, size, index; .local .align 4 .b32 frame[%u];\n",
            VARIABLES, LOCAL_WORDS);
    fputs("mad.lo.u32 own, %tid.y, %ntid.x, %tid.x; mul.lo.u32 size, %ntid.x, %ntid.y;\n"
          "mad.lo.u32 index, %ctaid.x, size, own;\n",
          stream);
}

static void print_start(FILE *stream, const char *first, const char *second)
{
    for (uint32_t i = 0; i < VARIABLES; i++)
        fprintf(stream, "mul.lo.u32 v%u, %s, %u;\n", i, i % 2 ? second : first, i + 1);
    for (uint32_t i = 0; i < LOCAL_WORDS; i++)
        fprintf(stream, "st.local.u32 [frame+%u], %s;\n", 4 * i, first);
}

void print_kernel(FILE *stream, const struct random_kernel *kernel)
{
    fputs(".version 7.0\n.target sm_75\n.address_size 64\n", stream);
    for (uint32_t i = 0; i < FUNCTIONS; i++) {
        fprintf(stream,
                ".func (.reg .b32 result) f%u(.reg .b64 memory, .reg .b32 depth, .reg .b32 first, "
                ".reg .b32 second) {\n",
                i);
        print_indices(stream);
        print_start(stream, "first", "second");
        print_statements(stream, kernel, &kernel->functions[i]);
        fputs("leave: add.u32 v0, v0, v1; add.u32 result, v0, v2; ret; }\n", stream);
    }

    fputs(".entry main(.param .u64 buffer) {\n"
          ".reg .b64 memory, cell; .reg .b32 depth, seed; .shared .align 4 .b32 board[1024];\n",
          stream);
    print_indices(stream);
    fputs("ld.param.u64 memory, [buffer]; mov.u32 depth, 0; mad.wide.u32 cell, index, 4, memory;\n",
          stream);
    fprintf(stream, "ld.global.u32 seed, [cell+%u];\n", 4 * array_start(kernel, 0));
    print_start(stream, "index", "seed");
    print_statements(stream, kernel, &kernel->main);
    for (uint32_t i = 0; i < VARIABLES; i++)
        fprintf(stream, "st.global.u32 [cell+%u], v%u;\n",
                4 * (array_start(kernel, ARRAYS) + i * thread_count(kernel)), i);
    fputs("}\n", stream);
}
