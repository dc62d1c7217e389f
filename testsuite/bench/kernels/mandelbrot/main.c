/* mandelbrot: a loop whose trip count differs between neighbouring threads. */
#include "../../harness/harness.h"

#include <math.h>

enum { BLOCK = 16, LIMIT = 256 };

static const float LEFT = -2.1f, TOP = -1.2f, SPAN = 3.0f;

/* Near the edge of the set the count depends on rounding, and so on which
 * multiply-adds a compiler fuses. This follows the orbit in double precision
 * with a bound on how far a single-precision orbit can have strayed from it,
 * and accepts only the counts within that bound: for most pixels, just one. */
static bool check_pixel(size_t index, int got, double c_re, double c_im)
{
    const double error_per_step = 2e-6;
    double re = 0, im = 0, error = 0;
    int fewest = LIMIT, most = 0;
    for (; most < LIMIT; most++) {
        double radius = sqrt(re * re + im * im);
        if (fewest == LIMIT && radius + error > 2)
            fewest = most;
        if (radius - error > 2)
            break;
        error = (2 * radius + error) * error + error_per_step;
        double next_re = re * re - im * im + c_re;
        im = 2 * re * im + c_im;
        re = next_re;
    }
    return check_near(index, got, (fewest + most) / 2.0, (most - fewest) / 2.0);
}

static bool verify(int width, int height, double pixel, const int32_t *got)
{
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            if (!check_pixel(y * width + x, got[y * width + x], LEFT + x * pixel, TOP + y * pixel))
                return false;
    return true;
}

int main(int argc, char **argv)
{
    bench_init("mandelbrot", argc, argv);
    int width = bench_size(60, 600, 1900, 2400);
    int height = width * 4 / 5;
    float pixel = SPAN / (float)width;

    Buffer *d_counts = buffer_output((size_t)width * height * sizeof(int32_t));
    Launch launch = {
        .kernel = "mandelbrot",
        .grid = {blocks_for(width, BLOCK), blocks_for(height, BLOCK)},
        .block = {BLOCK, BLOCK},
        .args = {ARG_INT(width), ARG_INT(height), ARG_FLOAT(LEFT), ARG_FLOAT(TOP), ARG_FLOAT(pixel),
                 ARG_INT(LIMIT), ARG_BUFFER(d_counts)},
    };
    bench_time(&launch, 1);
    return bench_finish(verify(width, height, pixel, buffer_download(d_counts)));
}
