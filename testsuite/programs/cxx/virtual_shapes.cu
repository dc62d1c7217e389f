// Virtual calls and virtual destructors on objects made by device new in an earlier kernel.
#include <cstdio>

class Shape
{
public:
    __device__ explicit Shape(int *log) : log_(log) {}
    __device__ virtual ~Shape() { *log_ = *log_ * 10 + 1; }
    __device__ virtual int area() const = 0;
    __device__ virtual int corners() const { return 3; }

protected:
    int *log_;
};

class Triangle : public Shape
{
public:
    __device__ Triangle(int *log, int base) : Shape(log), base_(base) {}
    __device__ int area() const override { return base_ * 3; }

private:
    int base_;
};

class Rectangle : public Shape
{
public:
    __device__ Rectangle(int *log, int w, int h) : Shape(log), w_(w), h_(h) {}
    __device__ ~Rectangle() override { *log_ = *log_ * 10 + 2; }
    __device__ int area() const override { return w_ * h_; }
    __device__ int corners() const override { return 4; }

private:
    int w_, h_;
};

class Frame final : public Rectangle
{
public:
    __device__ Frame(int *log, int side) : Rectangle(log, side + 2, side + 2), hole_(side * side) {}
    __device__ ~Frame() override { *log_ = *log_ * 10 + 3; }
    __device__ int area() const override { return Rectangle::area() - hole_; }

private:
    int hole_;
};

__global__ void create(Shape **shapes, int first_size, int *logs)
{
    const int t = threadIdx.x, size = first_size + t;
    logs[t] = 0;
    if (size % 3 == 0)
        shapes[t] = new Triangle(&logs[t], size);
    else if (size % 3 == 1)
        shapes[t] = new Rectangle(&logs[t], size, 5);
    else
        shapes[t] = new Frame(&logs[t], size);
}

__global__ void measure(Shape *const *shapes, int *out)
{
    const Shape &shape = *shapes[blockDim.x - 1 - threadIdx.x];
    out[blockDim.x - 1 - threadIdx.x] = shape.area() * 10 + shape.corners();
}

__global__ void destroy(Shape **shapes)
{
    delete shapes[threadIdx.x];
}

int main()
{
    const int n = 36, first_size = 4;
    int out[2][n] = {}, *d_out;
    Shape **d_shapes;
    cudaMalloc(&d_shapes, n * sizeof(Shape *));
    cudaMalloc(&d_out, sizeof out);
    cudaMemset(d_out, 0xa5, sizeof out);
    create<<<1, n>>>(d_shapes, first_size, d_out + n);
    measure<<<1, n>>>(d_shapes, d_out);
    destroy<<<1, n>>>(d_shapes);
    cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);

    for (int t = 0; t < n; ++t) {
        const int size = first_size + t, kind = size % 3;
        const int measures[3] = {size * 30 + 3, size * 50 + 4, (4 * size + 4) * 10 + 4};
        const int logs[3] = {1, 21, 321};
        if (out[0][t] != measures[kind] || out[1][t] != logs[kind]) {
            std::printf("shape %d: got %d and log %d, want %d and log %d\n", t, out[0][t],
                        out[1][t], measures[kind], logs[kind]);
            return 1;
        }
    }
    std::puts("PASS");
    return 0;
}
