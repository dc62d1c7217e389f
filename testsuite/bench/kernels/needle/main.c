/* needle: Needleman-Wunsch on 16x16 tiles: 16 threads a block, and a barrier for each diagonal. */
#include "../../harness/harness.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define TILE 16
#define GAP 3
static inline int larger(int a, int b) { return a > b ? a : b; }

int main(int argc, char **argv)
{
    bench_init("needle", argc, argv);
    int tiles = bench_size(80, 8000, 80000, 160000), n = tiles * TILE * TILE;
    int *similarity = host_array(n, sizeof(int));
    for (int i = 0; i < n; i++)
        similarity[i] = (int)(random_u32() % 12) - 4;
    Buffer *d_scores = buffer_output(n * sizeof(int));
    Launch launch = {"needle", {tiles}, {TILE}, {ARG_BUFFER(buffer_input(similarity, n * sizeof(int))), ARG_BUFFER(d_scores)}};
    bench_time(&launch, 1);
    int *got = buffer_download(d_scores), score[TILE + 1][TILE + 1];
    for (int i = 0; i <= TILE; i++)
        score[0][i] = score[i][0] = -GAP * i;
    bool ok = true;
    for (int i = 0; ok && i < n; i++) {
        int x = i % TILE + 1, y = i / TILE % TILE + 1;
        score[y][x] = larger(score[y - 1][x - 1] + similarity[i], larger(score[y][x - 1], score[y - 1][x]) - GAP);
        ok = check_equal(i, got[i], score[y][x]);
    }
    return bench_finish(ok);
}
