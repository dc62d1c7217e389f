/* sobel: A Sobel filter over bytes, in 16x16 blocks. */
#include "../../harness/harness.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static inline int edge(const unsigned char *in, int x, int y, int width, int height)
{
    if (x == 0 || y == 0 || x == width - 1 || y == height - 1)
        return 0;
    int above = (y - 1) * width + x, at = y * width + x, below = (y + 1) * width + x;
    int gx = in[above + 1] + 2 * in[at + 1] + in[below + 1] - in[above - 1] - 2 * in[at - 1] - in[below - 1];
    int gy = in[below - 1] + 2 * in[below] + in[below + 1] - in[above - 1] - 2 * in[above] - in[above + 1];
    int size = abs(gx) + abs(gy);
    return size > 254 ? 254 : size;
}

int main(int argc, char **argv)
{
    bench_init("sobel", argc, argv);
    int width = bench_size(250, 2500, 7900, 7900), height = bench_size(160, 1600, 5060, 5060), n = width * height;
    unsigned char *in = host_array(n, 1);
    for (int i = 0; i < n; i++)
        in[i] = i % width / 16 + random_u32() % 64;
    Buffer *d_out = buffer_output(n);
    Launch launch = {"sobel", {blocks_for(width, 16), blocks_for(height, 16)}, {16, 16},
                     {ARG_INT(width), ARG_INT(height), ARG_BUFFER(buffer_input(in, n)), ARG_BUFFER(d_out)}};
    bench_time(&launch, 1);
    unsigned char *got = buffer_download(d_out);
    bool ok = true;
    for (int i = 0; ok && i < n; i++)
        ok = check_equal(i, got[i], edge(in, i % width, i / width, width, height));
    return bench_finish(ok);
}
