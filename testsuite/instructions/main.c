/* Tries every instruction, with every modifier, against models written from the PTX manual.
 *
 *     instructions [--quick | --print | --record] [--part I/N] [TEXT]
 *     instructions --answers FILE
 *
 * Only forms that contain TEXT are tried, and of those only the Ith of N equal parts, from 1.
 *
 *     --quick     tries each form plainly and in one other setting
 *     --print     writes the kernels instead, as one module
 *     --record    writes the device's answers instead; those of the parts, in order, are one file
 *     --answers   compares the device with such a file
 *
 * This is a client of the Driver API, so it tests whichever libcuda.so.1 the loader finds.
 */
#include "testsuite/instructions/answers/answers.h"
#include "testsuite/instructions/trials.h"

#include <err.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

struct request {
    enum { TRY, QUICK, PRINT, RECORD, ANSWERS, PART } mode;
    const char *answers, *wanted;
    unsigned long part, part_count;
};

static struct request read_request(int count, char **arguments)
{
    static const struct option options[] = {
        {"quick", no_argument, NULL, QUICK},     {"print", no_argument, NULL, PRINT},
        {"record", no_argument, NULL, RECORD},   {"answers", required_argument, NULL, ANSWERS},
        {"part", required_argument, NULL, PART}, {0},
    };
    struct request request = {.part = 1, .part_count = 1};
    for (int option; (option = getopt_long(count, arguments, "", options, NULL)) != -1;) {
        if (option == '?')
            exit(2);
        if (option == PART) {
            char *end;
            request.part = strtoul(optarg, &end, 10);
            request.part_count = *end == '/' ? strtoul(end + 1, NULL, 10) : 0;
        } else {
            request.mode = option;
            request.answers = optarg;
        }
    }
    if (request.part < 1 || request.part > request.part_count)
        errx(2, "--part needs I/N, with I from 1 to N");
    request.wanted = optind < count ? arguments[optind] : "";
    return request;
}

static struct forms all_forms(struct arena *arena)
{
    static const struct family *const lists[] = {
        integer_families,    bit_families,      float_families,   comparison_families,
        conversion_families, memory_families,   warp_families,    control_families,
        video_families,      mbarrier_families, texture_families, surface_families};
    struct forms all = {0};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (const struct family *family = lists[i]; family->pattern; family++)
            family_expand(arena, family, &all);
    }
    return all;
}

static struct forms choose_forms(struct arena *arena, const struct forms *all,
                                 const struct request *request)
{
    struct forms wanted = {0}, chosen = {0};
    ARRAY_FOR_EACH(form, all) {
        if (strstr(form->text, request->wanted))
            ARRAY_PUSH(arena, &wanted, *form);
    }
    for (uint32_t i = 0; i < wanted.count; i++) {
        if (i * request->part_count / wanted.count == request->part - 1)
            ARRAY_PUSH(arena, &chosen, wanted.items[i]);
    }
    return chosen;
}

int main(int count, char **arguments)
{
    struct request request = read_request(count, arguments);
    setvbuf(stdout, NULL, request.mode == PRINT ? _IOFBF : _IOLBF, BUFSIZ);
    struct arena arena = {0};
    struct forms all = all_forms(&arena), chosen = choose_forms(&arena, &all, &request);
    struct instruction_trials trials = trials_plan(&arena, &chosen, request.mode == QUICK);

    bool passes = true;
    if (request.mode == PRINT) {
        kernels_write_head(stdout);
        for (uint32_t first = 0; first < trials.count; first += KERNEL_TRIALS)
            kernel_write(stdout, &trials, first);
    } else if (request.mode == RECORD) {
        answers_record(&arena, &all, &chosen, request.part == 1);
    } else {
        passes = request.mode == ANSWERS ? answers_check(&arena, &all, request.answers)
                                         : trials_try(&trials);
    }
    arena_release(&arena);
    return passes ? EXIT_SUCCESS : EXIT_FAILURE;
}
