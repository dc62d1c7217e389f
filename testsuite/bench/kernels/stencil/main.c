/* stencil: a 2-D grid of threads, neighbouring loads and a border test. */
#include "../../harness/harness.h"

enum { BLOCK_X = 32, BLOCK_Y = 8 };

static const float RATE = 0.2f;

static bool verify(int width, int height, const float *in, const float *got)
{
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            int at = y * width + x;
            double want = in[at];
            if (x > 0 && x < width - 1 && y > 0 && y < height - 1) {
                double around = (double)in[at - 1] + in[at + 1] + in[at - width] + in[at + width];
                want += RATE * (around - 4 * want);
            }
            if (!check_near(at, got[at], want, 1e-6))
                return false;
        }
    }
    return true;
}

int main(int argc, char **argv)
{
    bench_init("stencil", argc, argv);
    int width = bench_size(410, 4100, 13000, 8200);
    int height = bench_size(290, 2900, 9150, 5800);
    size_t count = (size_t)width * height, bytes = count * sizeof(float);
    float *in = random_floats(count, 0, 1);

    Buffer *d_in = buffer_input(in, bytes);
    Buffer *d_out = buffer_output(bytes);
    Launch launch = {
        .kernel = "stencil",
        .grid = {blocks_for(width, BLOCK_X), blocks_for(height, BLOCK_Y)},
        .block = {BLOCK_X, BLOCK_Y},
        .args = {ARG_INT(width), ARG_INT(height), ARG_FLOAT(RATE), ARG_BUFFER(d_in),
                 ARG_BUFFER(d_out)},
    };
    bench_time(&launch, 1);
    return bench_finish(verify(width, height, in, buffer_download(d_out)));
}
