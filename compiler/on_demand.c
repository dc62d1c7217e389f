/* Most of a small compilation goes on reading the implicit header. Surfaces, textures and some rare
 * intrinsics are two fifths of it, and the standard headers would be several times all the rest.
 * Few programs use any of them, so those few are preprocessed a second time.
 */
#include "compiler/on_demand.h"

#include "support/prefix.h"

/* See ptxcc/device.h. Every name that a part declares must begin with one of its prefixes, and must
 * not stand in the rest of the implicit header. A part's prefixes all begin with the same
 * character. */
static const struct {
    const char *macro;
    const char *prefixes[20];
    bool is_for_host; /* nearly all host code names it, and so does the device runtime */
} rare_parts[] = {
    {"__PTXCC_WITHOUT_HOST_TYPES", {"cuda"}, true},
    {"__PTXCC_WITHOUT_SURFACES", {"surf1D", "surf2D", "surf3D", "surfCubemap"}, false},
    {"__PTXCC_WITHOUT_TEXTURES", {"tex1D", "tex2D", "tex3D", "texCubemap"}, false},
    {"__PTXCC_WITHOUT_ACCESS_MODES",
     {"__ldca", "__ldcg", "__ldcs", "__ldcv", "__ldlu", "__stcg", "__stcs", "__stwb", "__stwt",
      "__nv_atomic"},
     false},
    {"__PTXCC_WITHOUT_SIMD",
     {"__dp2a", "__dp4a", "__vabs", "__vadd", "__vavg", "__vcmp", "__vhadd", "__viadd", "__vibm",
      "__vimax", "__vimin", "__vmax", "__vmin", "__vneg", "__vsad", "__vset", "__vsub"},
     false},
};

library_parts on_demand_first_parts(const struct frontend_options *language)
{
    bool may_call_runtime = !language->is_device_only || language->relocatable;
    library_parts parts = 0;
    for (size_t i = 0; i < COUNT_OF(rare_parts); i++)
        parts |= (may_call_runtime && rare_parts[i].is_for_host) << i;
    return parts;
}

void on_demand_keep_only(struct arena *arena, library_parts parts, struct macro_options *macros)
{
    for (size_t i = 0; i < COUNT_OF(rare_parts); i++) {
        if (!(parts >> i & 1))
            ARRAY_PUSH(arena, macros, (struct macro_option){rare_parts[i].macro, false});
    }
}

library_parts on_demand_find_parts(const struct token_list *tokens)
{
    library_parts parts = 0;
    for (uint32_t index = tokens->implicit_word_count; index < tokens->words.count; index++) {
        const struct name *name = tokens->words.items[index];
        for (size_t i = 0; name->length > 2 && i < COUNT_OF(rare_parts); i++) {
            for (const char *const *prefix = rare_parts[i].prefixes;
                 *prefix && **prefix == *name->text; prefix++)
                parts |= ((*prefix)[2] == name->text[2] && starts_with(name->text, *prefix)) << i;
        }
    }
    return parts;
}

void on_demand_add_standard_headers(struct arena *arena, struct preprocess_setup *setup)
{
    static const char *const headers[] = {
        "cmath",  "cstdlib",     "cstring", "ctime", "climits",
        "limits", "type_traits", "utility", "new",   "initializer_list",
    };
    for (size_t i = 0; i < COUNT_OF(headers); i++)
        ARRAY_PUSH(arena, &setup->includes, headers[i]);
}
