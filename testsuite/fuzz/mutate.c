/* Changes a text a word at a time. Nearly every change of a byte is a syntax error, which tries
 * only the front of a reader; one name or operator in place of another gets much further. */
#include <ctype.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed);

struct span {
    size_t start, end;
};

static bool is_in_name(int byte)
{
    return isalnum(byte) || byte == '_';
}

static bool is_in_operator(int byte)
{
    return byte && strchr("!%&*+-./:<=>?^|~", byte);
}

static bool is_in_line(int byte)
{
    return byte != '\n';
}

/* The first run of such bytes at or after a random place. It may be empty. */
static struct span pick(const uint8_t *bytes, size_t size, bool (*belongs)(int), unsigned *seed)
{
    struct span span = {.end = (size_t)rand_r(seed) % size};
    while (span.end < size && !belongs(bytes[span.end]))
        span.end++;
    for (span.start = span.end; span.start > 0 && belongs(bytes[span.start - 1]);)
        span.start--;
    while (span.end < size && belongs(bytes[span.end]))
        span.end++;
    return span;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed)
{
    static bool (*const kinds[])(int) = {is_in_name, is_in_name, is_in_operator, is_in_line, NULL};
    bool (*belongs)(int) = kinds[rand_r(&seed) % (sizeof kinds / sizeof *kinds)];
    if (!belongs || size == 0 || memchr(bytes, 0, size))
        return LLVMFuzzerMutate(bytes, size, room);

    struct span old = pick(bytes, size, belongs, &seed), new = pick(bytes, size, belongs, &seed);
    size_t length = rand_r(&seed) % 8 ? new.end - new.start : 0;
    size_t new_size = size - (old.end - old.start) + length;
    if (new_size > room)
        return size;
    char *copy = strndup((const char *)bytes + new.start, length);
    memmove(bytes + old.start + length, bytes + old.end, size - old.end);
    memcpy(bytes + old.start, copy, length);
    free(copy);
    return new_size;
}
