/* Reads what the preprocessor noted of macro expansions. */
#include "frontend/tokens/expansions.h"

enum { MOST_NOTES = 8 };

bool macro_frame_next(const struct token_list *list, struct macro_frame *frame)
{
    uint32_t origin = frame->outer, low = 0, high = list->expansions.count;
    if (origin == 0 || high == 0)
        return false;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        *(list->expansions.items[middle].first_origin <= origin ? &low : &high) = middle;
    }
    const struct macro_expansion *expansion = &list->expansions.items[low];
    *frame = (struct macro_frame){expansion->macro,
                                  expansion->body[origin - expansion->first_origin].location,
                                  expansion->outer};
    return true;
}

void macro_frames_note(const struct token_list *list, uint32_t origin,
                       struct diagnostics *diagnostics)
{
    uint32_t count = 0;
    for (struct macro_frame frame = {.outer = origin}; macro_frame_next(list, &frame);) {
        if (location_is_users(frame.spelling) && (count++ < MOST_NOTES || frame.outer == 0))
            diagnose_note(diagnostics, frame.spelling, "in the expansion of the macro '%s'",
                          frame.macro->text);
    }
}

uint32_t token_printed_line(const struct token_list *list, const struct token *token)
{
    const struct token *after_macro = list->all.first;
    ARRAY_FOR_EACH(use, &list->macro_uses) {
        if (token < list->all.first + use->first)
            break;
        if (token < (after_macro = list->all.first + use->end))
            return use->location.line;
    }
    while (token > after_macro && token[-1].touches_next)
        token--;
    return token->location.line;
}

void macro_uses_print(const struct token_list *list, FILE *stream)
{
    ARRAY_FOR_EACH(use, &list->macro_uses) {
        struct location where = use->location;
        if (!location_is_users(where))
            continue;
        fprintf(stream, "%s:%u:%u\t%s\t", where.file->path, where.line, where.column,
                use->macro->text);
        const struct token *end = list->all.first + use->end;
        for (const struct token *token = list->all.first + use->first; token < end; token++) {
            for (const char *byte = token->is_implied ? "" : token_spelling(token); *byte; byte++)
                fputc(*byte == '\n' ? ' ' : *byte, stream);
            if (!token->touches_next && token + 1 < end)
                fputc(' ', stream);
        }
        fputc('\n', stream);
    }
}
