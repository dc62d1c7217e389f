/* spmv: indirect loads, over rows of uneven length. */
#include "../../harness/harness.h"

enum { BLOCK = 128, MAX_ROW_LENGTH = 32 };

typedef struct {
    int rows, entries;
    int32_t *row_start, *columns;
    float *values;
} Matrix;

/* A square matrix with 0 to MAX_ROW_LENGTH entries in each row, in any columns. */
static Matrix random_matrix(int rows)
{
    Matrix a = {.rows = rows, .row_start = host_array(rows + 1, sizeof *a.row_start)};
    for (int row = 0; row < rows; row++) {
        a.entries += (int)(random_u32() % (MAX_ROW_LENGTH + 1));
        a.row_start[row + 1] = a.entries;
    }
    a.columns = host_array(a.entries, sizeof *a.columns);
    for (int j = 0; j < a.entries; j++)
        a.columns[j] = (int32_t)(random_u32() % (uint32_t)rows);
    a.values = random_floats(a.entries, -1, 1);
    return a;
}

static bool verify(const Matrix *a, const float *x, const float *got)
{
    for (int row = 0; row < a->rows; row++) {
        double sum = 0;
        for (int j = a->row_start[row]; j < a->row_start[row + 1]; j++)
            sum += (double)a->values[j] * x[a->columns[j]];
        if (!check_near(row, got[row], sum, 2e-5))
            return false;
    }
    return true;
}

int main(int argc, char **argv)
{
    bench_init("spmv", argc, argv);
    int rows = bench_size(5001, 500001, 5000001, 4000001);
    Matrix a = random_matrix(rows);
    float *x = random_floats(rows, -1, 1);

    Buffer *d_row_start = buffer_input(a.row_start, (rows + 1) * sizeof *a.row_start);
    Buffer *d_columns = buffer_input(a.columns, a.entries * sizeof *a.columns);
    Buffer *d_values = buffer_input(a.values, a.entries * sizeof *a.values);
    Buffer *d_x = buffer_input(x, rows * sizeof *x);
    Buffer *d_y = buffer_output(rows * sizeof(float));
    Launch launch = {
        .kernel = "spmv",
        .grid = {blocks_for(rows, BLOCK)},
        .block = {BLOCK},
        .args = {ARG_INT(rows), ARG_BUFFER(d_row_start), ARG_BUFFER(d_columns),
                 ARG_BUFFER(d_values), ARG_BUFFER(d_x), ARG_BUFFER(d_y)},
    };
    bench_time(&launch, 1);
    return bench_finish(verify(&a, x, buffer_download(d_y)));
}
