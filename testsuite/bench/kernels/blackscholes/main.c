/* blackscholes: exponentials, logarithms, square roots and divisions. */
#include "../../harness/harness.h"

#include <math.h>

enum { BLOCK = 128 };

static const float RATE = 0.03f, VOLATILITY = 0.25f;

static double normal_cdf(double x)
{
    return erfc(-x / sqrt(2)) / 2;
}

static bool verify(int n, const float *spots, const float *strikes, const float *years,
                   const float *got_calls, const float *got_puts)
{
    for (int i = 0; i < n; i++) {
        double spot = spots[i], strike = strikes[i], term = years[i];
        double spread = VOLATILITY * sqrt(term);
        double d1 = (log(spot / strike) + RATE * term) / spread + spread / 2;
        double discounted = strike * exp(-RATE * term);
        double call = spot * normal_cdf(d1) - discounted * normal_cdf(d1 - spread);
        double put = call - spot + discounted; /* put-call parity */
        double tolerance = 2e-6 * (spot + strike);
        if (!check_near(i, got_calls[i], call, tolerance) ||
            !check_near(i, got_puts[i], put, tolerance))
            return false;
    }
    return true;
}

int main(int argc, char **argv)
{
    bench_init("blackscholes", argc, argv);
    int n = bench_size(6001, 600001, 6000001, 12000001);
    size_t bytes = n * sizeof(float);
    float *spots = random_floats(n, 40, 160);
    float *strikes = random_floats(n, 60, 140);
    float *years = random_floats(n, 0.25f, 5);

    Buffer *d_spots = buffer_input(spots, bytes);
    Buffer *d_strikes = buffer_input(strikes, bytes);
    Buffer *d_years = buffer_input(years, bytes);
    Buffer *d_calls = buffer_output(bytes);
    Buffer *d_puts = buffer_output(bytes);
    Launch launch = {
        .kernel = "blackscholes",
        .grid = {blocks_for(n, BLOCK)},
        .block = {BLOCK},
        .args = {ARG_INT(n), ARG_FLOAT(RATE), ARG_FLOAT(VOLATILITY), ARG_BUFFER(d_spots),
                 ARG_BUFFER(d_strikes), ARG_BUFFER(d_years), ARG_BUFFER(d_calls),
                 ARG_BUFFER(d_puts)},
    };
    bench_time(&launch, 1);
    return bench_finish(
        verify(n, spots, strikes, years, buffer_download(d_calls), buffer_download(d_puts)));
}
