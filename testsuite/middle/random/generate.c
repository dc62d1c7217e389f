/* usage: generate FIRST_SEED COUNT
 *
 * Writes COUNT random kernels, each named after its seed, with divergence, barriers, shared memory
 * and shuffles. They have no race and no undefined behaviour, so all compilers must agree on them:
 *
 *  - A thread writes only its own words, and reads another's only between two barriers.
 *  - Barriers and shuffles stand only where all of a block's threads go the same way.
 *  - Arithmetic is unsigned. The signed variables, which make indices, stay small.
 *
 * launch.cu gives each 2 blocks of 64 threads, 8,192 words of input, and n = 11.
 */
#include "testsuite/tools/random.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { DEEPEST_STATEMENT = 4, DEEPEST_EXPRESSION = 4, STATEMENTS = 24 };

struct generator {
    uint64_t state;
    int statements_left;
};

/* Where a statement stands. */
struct context {
    int depth, counters; /* the counters in scope are i0, i1 and so on */
    bool is_uniform, may_leave_loop;
};

static const char prelude[] =
    "struct Pair { unsigned low; unsigned short high; unsigned char tag; };\n"
    "struct Table { unsigned at[8]; };\n"
    "static __device__ bool search(const unsigned *p, unsigned key, unsigned &found) {\n"
    "    for (int k = 0; k < 5; k++)\n"
    "        if ((p[k] & 7) == (key & 7)) { found = k; return true; }\n"
    "    return false;\n"
    "}\n"
    "static __device__ Pair mix(Pair p, unsigned x) {\n"
    "    if (x & 1) { p.tag += x; return p; }\n"
    "    return Pair{p.low ^ p.high, (unsigned short)x, p.tag};\n"
    "}\n"
    "static __device__ __noinline__ unsigned bump(unsigned *p, Pair q) { return *p += q.low + "
    "q.tag; }\n";

static unsigned below(struct generator *generator, unsigned limit)
{
    return random_below(&generator->state, limit);
}

#define PICK(generator, choices) (choices)[below(generator, sizeof(choices) / sizeof *(choices))]

/* A template is text with holes, each a $ and a letter: see expand_hole. */
static void expand(struct generator *generator, struct context context, const char *text,
                   int depth);

