/* usage: host STEP...
 *
 * Opens, uses and closes libraries built from plugin.cu, as the steps say. Built as CUDA, it has a
 * runtime of its own too. A step is a letter and a digit, which names ./DIGIT.so:
 *
 *     o c   open, close                        w   work(), and print its result
 *     a i   allocate(); increment(), printed   s   start(), wait with our own runtime, and print
 *     r p   reset(), speak()                   m   move ./next.so to its place
 *     f     fault()
 *     g     open, work and close 120 times, and print whether the process grew in the last 60
 */
#include <dlfcn.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *libraries[10];
static char path[] = "./0.so";

#define CALL(type, name, ...) ((type)dlsym(libraries[path[2] - '0'], name))(__VA_ARGS__)
typedef int (*returning_number)(void), (*taking_pointer)(int *), *(*returning_pointer)(void);

static void open_library(void)
{
    if (!(libraries[path[2] - '0'] = dlopen(path, RTLD_NOW | RTLD_LOCAL))) {
        puts(dlerror());
        exit(EXIT_FAILURE);
    }
}

static long count_lines(const char *name)
{
    long count = 0;
    FILE *file = fopen(name, "r");
    for (int byte; (byte = getc(file)) != EOF;)
        count += byte == '\n';
    fclose(file);
    return count;
}

/* A thread that is left behind shows as the mappings of its stack. */
static void print_growth(void)
{
    long bytes = 0, mappings = 0;
    for (int round = 1; round <= 120; round++) {
        open_library();
        if (CALL(returning_number, "work", ) != 101)
            printf("wrong ");
        dlclose(libraries[path[2] - '0']);
        if (round % 60 == 0) {
            mappings = count_lines("/proc/self/maps") - mappings;
            bytes = (long)(mallinfo2().uordblks + mallinfo2().hblkhd) - bytes;
        }
    }
    if (bytes > 60 * 500 || mappings > 20)
        printf("grew by %ld bytes and %ld mappings ", bytes, mappings);
    else
        printf("steady ");
}

int main(int count, char **steps)
{
    int *number = NULL;
    for (int i = 1; i < count; i++) {
        char action = steps[i][0];
        path[2] = steps[i][1];
        if (action == 'o')
            open_library();
        else if (action == 'c')
            dlclose(libraries[path[2] - '0']);
        else if (action == 'w')
            printf("%d ", CALL(returning_number, "work", ));
        else if (action == 'a')
            number = CALL(returning_pointer, "allocate", );
        else if (action == 'i')
            printf("%d ", CALL(taking_pointer, "increment", number));
        else if (action == 'r')
            CALL(returning_number, "reset", );
        else if (action == 'p')
            CALL(returning_number, "speak", );
        else if (action == 'f')
            CALL(returning_number, "fault", );
        else if (action == 'm')
            rename("next.so", path);
        else if (action == 'g')
            print_growth();
#ifdef __CUDACC__
        else if (action == 's' && (number = CALL(returning_pointer, "start", )))
            printf("%d ", cudaDeviceSynchronize() ? -1 : *number);
#endif
    }
    puts("end");
    return 0;
}
