/* bfs: One level of a breadth-first search, with a thread for each vertex. */
#include "../../harness/harness.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

int main(int argc, char **argv)
{
    bench_init("bfs", argc, argv);
    int n = bench_size(3000, 300000, 3000000, 4000000);
    int *first = host_array(n + 1, sizeof(int)), *depth = host_array(n, sizeof(int));
    for (int v = 0; v < n; v++) {
        first[v + 1] = first[v] + 1 + (random_u32() % 50 ? random_u32() % 10 : random_u32() % 100);
        depth[v] = v % 300 ? -1 : 0;
    }
    int *edges = host_array(first[n], sizeof(int));
    for (int e = 0; e < first[n]; e++)
        edges[e] = random_u32() % n;
    Buffer *d_first = buffer_input(first, (n + 1) * sizeof(int)), *d_edges = buffer_input(edges, first[n] * sizeof(int));
    Buffer *d_depth = buffer_inout(depth, n * sizeof(int));
    Launch launches[4];
    for (int level = 0; level < 4; level++)
        launches[level] = (Launch){"bfs", {blocks_for(n, 512)}, {512},
                                   {ARG_INT(n), ARG_INT(level), ARG_BUFFER(d_first), ARG_BUFFER(d_edges), ARG_BUFFER(d_depth)}};
    bench_time(launches, 4);
    for (int level = 0; level < 4; level++)
        for (int v = 0; v < n; v++)
            for (int e = first[v]; depth[v] == level && e < first[v + 1]; e++)
                if (depth[edges[e]] < 0)
                    depth[edges[e]] = level + 1;
    int *got = buffer_download(d_depth);
    bool ok = true;
    for (int v = 0; ok && v < n; v++)
        ok = check_equal(v, got[v], depth[v]);
    return bench_finish(ok);
}