/* clang-format off */
static const char *const places[] = {
    "u0", "u1", "u2", "u3", "u0", "u1", "wide", "pair.low", "pair.high", "pair.tag",
    "local[$d]", "local[$s & 7]", "mine[$d]", "mine[$d + 8]", "mine[$s & 15]", "out[id * 16 + $d]",
    "shared[t * 4 + $q]", "shared[t * 4 + ($s & 3)]",
};
static const char *const leaves[] = {
    "(unsigned)$p", "(unsigned)$p", "(unsigned)$p", "$k", "(unsigned)$s", "in[$i]", "in[$i]",
    "table.at[$s & 7]", "(unsigned)((const signed char *)in)[$i]",
};
static const char *const operations[] = {
    "($e + $e)", "($e - $e)", "($e * $e)", "($e ^ $e)", "($e & $e)", "($e | $e)",
    "($e << ($e & 31))", "($e >> $h)", "($e << $h)", "(unsigned)((int)$e >> $h)",
    "($e / $k)", "($e % $k)", "(unsigned)((int)$e / $v)", "(unsigned)((int)$e % $v)",
    "($e / ($e | 1))", "(u0 / (u1 | 1) + u0 % (u1 | 1))", "(unsigned)(wide / $k >> $h)",
    "(unsigned)((long long)wide % $v)", "(unsigned)((unsigned long long)$e * $e >> $h)",
    "(unsigned)($s / $v)", "(unsigned)($s % $v)", "($c ? $e : $e)", "(unsigned)$c",
    "min($e, $e)", "(unsigned)max((int)$e, (int)$e)", "(unsigned)(short)$e",
    "(unsigned)(unsigned char)$e", "~$e", "(unsigned)__popc($e)",
    "(unsigned)((float)($e & 255) * (float)($e & 63) + 3.0f)",
};
static const char *const conditions[] = {
    "($e < $e)", "((int)$e >= (int)$e)", "(($e & 3) == 0)", "($s < $s)", "($s <= $d)",
    "($s != $s)", "(t > $h)", "((unsigned)$s < $h)", "(u0 > u1)", "($c && $c)", "($c || $c)", "!$c",
};
static const char *const indices[] = {
    "4096 + $s", "4096 + $s + $d", "4096 + $s * n + $s", "4096 + ($s + $d) * n + $s - $q",
    "4096 + $s * 4 + $q", "4096 - $s + $s * 3", "4096u + $s + threadIdx.x", "$e & 4095",
};
static const char *const assignments[] = {
    "$p = $e;", "$p += $e;", "$p ^= $e;", "u$q = u$q * 3 + $e;", "u$q += in[$i] * in[$i];",
    "wide = wide * 0x100000001b3 + $e;", "pair = mix(pair, $e);",
    "{ unsigned kept = u0; u0 = u1; u1 = kept; }",
    "{ unsigned *p = $c ? &u$q : $c ? &shared[t * 4] : mine + $d; *p += $e; }",
    "{ unsigned x = $e, at = 9; if (search(in + ($i), x, at)) u$q += at; }",
    "{ uint4 v = ((const uint4 *)in)[512 + $s]; u$q += v.x ^ v.y * v.z ^ v.w; }",
    "{ uint2 v = make_uint2($e, $e); memcpy(mine + 2 * $d, &v, 8); }",
    "for (int k = 0; k < 4; k++) shared[t * 4 + k] += u$q + k;",
    "{ unsigned x = bump(mine + $d, pair); u$q ^= x; }",
    "for (const unsigned *p = in + ($i), *end = p + ($s & 15); p < end; p++) u$q = u$q * 5 + *p;",
    "wide += (unsigned long long)$e << 32 | $e;", "atomicAdd(&total, $e);",
};
static const char *const exchanges[] = {
    "__syncthreads(); u$q += shared[(t + $h) % 64 * 4 + $q]; __syncthreads();",
    "__syncthreads(); { unsigned x = shared[$e & 255]; __syncthreads(); shared[t * 4 + $q] = x; }",
    "u$q += __shfl_xor_sync(~0u, $e, $h);", "u$q ^= __shfl_down_sync(~0u, $e, $d);",
    "u$q += __ballot_sync(~0u, $c);", "u$q += __syncthreads_count($c);",
    /* Threads skip different iterations, so they leave by different exits with a count. */
    "{ int rounds = 2; for (int k = 0; k < 40; k++) { if (in[t + k] & 1) continue;"
    " if (in[k + $h] & 4) { rounds = n; break; } if (in[k + 99] & 2) { rounds = $d; break; } }"
    " __syncwarp(); _Pragma(\"unroll 1\") for (int k = 0; k < rounds; k++) u$q = u$q * 3 + k; }",
    /* Each thread skips one iteration, so different iterations meet at the __syncwarp. */
    "_Pragma(\"unroll 1\") for (int k = 0; k < n; k++) { if (k == t % n) continue;"
    " __syncwarp(); if (in[k] & 1) mine[$d] += in[$i]; }",
};
/* $n is the new counter, which stays within 80 of zero. */
static const char *const uniform_loops[] = {
    "for (int $n = 0; $n < $d; $n++)", "for (int $n = 0; $n < n - $d; $n++)",
    "for (int $n = n; $n >= $d; $n--)", "for (int $n = 16; $n > 0; $n /= 2)",
    "for (int $n = -$d; $n <= n; $n += $q + 1)", "for (int $n = n; $n < n + $q; $n++)",
    "for (int $n = $d; $n != n; $n++)", "for (int $n = 0; $n < (size_t)n; $n++)",
    "for (int $n = 0; $n < 24; $n += 2)", "for (int $n = n - $q; $n--;)",
};
static const char *const divergent_loops[] = {
    "for (int $n = t & 7; $n < n; $n++)", "for (int $n = t; $n < 70; $n += n)",
    "for (int $n = t / 4; $n > $q; $n -= 2)", "for (int $n = 0; $n < 6 && $c; $n++)",
    "for (int $n = 0, end = $e & 7; $n < end; $n++)",
};
static const char *const pragmas[] = {"", "", "", "", "", "#pragma unroll\n", "#pragma unroll 1\n",
                                      "#pragma unroll 3\n"};
static const char *const constants[] = {"1u", "2u", "3u", "7u", "10u", "16u", "255u", "641u",
                                        "0x7fffffffu", "0x80000000u", "0xfffffffbu"};
static const char *const divisors[] = {"2", "3", "4", "7", "-5", "-8", "60", "1000003"};
/* clang-format on */

static void write_small(struct generator *generator, struct context context)
{
    static const char *const others[] = {"t", "n", "(t & 3)", "(t - 20)", "5"};
    if (context.counters > 0 && below(generator, 3) > 0)
        printf("i%u", below(generator, context.counters));
    else
        fputs(PICK(generator, others), stdout);
}

static const char *choose_text(struct generator *generator, char hole, int depth)
{
    bool is_deep = depth >= DEEPEST_EXPRESSION;
    switch (hole) {
    case 'e':
        return is_deep               ? "u$q"
               : below(generator, 2) ? PICK(generator, leaves)
                                     : PICK(generator, operations);
    case 'c':
        return is_deep ? "($s < $h)" : PICK(generator, conditions);
    case 'p':
        return PICK(generator, places);
    case 'i':
        return PICK(generator, indices);
    case 'k':
        return PICK(generator, constants);
    default:
        return PICK(generator, divisors);
    }
}

/* e: an unsigned expression   c: a condition    p: a place           i: an index into `in`
 * k: an unsigned constant     v: a divisor      s: a small int       n: the next counter
 * q, d, h: a number below 4, 8 and 32 */
