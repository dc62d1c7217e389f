// Objects are made and destroyed in the order that g++ follows, on every way out of a scope.
#include "../library/check.h"

#include <initializer_list>
#include <string.h>

struct Log {
    char text[200];
    int length;
};

struct Noisy {
    Log &log;
    char name;
    __host__ __device__ Noisy(Log &log, char name) : log(log), name(name) { note(name); }
    __host__ __device__ Noisy(const Noisy &other) : log(other.log), name(other.name + 1)
    {
        note(name);
    }
    __host__ __device__ ~Noisy() { note(name - 'a' + 'A'); }
    __host__ __device__ void note(char letter) const { log.text[log.length++] = letter; }
    __host__ __device__ bool is(char letter) const { return name == letter; }
};

__host__ __device__ Noisy make(Log &log, char name)
{
    return Noisy(log, name);
}
__host__ __device__ char name_of(Noisy copy)
{
    return copy.name;
}

__host__ __device__ int story(Log &log, int n)
{
    Noisy outer(log, 'a');
    name_of(outer);
    for (int i = 0; Noisy(log, 'c').is('c') && i < 3 && make(log, 'd').is('d'); i++) {
        Noisy inner(log, 'e');
        if (i == 0)
            continue;
        Noisy later(log, 'f');
        if (i == n)
            break;
    }
    for (int i = 0; i < 2; i++)
        i == 0 ? Noisy(log, 'g').is('g') : false;
    {
        const Noisy &extended = make(log, 'h');
        Noisy row[2][2] = {{{log, 'i'}, {log, 'j'}}, {{log, 'k'}, {log, 'l'}}};
        if (extended.is('h') && row[1][0].is('k'))
            goto out;
    }
out:
    switch (Noisy(log, 'm').name) {
    case 'm': {
        Noisy chosen = n > 1 ? make(log, 'n') : make(log, 'o');
        return name_of(chosen);
    }
    }
    return 0;
}

__global__ void kernel(Log *log, int n)
{
    CHECK(story(*log, n) == (n > 1 ? 'o' : 'p'));
}

int main()
{
    Log *device;
    cudaMallocManaged(&device, sizeof *device);
    for (int n : {1, 5}) {
        Log host = *device = {};
        story(host, n);
        kernel<<<1, 1>>>(device, n);
        cudaDeviceSynchronize();
        printf("%s\n%s\n", host.text, device->text);
        CHECK(strcmp(host.text, device->text) == 0);
    }
    return verdict();
}
