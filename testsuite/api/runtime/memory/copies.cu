// Copies and fills in one, two and three dimensions, and those of device variables.
// RUN: ptxcc -run %s
#include "../expect.h"

const cudaMemcpyKind in = cudaMemcpyHostToDevice, out = cudaMemcpyDeviceToHost;
const char letters[] = "abcdefghijklmnopqrstuvwx";

__constant__ int table[4] = {1, 2, 3, 4};
__device__ int sum;
static int not_a_symbol;

static char *device_dots(size_t size)
{
    char *dots = (char *)device_zeros(size / sizeof(int));
    OK(cudaMemset(dots, '.', size));
    return dots;
}

static bool holds(const char *on_device, const char *text)
{
    char copy[64] = "";
    OK(cudaMemcpy(copy, on_device, strlen(text), out));
    return !strcmp(copy, text);
}

static void test_bytes()
{
    char *first = device_dots(8), *second = device_dots(8), text[9] = "";
    OK(cudaMemcpy(first + 1, letters, 3, in));
    OK(cudaMemcpy(second + 4, first, 4, cudaMemcpyDeviceToDevice));
    OK(cudaMemcpy(second, letters + 9, 1, cudaMemcpyDefault));
    OK(cudaMemcpy(text, letters, 2, cudaMemcpyHostToHost));
    OK(cudaMemcpy(NULL, NULL, 0, in));
    CHECK(holds(second, "j....abc") && !strcmp(text, "ab"));
    FAILS(InvalidValue, cudaMemcpy(first, letters, 9, in));
    FAILS(InvalidValue, cudaMemcpy(text, letters, 1, in));
    FAILS(InvalidValue, cudaMemcpy(text, NULL, 1, out));
    FAILS(InvalidMemcpyDirection, cudaMemcpy(first, letters, 1, no_direction));

    OK(cudaMemcpyPeer(first, 0, second, 0, 1));
    OK(cudaMemcpyPeerAsync(first + 7, 0, second + 7, 0, 1));
    CHECK(holds(first, "jabc...c"));
    FAILS(InvalidDevice, cudaMemcpyPeer(first, no_device, second, 0, 1));
    FAILS(InvalidDevice, cudaMemcpyPeerAsync(first, 0, second, no_device, 1));

    OK(cudaMemset(first, 0x100 + '-', 2));
    OK(cudaMemsetAsync(first + 6, '+', 1));
    CHECK(holds(first, "--bc..+c"));
    FAILS(InvalidValue, cudaMemset(first, 0, 9));
    FAILS(InvalidValue, cudaMemsetAsync(text, 0, 1));
}

/* Pageable memory may be changed as soon as the call returns. Pinned memory is read later. */
static void test_when_the_source_is_read()
{
    char *target = device_dots(4), pageable = 'a', *pinned = NULL;
    cudaStream_t stream = new_stream();
    OK(cudaMallocHost(&pinned, 1));
    *pinned = 'a';
    OK(cudaMemcpyAsync(target, &pageable, 1, in, stream));
    Gate gate(stream);
    OK(cudaMemcpyAsync(target + 1, pinned, 1, in, stream));
    pageable = *pinned = 'b';
    gate.open();
    CHECK(holds(target, "ab.."));
    FAILS(InvalidMemcpyDirection, cudaMemcpyAsync(target, pinned, 1, no_direction, stream));
    FAILS(InvalidValue, cudaMemcpyAsync(target + 4, pinned, 1, in, stream));
}