static void expand_hole(struct generator *generator, struct context context, char hole, int depth)
{
    if (hole == 'q' || hole == 'd' || hole == 'h')
        printf("%u", below(generator, hole == 'q' ? 4 : hole == 'd' ? 8 : 32));
    else if (hole == 'n')
        printf("i%d", context.counters);
    else if (hole == 's')
        write_small(generator, context);
    else
        expand(generator, context, choose_text(generator, hole, depth), depth + 1);
}

static void expand(struct generator *generator, struct context context, const char *text, int depth)
{
    for (; *text; text++) {
        if (*text == '$')
            expand_hole(generator, context, *++text, depth);
        else
            putchar(*text);
    }
}

static void write_line(struct generator *generator, struct context context, const char *text)
{
    printf("%*s", 4 * (context.depth + 1), "");
    expand(generator, context, text, 0);
    putchar('\n');
}

static void write_statement(struct generator *generator, struct context context);

static void write_block(struct generator *generator, struct context context)
{
    struct context inner = context;
    inner.depth++;
    write_line(generator, context, "{");
    for (unsigned count = 1 + below(generator, 3); count > 0; count--)
        write_statement(generator, inner);
    write_line(generator, context, "}");
}

static void write_loop(struct generator *generator, struct context context)
{
    bool has_one_count = below(generator, 3) > 0;
    fputs(PICK(generator, pragmas), stdout);
    write_line(generator, context,
               has_one_count ? PICK(generator, uniform_loops) : PICK(generator, divergent_loops));
    context.counters++;
    context.is_uniform &= has_one_count && below(generator, 2);
    context.may_leave_loop = !context.is_uniform;
    write_block(generator, context);
}

static void write_choice(struct generator *generator, struct context context)
{
    unsigned kind = below(generator, 6);
    context.is_uniform &= kind == 0;
    if (kind == 1) {
        static const char *const labels[] = {
            "case 0:", "case 1: case 4:", "break; case 2:", "default:"};
        write_line(generator, context, "switch ($e % 6) {");
        for (size_t i = 0; i < sizeof labels / sizeof *labels; i++) {
            write_line(generator, context, labels[i]);
            write_block(generator, context);
        }
        write_line(generator, context, "}");
        return;
    }
    write_line(generator, context, kind == 0 ? "if ((n + blockIdx.x) % 3 != $q)" : "if ($c)");
    write_block(generator, context);
    if (below(generator, 2)) {
        write_line(generator, context, "else");
        write_block(generator, context);
    }
}

static void write_statement(struct generator *generator, struct context context)
{
    bool may_nest = generator->statements_left-- > 0 && context.depth < DEEPEST_STATEMENT;
    unsigned kind = below(generator, 12);
    if (kind < 3 && may_nest && context.counters < 3)
        write_loop(generator, context);
    else if (kind < 5 && may_nest)
        write_choice(generator, context);
    else if (kind < 7 && context.is_uniform)
        write_line(generator, context, PICK(generator, exchanges));
    else if (kind == 7 && context.may_leave_loop)
        write_line(generator, context,
                   below(generator, 2) ? "if ($c) break;" : "if ($c) continue;");
    else
        write_line(generator, context, PICK(generator, assignments));
}

static void write_kernel(unsigned long seed)
{
    struct generator generator = {.state = seed * 1000003, .statements_left = STATEMENTS};
    const char *qualifier = below(&generator, 2) ? "__restrict__ " : "";
    printf("\nextern \"C\" __global__ void kernel%lu(const unsigned *%sin, unsigned *%sout, int n, "
           "Table table)\n"
           "{\n"
           "    __shared__ unsigned shared[256], total;\n"
           "    const int t = threadIdx.x, id = blockIdx.x * blockDim.x + t;\n"
           "    unsigned u0 = in[id], u1 = in[id + 128], u2 = t, u3 = n, local[8] = {u0, u1, 3};\n"
           "    unsigned *mine = out + id * 16;\n"
           "    unsigned long long wide = u0 * 0x123456789ull;\n"
           "    Pair pair = {u1, 1, 2};\n"
           "    for (int k = 0; k < 4; k++) shared[t * 4 + k] = in[t + k];\n"
           "    if (t == 0) total = 0;\n"
           "    __syncthreads();\n",
           seed, qualifier, qualifier);
    while (generator.statements_left > 0)
        write_statement(&generator, (struct context){.is_uniform = true});
    puts("    __syncthreads();\n"
         "    for (int k = 0; k < 8; k++) mine[k] += local[k] + shared[t * 4 + k % 4];\n"
         "    mine[8] += u0; mine[9] += u1; mine[10] += u2; mine[11] += u3; mine[12] += total;\n"
         "    mine[13] += wide ^ wide >> 32; mine[14] += pair.low + pair.high + pair.tag;\n"
         "}");
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("usage: generate FIRST_SEED COUNT\n", stderr);
        return EXIT_FAILURE;
    }
    unsigned long first = strtoul(argv[1], NULL, 10), count = strtoul(argv[2], NULL, 10);
    fputs(prelude, stdout);
    for (unsigned long seed = first; seed < first + count; seed++)
        write_kernel(seed);
    return EXIT_SUCCESS;
}
