// A vec3 class with constructors and operators; host code with <vector>, <iostream> and <chrono>.
#include <chrono>
#include <iostream>
#include <vector>

class vec3
{
public:
    __host__ __device__ vec3() : e{0, 0, 0} {}
    __host__ __device__ explicit vec3(float all) : vec3(all, all, all) {}
    __host__ __device__ vec3(float x, float y, float z) : e{x, y, z} {}
    __host__ __device__ float operator[](int i) const { return e[i]; }
    __host__ __device__ float &operator[](int i) { return e[i]; }
    __host__ __device__ vec3 operator-() const { return vec3(-e[0], -e[1], -e[2]); }
    __host__ __device__ vec3 &operator+=(const vec3 &other)
    {
        for (int i = 0; i < 3; ++i)
            e[i] += other.e[i];
        return *this;
    }
    friend __host__ __device__ vec3 operator*(float s, const vec3 &v)
    {
        return {s * v.e[0], s * v.e[1], s * v.e[2]};
    }

private:
    float e[3];
};

__host__ __device__ inline vec3 operator+(vec3 a, const vec3 &b)
{
    return a += b;
}
__host__ __device__ inline vec3 operator-(const vec3 &a, const vec3 &b)
{
    return a + -b;
}

struct Particle {
    vec3 position, velocity;
};

__global__ void integrate(const Particle *in, vec3 gravity, float dt, int steps, vec3 *out, int n)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    Particle p = in[i];
    for (int s = 0; s < steps; ++s)
        p.position += dt * (p.velocity += dt * gravity);
    p.position[i % 3] *= 2.0f;
    out[i] = p.position - vec3(1.5f) + vec3();
}

int main()
{
    const int n = 100, steps = 8;
    const float dt = 0.25f; // every value below is exact in a float
    const vec3 gravity(0.5f, -10.0f, 2.0f);
    std::vector<Particle> particles;
    for (int i = 0; i < n; ++i)
        particles.push_back({vec3(i, -i, i % 5), vec3(1, i % 7, -0.5f * i)});
    std::vector<vec3> out(n);

    Particle *d_in;
    vec3 *d_out;
    cudaMalloc(&d_in, n * sizeof(Particle));
    cudaMalloc(&d_out, n * sizeof(vec3));
    cudaMemcpy(d_in, particles.data(), n * sizeof(Particle), cudaMemcpyHostToDevice);
    cudaMemset(d_out, 0xff, n * sizeof(vec3));
    const auto start = std::chrono::steady_clock::now();
    integrate<<<(n + 31) / 32, 32>>>(d_in, gravity, dt, steps, d_out, n);
    cudaDeviceSynchronize();
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    cudaMemcpy(out.data(), d_out, n * sizeof(vec3), cudaMemcpyDeviceToHost);
    if (elapsed.count() < 0) {
        std::cout << "the steady clock ran backwards\n";
        return 1;
    }

    for (int i = 0; i < n; ++i) {
        for (int k = 0; k < 3; ++k) {
            const double moved = particles[i].position[k] + steps * dt * particles[i].velocity[k] +
                                 steps * (steps + 1) / 2 * dt * dt * gravity[k];
            const double want = (k == i % 3 ? 2 : 1) * moved - 1.5;
            if (out[i][k] != want) {
                std::cout << "particle " << i << ", axis " << k << ": got " << out[i][k]
                          << ", want " << want << "\n";
                return 1;
            }
        }
    }
    std::cout << "PASS" << std::endl;
    return 0;
}
