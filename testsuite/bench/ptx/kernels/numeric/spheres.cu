// One ray for each pixel, with small structs, operators and early returns.
// LAUNCH: --grid 4,4 --block 16,16 64 24 FLOATS f32[4096]
struct Vector {
    float x, y, z;
};
struct Sphere {
    Vector centre;
    float radius;
};

__device__ Vector operator-(Vector a, Vector b)
{
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}
__device__ Vector operator*(Vector a, float k)
{
    return {a.x * k, a.y * k, a.z * k};
}
__device__ float dot(const Vector &a, const Vector &b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

__device__ bool hits(const Sphere &sphere, Vector origin, Vector direction, float &distance)
{
    Vector offset = sphere.centre - origin;
    float along = dot(offset, direction);
    if (along < 0)
        return false;
    float inside = sphere.radius * sphere.radius * 0.04f - dot(offset, offset) + along * along;
    if (inside < 0)
        return false;
    distance = along - sqrtf(inside);
    return true;
}

extern "C" __global__ void spheres(int side, int count, const Sphere *scene, float *depths)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    Vector direction = {x / (float)side - 0.5f, y / (float)side - 0.5f, 1}, origin = {0, 0, -2};
    direction = direction * rsqrtf(dot(direction, direction));
    float nearest = 100;
    for (int i = 0; i < count; i++) {
        float distance;
        if (hits(scene[i], origin, direction, distance) && distance < nearest)
            nearest = distance;
    }
    depths[y * side + x] = nearest;
}
