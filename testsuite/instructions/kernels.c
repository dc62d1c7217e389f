/* Writes kernels around forms. Beside its operands, a form may use:
 *
 *     %p, %q; %half0...; %word0...; %long0...   registers
 *     %global, %shared, %local                  the address of the thread's scratch in each space
 *     %generic                                  a register for a generic address
 *     %image                                    a texture or a surface: see images.h
 *     %number, %thread                          the thread's number in the grid, and in its block
 *     %lane                                     the thread's lane
 *
 * and the functions and variables of the module's head.
 */
#include "testsuite/instructions/kernels.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

static const char *const source_names[SOURCES] = {"%a", "%b", "%c", "%e"};

static const char functions[] =
    ".const .align 4 .s16 table[8] = {-1, 2, -3, 4, -5, 6, -7, 8};\n"
    ".func (.reg .b32 result) triple(.reg .b32 x) { mul.lo.u32 result, x, 3; ret; }\n"
    ".func (.param .b32 result) negate(.param .b32 x) {\n"
    "  .reg .b32 y; ld.param.b32 y, [x]; neg.s32 y, y; st.param.b32 [result], y; ret;\n"
    "}\n"
    ".func (.param .b32 result) low_byte(.param .b32 x) {\n"
    "  .reg .b32 y; ld.param.s8 y, [x]; st.param.b32 [result], y; ret;\n"
    "}\n"
    ".func (.param .b32 result) triangle(.param .b32 x) {\n"
    "  .reg .b32 n, sum; .reg .pred done; .param .b32 less; .param .b32 rest;\n"
    "  ld.param.b32 n, [x]; mov.b32 sum, 0; setp.eq.u32 done, n, 0; @done bra end;\n"
    "  sub.u32 sum, n, 1; st.param.b32 [less], sum; call (rest), triangle, (less);\n"
    "  ld.param.b32 sum, [rest];\n"
    "  end: add.u32 sum, sum, n; st.param.b32 [result], sum; ret;\n"
    "}\n"
    ".func (.param .align 8 .b8 result[16]) swap(.param .align 8 .b8 pair[16]) {\n"
    "  .reg .b64 y; .reg .b16 z; ld.param.b16 z, [pair+2]; ld.param.b64 y, [pair+8];\n"
    "  st.param.b64 [result], y; st.param.b16 [result+10], z; ret;\n"
    "}\n";

/* The newest target whose instructions are tried. The executor runs them whatever its own is. */
enum { TARGET = 90 };

void kernels_write_head(FILE *stream)
{
    fprintf(stream, ".version 8.3\n.target sm_%d\n.address_size 64\n%s", TARGET, functions);
}

static void declare(FILE *stream, const char *name, const struct operand_type *type)
{
    if (type->class == PREDICATE)
        fprintf(stream, ".reg .pred %s;\n", name);
    else
        fprintf(stream, ".reg .b%d %s;\n", register_bits(type), name);
}

static void load(FILE *stream, const char *name, const struct operand_type *type, const char *base,
                 int offset)
{
    if (type->class == PREDICATE)
        fprintf(stream, "ld.global.b32 %%word0, [%s+%d]; setp.ne.b32 %s, %%word0, 0;\n", base,
                offset, name);
    else
        fprintf(stream, "ld.global.b%d %s, [%s+%d];\n", register_bits(type), name, base, offset);
}

static void store_result(FILE *stream, const struct operand_type *type)
{
    if (type->class == PREDICATE)
        fputs("selp.b32 %word0, 1, 0, %d; st.global.b32 [%result], %word0;\n", stream);
    else
        fprintf(stream, "st.global.b%d [%%result], %%d;\n", register_bits(type));
}

/* The constants that ptxas does not take go through a register. */
static bool has_literal(const struct form *form, const struct operand_type *type, uint64_t bits)
{
    bool is_video = form->text[0] == 'v';
    if (is_video || (strncmp(form->text, "bf", 2) == 0 && type->class == COUNT && bits > UINT8_MAX))
        return false;
    bool is_simple = !strpbrk(form->text, ";{") && type->elements == 1 && type->bits >= 16;
    return is_simple && (type->class != FLOAT || type->bits >= 32);
}

static void write_literal(FILE *stream, const struct operand_type *type, uint64_t bits)
{
    if (type->class != FLOAT)
        fprintf(stream, "0x%" PRIx64, bits);
    else
        fprintf(stream, "0%c%0*" PRIx64, type->bits == 32 ? 'f' : 'd', type->bits / 4, bits);
}

