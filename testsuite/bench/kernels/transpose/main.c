/* transpose: address arithmetic and strided shared-memory loads. */
#include "../../harness/harness.h"

enum { TILE = 32, ROWS = 8 };

static bool verify(int width, int height, const float *in, const float *got)
{
    for (int x = 0; x < width; x++)
        for (int y = 0; y < height; y++)
            if (!check_near(x * height + y, got[x * height + y], in[y * width + x], 0))
                return false;
    return true;
}

int main(int argc, char **argv)
{
    bench_init("transpose", argc, argv);
    int width = bench_size(290, 2900, 9150, 8200);
    int height = bench_size(210, 2100, 6650, 5800);
    size_t count = (size_t)width * height, bytes = count * sizeof(float);
    float *in = random_floats(count, -1, 1);

    Buffer *d_in = buffer_input(in, bytes);
    Buffer *d_out = buffer_output(bytes);
    Launch launch = {
        .kernel = "transpose",
        .grid = {blocks_for(width, TILE), blocks_for(height, TILE)},
        .block = {TILE, ROWS},
        .args = {ARG_INT(width), ARG_INT(height), ARG_BUFFER(d_in), ARG_BUFFER(d_out)},
    };
    bench_time(&launch, 1);
    return bench_finish(verify(width, height, in, buffer_download(d_out)));
}
