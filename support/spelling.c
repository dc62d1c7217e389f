/* Damerau-Levenshtein edit distance: swapping two neighbours is one edit. A change of case counts
 * as half an edit. */
#include "support/spelling.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_NAME = 63, EDIT = 2, CASE_CHANGE = 1 };

static uint32_t smaller(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

static uint32_t replacement_cost(char a, char b)
{
    if (a == b)
        return 0;
    return tolower((unsigned char)a) == tolower((unsigned char)b) ? CASE_CHANGE : EDIT;
}

static uint32_t distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    uint32_t cost[LONGEST_NAME + 1][LONGEST_NAME + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = (uint32_t)(i + j) * EDIT;
                continue;
            }
            cost[i][j] = smaller(smaller(cost[i - 1][j], cost[i][j - 1]) + EDIT,
                                 cost[i - 1][j - 1] + replacement_cost(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = smaller(cost[i][j], cost[i - 2][j - 2] + EDIT);
        }
    }
    return cost[a_length][b_length];
}

void spelling_consider(struct spelling *spelling, const char *candidate)
{
    size_t written_length = strlen(spelling->written), length = strlen(candidate);
    size_t edits = written_length / 3; /* the most that still looks like the same word */
    if (written_length > LONGEST_NAME || length > LONGEST_NAME || length > written_length + edits ||
        written_length > length + edits)
        return;

    uint32_t found = distance(spelling->written, written_length, candidate, length);
    if (found > 0 && found <= edits * EDIT + CASE_CHANGE &&
        (!spelling->nearest || found < spelling->distance)) {
        spelling->nearest = candidate;
        spelling->distance = found;
    }
}