static void write_form(FILE *stream, const struct form *form, const struct instruction_trial *trial)
{
    const char *guard = trial->setting == SKIPPED_BY_GUARD ? "@!%skips " : "";
    const char *name = source_names[trial->constant_source];
    const struct operand_type *type = form->source[trial->constant_source];
    bool is_literal = trial->setting == WITH_CONSTANT && has_literal(form, type, trial->constant);
    if (trial->setting == WITH_CONSTANT && type->class == PREDICATE)
        fprintf(stream, "mov.pred %s, %" PRIu64 ";\n", name, trial->constant);
    else if (trial->setting == WITH_CONSTANT && !is_literal)
        fprintf(stream, "mov.b%d %s, 0x%" PRIx64 ";\n", register_bits(type), name, trial->constant);

    fputs(guard, stream);
    for (const char *at = form->text; *at; at++) {
        if (is_literal && strncmp(at, name, 2) == 0 && !isalnum((unsigned char)at[2])) {
            write_literal(stream, type, trial->constant);
            at++;
        } else {
            fprintf(stream, "%c%s", *at, *at == ';' ? guard : "");
        }
    }
    fputs(";\n", stream);
}

static void write_addresses(FILE *stream, const struct form *form)
{
    if (strstr(form->text, "%global"))
        fprintf(
            stream,
            "ld.param.u64 %%global, [scratch]; mad.wide.u32 %%global, %%number, %d, %%global;\n",
            SCRATCH_SIZE);
    if (strstr(form->text, "%shared"))
        fprintf(stream, "mov.u64 %%shared, slots; mad.wide.u32 %%shared, %%thread, %d, %%shared;\n",
                SCRATCH_SIZE);
    if (strstr(form->text, "%image"))
        fputs(".reg .b64 %image; ld.param.u64 %image, [image];\n", stream);
    if (strstr(form->text, "%local"))
        fputs("mov.u64 %local, frame;\n", stream);
}

static void write_trial(FILE *stream, const struct instruction_trial *trial)
{
    const struct form *form = trial->form;
    fputs("{\n.reg .pred %p, %q; .reg .b16 %half<4>; .reg .b32 %word<4>;\n"
          ".reg .b64 %long<4>, %global, %shared, %local, %generic;\n",
          stream);
    write_addresses(stream, form);
    declare(stream, "%d", form->result);
    load(stream, "%d", form->result, "%result", 0);
    for (int i = 0; i < SOURCES; i++) {
        if (form->source[i]) {
            declare(stream, source_names[i], form->source[i]);
            load(stream, source_names[i], form->source[i], "%row", 8 * i);
        }
    }

    if (trial->setting == SKIPPED_BY_BRANCH)
        fputs("@%skips bra finish;\n", stream);
    write_form(stream, form, trial);
    fputs("finish:\n", stream);
    store_result(stream, form->result);
    fputs("ret;\n}\n", stream);
}

void kernel_write(FILE *stream, const struct instruction_trials *trials, uint32_t first)
{
    fprintf(stream,
            ".entry kernel_%u(.param .u64 rows, .param .u64 results, .param .u64 scratch,\n"
            "  .param .u64 image, .param .u32 which) {\n"
            ".shared .align 16 .b8 slots[%d]; .local .align 16 .b8 frame[%d];\n"
            ".reg .pred %%skips, %%passes; .reg .b64 %%row, %%result;\n"
            ".reg .b32 %%thread, %%number, %%lane, %%phase, %%which;\n"
            "mov.u32 %%thread, %%tid.x; mov.u32 %%phase, %%ctaid.x; mov.u32 %%lane, %%laneid;\n"
            "mad.lo.u32 %%number, %%phase, %d, %%thread; ld.param.u32 %%which, [which];\n"
            "rem.u32 %%phase, %%number, %d; setp.eq.u32 %%skips, %%phase, 0;\n"
            "ld.param.u64 %%row, [rows]; mad.wide.u32 %%row, %%number, %zu, %%row;\n"
            "ld.param.u64 %%result, [results]; mad.wide.u32 %%result, %%number, 8, %%result;\n",
            first, BLOCK_THREADS * SCRATCH_SIZE, SCRATCH_SIZE, BLOCK_THREADS, SKIPPING_PERIOD,
            sizeof(struct row));
    for (unsigned i = 0; i < KERNEL_TRIALS && first + i < trials->count; i++) {
        fprintf(stream, "setp.ne.u32 %%passes, %%which, %u; @%%passes bra past_%u;\n", i, i);
        write_trial(stream, &trials->items[first + i]);
        fprintf(stream, "past_%u:\n", i);
    }
    fputs("ret;\n}\n", stream);
}
