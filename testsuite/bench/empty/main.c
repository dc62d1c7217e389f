/* empty: one launch and its synchronisation. */
#include "../harness/harness.h"

int main(int argc, char **argv)
{
    bench_init("empty", argc, argv);
    Launch launch = {.kernel = "empty", .grid = {1}, .block = {1}, .args = {ARG_INT(0)}};
    bench_time(&launch, 1);
    return bench_finish(true);
}
