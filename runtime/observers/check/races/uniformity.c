/* Checks the uniformity that PTX code asserts, and that a GPU's assembler relies on:
 *
 *     .uni       the lanes that run a branch, call or return together all go the same way
 *     .aligned   all of the warp's lanes run this one barrier instruction, unless they have exited
 *
 * The executor runs code that breaks them as if they were not there, so only this check shows
 * it. */
#include "runtime/observers/check/check.h"

/* Lanes that our scheduler has let drift apart may meet in different iterations of a loop, as they
 * would not on a GPU. Their warp is left alone. */
void check_uniformity(const struct site *site, struct gang *gang)
{
    const struct ptx_instruction *instruction = site->operation.instruction;
    FOR_EACH_BIT(warp,
                 ptx_instruction_has(instruction, "uni") ? gang->warps & ~gang->drifted_warps : 0) {
        u32 diverging = site_diverging_lanes(site, gang, warp);
        struct thread first = first_of(gang, warp, gang->active.of[warp]);
        struct finding *finding = diverging ? count_divergence(first, site, NULL) : NULL;
        if (finding)
            finding->message = arena_format(
                &watch_of(gang->block)->arena,
                "'%s' promises that a warp's lanes go one way, but lanes %u and %u part here",
                instruction->text, first.lane, __builtin_ctz(diverging));
    }
}

static void check_barrier_numbers(const struct site *site, struct gang *gang, u32 warp, u32 number)
{
    const u32 *numbers = words_of(gang, site->operation.source[0], warp);
    FOR_EACH_BIT(lane, gang->active.of[warp]) {
        if (numbers[lane] == number)
            continue;
        struct finding *finding = count_divergence((struct thread){gang, warp, lane}, site, NULL);
        if (finding)
            finding->message = arena_format(
                &watch_of(gang->block)->arena,
                "'%s' needs a whole warp at one barrier, but its lanes name barriers %u and %u",
                site->operation.instruction->text, number, numbers[lane]);
        return;
    }
}

void check_alignment(const struct site *site, struct gang *gang, u32 warp)
{
    struct early_arrival *earlier = &check_of(gang->block)->early_arrivals[gang->first_warp + warp];
    struct thread thread = first_of(gang, warp, gang->active.of[warp]);
    bool is_aligned = is_aligned_barrier(site->operation.instruction);
    if (!earlier->lanes) {
        earlier->site = site;
        earlier->barrier = words_of(gang, site->operation.source[0], warp)[thread.lane];
    }
    if (earlier->site != site &&
        (is_aligned || is_aligned_barrier(earlier->site->operation.instruction)))
        report_divergence((const struct site *[]){earlier->site, site},
                          (struct thread[]){first_of(gang, warp, earlier->lanes), thread});
    else if (is_aligned && site->operation.source[0].stride)
        check_barrier_numbers(site, gang, warp, earlier->barrier);

    earlier->lanes |= gang->active.of[warp];
    if (!(gang->alive.of[warp] & ~earlier->lanes))
        earlier->lanes = 0;
}
