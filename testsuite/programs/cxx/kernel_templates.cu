// Kernel templates launched with explicit, deduced and host-template-dependent arguments.
#include <iostream>
#include <vector>

template <typename T, int Tile> __global__ void matmul(const T *a, const T *b, T *c, int n)
{
    __shared__ T tile_a[Tile][Tile];
    __shared__ T tile_b[Tile][Tile];
    const int tx = threadIdx.x, ty = threadIdx.y;
    const int row = blockIdx.y * Tile + ty, col = blockIdx.x * Tile + tx;
    T sum = T();
    for (int base = 0; base < n; base += Tile) {
        tile_a[ty][tx] = row < n && base + tx < n ? a[row * n + base + tx] : T(0);
        tile_b[ty][tx] = col < n && base + ty < n ? b[(base + ty) * n + col] : T(0);
        __syncthreads();
#pragma unroll
        for (int k = 0; k < Tile; ++k)
            sum += tile_a[ty][k] * tile_b[k][tx];
        __syncthreads();
    }
    if (row < n && col < n)
        c[row * n + col] = sum;
}

template <typename T, typename Scalar> __global__ void scale(T *data, Scalar factor)
{
    data[threadIdx.x] *= factor;
}

template <int Amount, typename T = int> __global__ void shift(T *data)
{
    data[threadIdx.x] += Amount;
}

template <typename T, int Tile> bool run(const char *name, int n)
{
    std::vector<T> a(n * n), b(n * n), c(n * n);
    for (int i = 0; i < n * n; ++i) {
        a[i] = static_cast<T>(i % 7 - 3);
        b[i] = static_cast<T>(i % 11 - 4);
    }
    const size_t bytes = a.size() * sizeof(T);
    T *d_a, *d_b, *d_c;
    cudaMalloc(&d_a, bytes);
    cudaMalloc(&d_b, bytes);
    cudaMalloc(&d_c, bytes);
    cudaMemcpy(d_a, a.data(), bytes, cudaMemcpyHostToDevice);
    cudaMemcpy(d_b, b.data(), bytes, cudaMemcpyHostToDevice);
    cudaMemset(d_c, 0x11, bytes);

    const int blocks = (n + Tile - 1) / Tile;
    matmul<T, Tile><<<dim3(blocks, blocks), dim3(Tile, Tile)>>>(d_a, d_b, d_c, n);
    scale<<<1, n * n>>>(d_c, short(-3));
    shift<1000><<<1, n * n>>>(d_c);
    shift<(Tile > 4 ? Tile : -Tile), T><<<1, n * n>>>(d_c);
    cudaMemcpy(c.data(), d_c, bytes, cudaMemcpyDeviceToHost);
    cudaFree(d_a);
    cudaFree(d_b);
    cudaFree(d_c);

    for (int i = 0; i < n * n; ++i) {
        double dot = 0;
        for (int k = 0; k < n; ++k)
            dot += a[i / n * n + k] * b[k * n + i % n];
        const double want = -3 * dot + 1000 + (Tile > 4 ? Tile : -Tile);
        if (c[i] != want) {
            std::cout << name << " element " << i << ": got " << c[i] << ", want " << want << "\n";
            return false;
        }
    }
    return true;
}

int main()
{
    if (!run<int, 4>("int", 10) || !run<float, 8>("float", 13) || !run<double, 5>("double", 10))
        return 1;
    std::cout << "PASS" << std::endl;
    return 0;
}
