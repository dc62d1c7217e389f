/* tree: Counts the points near each query, by walking a k-d tree with a local stack. */
#include "../../harness/harness.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct { int x, y, left, right; } Node;

int main(int argc, char **argv)
{
    bench_init("tree", argc, argv);
    enum { POINTS = 16384, SIDE = 1024, REACH = 10 };
    int n = bench_size(500, 50000, 500000, 1000000);
    Node *nodes = host_array(POINTS, sizeof *nodes);
    unsigned char *map = host_array(SIDE * SIDE, 1);
    for (int i = 0; i < POINTS; i++) {
        nodes[i] = (Node){random_u32() % SIDE, random_u32() % SIDE, -1, -1};
        map[nodes[i].y * SIDE + nodes[i].x]++;
        for (int at = 0, axis = 0; at != i; axis ^= 1) {
            int *child = (axis ? nodes[i].y < nodes[at].y : nodes[i].x < nodes[at].x) ? &nodes[at].left : &nodes[at].right;
            at = *child = *child < 0 ? i : *child;
        }
    }
    int *queries = host_array(2 * n, sizeof *queries);
    for (int i = 0; i < 2 * n; i++)
        queries[i] = REACH + random_u32() % (SIDE - 2 * REACH);
    Buffer *d_counts = buffer_output(n * sizeof(int));
    Launch launch = {"tree", {blocks_for(n, 128)}, {128},
                     {ARG_INT(n), ARG_INT(REACH), ARG_BUFFER(buffer_input(nodes, POINTS * sizeof *nodes)),
                      ARG_BUFFER(buffer_input(queries, 2 * n * sizeof *queries)), ARG_BUFFER(d_counts)}};
    bench_time(&launch, 1);
    int *got = buffer_download(d_counts);
    bool ok = true;
    for (int i = 0; ok && i < n; i++) {
        int want = 0;
        for (int dy = -REACH; dy <= REACH; dy++)
            for (int dx = -REACH; dx <= REACH; dx++)
                if (dx * dx + dy * dy <= REACH * REACH)
                    want += map[(queries[2 * i + 1] + dy) * SIDE + queries[2 * i] + dx];
        ok = check_equal(i, got[i], want);
    }
    return bench_finish(ok);
}
