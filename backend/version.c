/* Which .version to write. A driver refuses PTX that is newer than itself, so we write the lowest
 * that the target and the code allow. The figures are from the manual's "PTX ISA Notes". */
#include "backend/machine.h"

#include <string.h>

unsigned version_of_target(const struct backend_options *options)
{
    static const struct {
        unsigned sm, version;
    } targets[] = {
        {75, 63},  {80, 70},  {86, 71},  {87, 74},  {88, 90},  {89, 78},  {90, 78},
        {100, 86}, {101, 86}, {103, 88}, {110, 90}, {120, 87}, {121, 88},
    };
    size_t i = 0;
    while (i + 1 < COUNT_OF(targets) && targets[i].sm < options->sm)
        i++;
    unsigned for_suffix = options->sm_suffix == 'f' ? 88 : options->sm_suffix ? 80 : 0;
    return targets[i].version > for_suffix ? targets[i].version : for_suffix;
}

/* What inline PTX may use that is younger than the first target to have it. */
static const struct {
    const char *text;
    unsigned version;
} features[] = {
    {"abs.f16", 65},
    {"abs.ftz.f16", 65},
    {"cvt.pack", 65},
    {"ldmatrix", 65},
    {"mma.", 70},
    {"tanh", 70},
    {"ex2.approx.f16", 70},
    {"f32.bf16", 71},
    {"mbarrier", 71},
    {"xorsign", 72},
    {"alloca", 73},
    {"stacksave", 73},
    {"stackrestore", 73},
    {"L1::", 74},
    {"L2::", 74},
    {"discard", 74},
    {"cp.async", 75},
    {"fence.proxy", 75},
    {"bmsk", 76},
    {"szext", 76},
    {"%reserved_smem", 76},
    {"cvta.param", 77},
    {"cvta.to.param", 77},
    {"isspacep.param", 77},
    {"::cta", 78},
    {"movmatrix", 78},
    {"wgmma", 80},
    {"elect.", 80},
    {"setmaxnreg", 80},
    {".bulk", 80},
    {"_tx", 80},
    {"mbarrier::", 80},
    {".cluster", 80},
    {"proxy.async", 80},
    {"s16x2", 80},
    {"u16x2", 80},
    {"min.relu", 80},
    {"max.relu", 80},
    {"%current_graph", 80},
    {"satfinite", 81},
    {"multimem", 81},
    {"st.async", 81},
    {"red.async", 81},
    {"%aggr_smem", 81},
    {".mmio", 82},
    {".b128", 84},
    {"tensormap", 83},
    {"param::", 83},
    {"e4m3", 84},
    {"e5m2", 84},
    {"ordered_metadata", 85},
    {"sync_restrict", 86},
    {"fence.acquire", 86},
    {"fence.release", 86},
};

unsigned version_of_asm(const char *text)
{
    unsigned version = 0;
    for (size_t i = 0; i < COUNT_OF(features); i++) {
        if (features[i].version > version && strstr(text, features[i].text))
            version = features[i].version;
    }
    return version;
}

void version_require(struct backend *backend, unsigned version)
{
    if (version > backend->version)
        backend->version = version;
}
