/* Says in a sentence what a line wastes.
 *
 * To choose between lines, each kind of waste is counted in units of work that the GPU need not
 * have done: a sector, a pass over the banks, an atomic that waited, or a warp's instruction. They
 * are not times, and the sum is only a ranking.
 */
#include "commands/ptxrun/report/report.h"

enum waste { WASTE_SECTORS, WASTE_PASSES, WASTE_COLLISIONS, WASTE_LANES, WASTE_COUNT };

static double ratio(const json_t *line, enum profile_counter part, enum profile_counter whole)
{
    return (double)count_in(line, part) / (double)count_in(line, whole);
}

static json_t *describe_sectors(const json_t *line)
{
    json_int_t loads = count_in(line, GLOBAL_LOAD_REQUESTS),
               stores = count_in(line, GLOBAL_STORE_REQUESTS);
    double sectors =
        (double)(count_in(line, GLOBAL_LOAD_SECTORS) + count_in(line, GLOBAL_STORE_SECTORS));
    double requests = (double)(loads + stores),
           needed = sectors - (double)count_in(line, GLOBAL_EXCESS_SECTORS);
    return json_sprintf(
        "Its global %s are not coalesced: a warp touches %.1f sectors where %.1f would do. "
        "Let neighbouring threads use neighbouring addresses, from an aligned start.",
        !stores  ? "loads"
        : !loads ? "stores"
                 : "accesses",
        sectors / requests, needed / requests);
}

static json_t *describe(const json_t *line, enum waste waste)
{
    switch (waste) {
    case WASTE_SECTORS:
        return describe_sectors(line);
    case WASTE_PASSES:
        return json_sprintf(
            "Its shared accesses have bank conflicts: a warp takes %.1f passes where %.1f would "
            "do. "
            "Pad the array's rows, or let neighbouring threads use neighbouring words.",
            1 + ratio(line, SHARED_BANK_CONFLICTS, SHARED_REQUESTS),
            1 + ratio(line, SHARED_BANK_CONFLICTS, SHARED_REQUESTS) -
                ratio(line, SHARED_EXCESS_PASSES, SHARED_REQUESTS));
    case WASTE_COLLISIONS:
        return json_sprintf("%.0f%% of its atomics go to the same address as another lane's. "
                            "Combine the values within the warp or the block first.",
                            100 * ratio(line, ATOMIC_COLLISIONS, ATOMICS));
    case WASTE_LANES:
    case WASTE_COUNT:
        break;
    }
    return json_sprintf(
        "It runs with %.1f of a warp's 32 lanes active. Let the threads of a warp take the same "
        "path, and give blocks a multiple of 32 threads.",
        ratio(line, THREAD_INSTRUCTIONS, WARP_INSTRUCTIONS));
}

static json_int_t advise_on_line(json_t *line)
{
    const json_int_t wastes[WASTE_COUNT] = {
        [WASTE_SECTORS] = count_in(line, GLOBAL_EXCESS_SECTORS),
        [WASTE_PASSES] = count_in(line, SHARED_EXCESS_PASSES),
        [WASTE_COLLISIONS] = count_in(line, ATOMIC_COLLISIONS),
        [WASTE_LANES] =
            (32 * count_in(line, WARP_INSTRUCTIONS) - count_in(line, THREAD_INSTRUCTIONS)) / 32,
    };
    json_int_t sum = 0;
    enum waste worst = 0;
    for (enum waste each = 0; each < WASTE_COUNT; each++) {
        sum += wastes[each];
        worst = wastes[each] > wastes[worst] ? each : worst;
    }
    json_object_set_new(line, "waste", json_integer(sum));
    if (sum > 0)
        json_object_set_new(line, "advice", describe(line, worst));
    return sum;
}

/* Waste of less than this share of a kernel's instructions is not worth a user's time. */
enum { NEGLIGIBLE = 100 };

void advise_on_kernel(json_t *kernel)
{
    json_t *line, *wasteful = NULL, *busiest = NULL;
    size_t index;
    json_array_foreach(json_object_get(kernel, "lines"), index, line) {
        if (advise_on_line(line) > number_in(wasteful, "waste"))
            wasteful = line;
        if (count_in(line, WARP_INSTRUCTIONS) > count_in(busiest, WARP_INSTRUCTIONS))
            busiest = line;
    }
    if (!busiest)
        return;

    bool is_wasteful =
        number_in(wasteful, "waste") * NEGLIGIBLE > count_in(kernel, WARP_INSTRUCTIONS);
    json_t *advice =
        is_wasteful
            ? json_incref(json_object_get(wasteful, "advice"))
            : json_sprintf("It runs %.0f%% of the kernel's instructions. No line wastes much: "
                           "accesses are coalesced, and warps are full.",
                           100.0 * (double)count_in(busiest, WARP_INSTRUCTIONS) /
                               (double)count_in(kernel, WARP_INSTRUCTIONS));
    line = is_wasteful ? wasteful : busiest;
    json_object_set_new(kernel, "worst",
                        json_pack("{sssIso}", "file", text_in(line, "file"), "line",
                                  number_in(line, "line"), "advice", advice));
}
