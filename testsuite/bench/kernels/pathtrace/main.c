/* pathtrace: A path tracer over spheres: structs, real calls and divergent bounces, in 8x8 blocks. */
#include "../../harness/harness.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct { float x, y, z; } Vec;
typedef struct { Vec origin, direction; } Ray;
typedef struct { Vec centre; float radius; Vec colour; int kind; } Sphere;
typedef struct { Vec point, normal; int sphere; } Hit;

static inline Vec vec(float x, float y, float z) { Vec v = {x, y, z}; return v; }
static inline Vec along(Vec a, Vec b, float t) { return vec(a.x + b.x * t, a.y + b.y * t, a.z + b.z * t); }
static inline float inner(Vec a, Vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline Vec unit(Vec a) { return along(vec(0, 0, 0), a, 1.0f / sqrtf(inner(a, a))); }
static inline float uniform(unsigned *seed)
{
    *seed = *seed * 1664525u + 1013904223u;
    return (*seed >> 8) * (1.0f / 16777216.0f);
}

static int intersect(const Sphere *spheres, int count, const Ray *ray, Hit *hit)
{
    float nearest = 1e30f;
    int found = -1;
    for (int i = 0; i < count; i++) {
        Vec offset = along(ray->origin, spheres[i].centre, -1.0f);
        float b = inner(offset, ray->direction);
        float d = b * b - inner(offset, offset) + spheres[i].radius * spheres[i].radius;
        if (d > 0) {
            float t = -b - sqrtf(d);
            if (t > 0.01f && t < nearest) {
                nearest = t;
                found = i;
            }
        }
    }
    if (found < 0)
        return 0;
    hit->point = along(ray->origin, ray->direction, nearest);
    hit->normal = unit(along(hit->point, spheres[found].centre, -1.0f));
    hit->sphere = found;
    return 1;
}

static Ray scatter(Ray ray, const Hit *hit, int kind, unsigned *seed)
{
    Vec ball;
    do {
        ball.x = 2 * uniform(seed) - 1;
        ball.y = 2 * uniform(seed) - 1;
        ball.z = 2 * uniform(seed) - 1;
    } while (inner(ball, ball) >= 1);
    ray.origin = hit->point;
    if (kind == 0) {
        ray.direction = unit(along(hit->normal, ball, 0.99f));
    } else {
        Vec mirrored = along(ray.direction, hit->normal, -2 * inner(ray.direction, hit->normal));
        ray.direction = unit(along(mirrored, ball, 0.1f * (kind - 1)));
    }
    return ray;
}

static inline Vec shade(int x, int y, int side, int samples, const Sphere *spheres, int count)
{
    unsigned seed = (y * side + x) * 2654435761u;
    Vec sum = vec(0, 0, 0);
    for (int s = 0; s < samples; s++) {
        float u = (x + uniform(&seed)) / side - 0.5f;
        float v = (y + uniform(&seed)) / side - 0.8f;
        Ray ray = {vec(0, 2.5f, -7), unit(vec(u, v, 1))};
        Vec weight = vec(1, 1, 1);
        for (int depth = 0; depth < 8; depth++) {
            Hit hit;
            if (!intersect(spheres, count, &ray, &hit)) {
                sum = along(sum, weight, 0.6f + 0.4f * ray.direction.y);
                break;
            }
            Vec colour = spheres[hit.sphere].colour;
            weight = vec(weight.x * colour.x, weight.y * colour.y, weight.z * colour.z);
            ray = scatter(ray, &hit, spheres[hit.sphere].kind, &seed);
        }
    }
    return sum;
}

int main(int argc, char **argv)
{
    bench_init("pathtrace", argc, argv);
    int side = bench_size(16, 160, 504, 640), samples = 4, count = 24;
    Sphere *spheres = host_array(count, sizeof *spheres);
    spheres[0] = (Sphere){{0, -30, 0}, 30, {0.6f, 0.6f, 0.6f}, 0};
    for (int i = 1; i < count; i++) {
        Sphere *s = &spheres[i];
        s->radius = random_float(0.3f, 0.7f);
        int row = i / 5, column = i % 5;
        s->centre = vec(column * 1.4f - 2.8f, s->radius, row * 1.4f - 2.8f);
        s->colour = vec(random_float(0.4f, 1), 0.8f, 0.7f);
        s->kind = i % 3;
    }
    Buffer *d_image = buffer_output(side * side * sizeof(Vec));
    Launch launch = {"pathtrace", {side / 8, side / 8}, {8, 8},
                     {ARG_INT(side), ARG_INT(samples), ARG_BUFFER(buffer_input(spheres, count * sizeof *spheres)),
                      ARG_INT(count), ARG_BUFFER(d_image)}};
    bench_time(&launch, 1);
    /* Rounding sends a few paths another way, so 2% of the pixels may differ, within their range. */
    Vec *got = buffer_download(d_image);
    int different = 0;
    bool ok = true;
    for (int i = 0; ok && i < side * side; i++) {
        Vec error = along(got[i], shade(i % side, i / side, side, samples, spheres, count), -1);
        different += !(inner(error, error) < 1e-4f);
        ok = check_near(i, inner(error, error), 0, 3 * samples * samples);
    }
    return bench_finish(ok && check_near(0, different, 0, side * side / 50.0));
}