static void test_rectangles()
{
    char *rows = device_dots(12);
    OK(cudaMemcpy2D(rows, 4, letters, 5, 2, 3, in));
    OK(cudaMemcpy2DAsync(rows + 3, 8, letters, 1, 1, 2, in));
    CHECK(holds(rows, "ab.afg..kl.b"));
    FAILS(InvalidPitchValue, cudaMemcpy2D(rows, 4, letters, 8, 5, 2, in));
    FAILS(InvalidValue, cudaMemcpy2D(rows, 4, letters, 4, 4, 4, in));
    FAILS(InvalidMemcpyDirection, cudaMemcpy2D(rows, 4, letters, 4, 4, 1, no_direction));
    FAILS(InvalidPitchValue, cudaMemcpy2DAsync(rows, 4, letters, 2, 3, 2, in));

    OK(cudaMemset2D(rows, 4, '-', 1, 3));
    OK(cudaMemset2DAsync(rows + 2, 4, '+', 2, 2));
    CHECK(holds(rows, "-b++-g++-l.b"));
    FAILS(InvalidValue, cudaMemset2D(rows, 4, 0, 5, 2));
    FAILS(InvalidValue, cudaMemset2DAsync(rows, 4, 0, 4, 4));
}

static void test_boxes()
{
    char *box = device_dots(24);
    cudaMemcpy3DParms copy = {};
    copy.srcPtr = make_cudaPitchedPtr((void *)letters, 4, 4, 3);
    copy.dstPtr = make_cudaPitchedPtr(box, 6, 6, 2);
    copy.srcPos = make_cudaPos(1, 1, 0);
    copy.extent = make_cudaExtent(2, 2, 2);
    copy.kind = in;
    OK(cudaMemcpy3D(&copy));
    copy.dstPos.x = 4;
    OK(cudaMemcpy3DAsync(&copy));
    CHECK(holds(box, "fg..fgjk..jkrs..rsvw..vw"));

    OK(cudaMemset3D(copy.dstPtr, '-', make_cudaExtent(3, 1, 2)));
    OK(cudaMemset3DAsync(copy.dstPtr, '+', make_cudaExtent(1, 2, 1)));
    CHECK(holds(box, "+--.fg+k..jk---.rsvw..vw"));
    FAILS(InvalidValue, cudaMemset3D(copy.dstPtr, 0, make_cudaExtent(1, 3, 2)));
    FAILS(InvalidValue, cudaMemset3DAsync(copy.dstPtr, 0, make_cudaExtent(1, 2, 3)));

    FAILS(InvalidValue, cudaMemcpy3D(NULL));
    copy.extent.width = 5;
    FAILS(InvalidPitchValue, cudaMemcpy3D(&copy));
    copy.extent.width = 1;
    copy.kind = no_direction;
    FAILS(InvalidMemcpyDirection, cudaMemcpy3DAsync(&copy));
}

__global__ void add_up()
{
    sum = table[0] + table[1] + table[2] + table[3];
}

static void test_symbols()
{
    int value = 20, *address = NULL;
    size_t size = 0;
    OK(cudaMemcpyToSymbol(table, &value, 4, 4));
    OK(cudaMemcpyToSymbolAsync(table, &value, 4, 12, in, 0));
    add_up<<<1, 1>>>();
    OK(cudaMemcpyFromSymbol(&value, sum, 4));
    CHECK(value == 44);
    OK(cudaMemcpyFromSymbolAsync(&value, table, 4, 8, out, 0));
    OK(cudaGetSymbolAddress((void **)&address, sum));
    OK(cudaGetSymbolSize(&size, table));
    CHECK(fetch(address) == 44 && value == 3 && size == sizeof table);

    FAILS(InvalidSymbol, cudaMemcpyToSymbol(not_a_symbol, &value, 4));
    FAILS(InvalidSymbol, cudaMemcpyFromSymbol(&value, "sum", 4));
    FAILS(InvalidSymbol, cudaGetSymbolAddress((void **)&address, not_a_symbol));
    FAILS(InvalidSymbol, cudaGetSymbolSize(&size, not_a_symbol));
    FAILS(InvalidValue, cudaMemcpyToSymbol(table, &value, 4, 16));
    FAILS(InvalidMemcpyDirection, cudaMemcpyToSymbolAsync(sum, &value, 4, 0, out, 0));
    FAILS(InvalidMemcpyDirection, cudaMemcpyFromSymbolAsync(&value, sum, 4, 0, in, 0));
    FAILS(InvalidValue, cudaFree(address));
}

int main()
{
    test_bytes();
    test_when_the_source_is_read();
    test_rectangles();
    test_boxes();
    test_symbols();
    return verdict();
}
