/* Calls of the device runtime. They have more arguments than an operation has sources, so a call
 * is several operations, each of which hands over a few, and the last of which has the result. */
#include "runtime/executor/translate/control/control.h"

enum { LONGS_PER_PART = 4 };

struct decoded_value *call_device_runtime(struct translator *translator, struct device_call name,
                                          const struct ptx_operands *arguments)
{
    struct decoder *decoder = translator->decoder;
    struct decoded_values words = {0};
    ARRAY_FOR_EACH(argument, arguments) {
        call_list_words(translator, *argument, PTX_B64, &words);
        if (words.count % 2)
            ARRAY_PUSH(&decoder->arena, &words, build_constant(decoder, WIDTH_32, 0));
    }
    u32 count = words.count / 2;
    if (count > DEVICE_CALL_LONGS)
        translator_reject(translator, translator->instruction->where,
                          "too many arguments for the device runtime");

    decoder->code->calls_runtime = true;
    decoder->code->launches |=
        name.function == DEVICE_CALL_LaunchDevice || name.function == DEVICE_CALL_LaunchDeviceV2;
    for (u32 first = 0;; first += LONGS_PER_PART) {
        bool is_last = count - first <= LONGS_PER_PART;
        struct micro_op op = {
            .opcode = OP_DEVICE_CALL,
            .detail.call_part = {name, first, is_last ? count - first : LONGS_PER_PART, is_last}};
        for (u32 i = 0; i < op.detail.call_part.count; i++)
            op.sources[i] = build_pack(&words.items[2 * (first + i)], 32, 2);
        struct decoded_value *result =
            translator_add_effect(translator, op, is_last ? WIDTH_64 : 0);
        if (is_last)
            return result;
    }
}
