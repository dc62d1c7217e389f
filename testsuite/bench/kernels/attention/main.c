/* attention: Naive causal attention: a thread for each query, with its scores in a local array. */
#include "../../harness/harness.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define LENGTH 128
#define MOST_WIDTH 64

int main(int argc, char **argv)
{
    bench_init("attention", argc, argv);
    int heads = bench_size(1, 32, 320, 1056), width = 32, n = heads * LENGTH * width;
    float *q = random_floats(n, -1, 1), *k = random_floats(n, -1, 1), *v = random_floats(n, -1, 1);
    Buffer *d_out = buffer_output(n * 4);
    Launch launch = {"attention", {heads}, {LENGTH},
                     {ARG_INT(width), ARG_BUFFER(buffer_input(q, n * 4)), ARG_BUFFER(buffer_input(k, n * 4)),
                      ARG_BUFFER(buffer_input(v, n * 4)), ARG_BUFFER(d_out)}};
    bench_time(&launch, 1);
    float *got = buffer_download(d_out);
    bool ok = true;
    for (int row = 0; ok && row < heads * LENGTH; row++) {
        double sums[MOST_WIDTH] = {0}, total = 0;
        for (int j = row - row % LENGTH; j <= row; j++) {
            double score = 0;
            for (int d = 0; d < width; d++)
                score += (double)q[row * width + d] * k[j * width + d];
            total += score = exp(score / 4);
            for (int d = 0; d < width; d++)
                sums[d] += score * v[j * width + d];
        }
        for (int d = 0; ok && d < width; d++)
            ok = check_near(row * width + d, got[row * width + d], sums[d] / total, 1e-5);
    }
    return bench_finish(ok);
}
