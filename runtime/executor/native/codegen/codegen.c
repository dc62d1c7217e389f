/* Jobs, the cache, and executable memory. */
#include "runtime/executor/native/codegen/codegen.h"

#include "runtime/executor/pool.h"
#include "support/cache.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

enum { LEAST_ROOM = 1 << 20, MICROSECONDS_BETWEEN_LOOKS = 200 };

static const uint64_t LONGEST_JOB = (JOB_MOST_SECONDS + UINT64_C(5)) * 1000000000;

static const char CANNOT_START[] = "the code generator cannot be started";

/* ---- Images ---- */

static struct code_image place(struct codegen *codegen, const char *bytes, size_t size)
{
    char *start = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED)
        return (struct code_image){0};
    memcpy(start, bytes, size);
    __builtin___clear_cache(start, start + size);
    if (mprotect(start, size, PROT_READ | PROT_EXEC) == 0)
        return (struct code_image){start, size};
    munmap(start, size);
    codegen->why_unavailable = "the system allows no executable memory";
    return (struct code_image){0};
}

void image_release(struct code_image image)
{
    if (image.start)
        munmap(image.start, image.size);
}

/* ---- The cache ---- */

char *codegen_sign(struct arena *arena, const char *module, size_t *size)
{
    char *text =
        arena_format(arena, "; code generator %016" PRIx64 "\n%s", codegen_identity(), module);
    *size = strlen(text);
    return text;
}

struct code_image codegen_look_up(struct codegen *codegen, const char *text, size_t size)
{
    struct cache cache;
    if (!cache_open(&cache))
        return (struct code_image){0};
    struct arena arena = {0};
    const char *bytes =
        cache_read(&cache, (struct cache_key){JOB_CACHE_KIND, text, size}, &arena, &size);
    struct code_image image = bytes ? place(codegen, bytes, size) : (struct code_image){0};
    arena_release(&arena);
    cache_close(&cache);
    return image;
}

/* ---- Jobs ---- */

/* The code generator answers in time unless it is killed. */
bool codegen_has_ended(const struct job *job)
{
    return job->header->state != JOB_RUNNING || pool_time() - job->start_time > LONGEST_JOB;
}

void codegen_wait(const struct job *job)
{
    while (!codegen_has_ended(job))
        usleep(MICROSECONDS_BETWEEN_LOOKS);
}

bool codegen_is_busy(struct codegen *codegen)
{
    pthread_mutex_lock(&codegen->lock);
    const struct job *job = codegen->jobs;
    while (job && codegen_has_ended(job))
        job = job->next;
    pthread_mutex_unlock(&codegen->lock);
    return job;
}

/* Growing a file beyond the limit on its size would end the process. */
static struct job_header *map_job(int file, size_t size)
{
    struct rlimit limit;
    if (file < 0 || getrlimit(RLIMIT_FSIZE, &limit) != 0 || size >= limit.rlim_cur ||
        ftruncate(file, (off_t)size) != 0)
        return NULL;
    void *start = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    return start == MAP_FAILED ? NULL : start;
}

bool codegen_start(struct codegen *codegen, struct job *job, const char *text, size_t size)
{
    size_t room = LEAST_ROOM + 4 * size;
    int file = memfd_create("ptxcc-job", MFD_CLOEXEC);
    *job = (struct job){.size = sizeof *job->header + size + 1 + room, .start_time = pool_time()};
    job->header = map_job(file, job->size);
    if (job->header) {
        job->header->text_size = size;
        job->header->room = room;
        memcpy(job_text(job->header), text, size);
    }
    bool has_started = job->header && codegen_spawn(file, job->header);
    if (file >= 0)
        close(file);
    if (!has_started) {
        if (job->header)
            munmap(job->header, job->size);
        codegen->why_unavailable = CANNOT_START;
        return false;
    }
    pthread_mutex_lock(&codegen->lock);
    job->next = codegen->jobs;
    codegen->jobs = job;
    pthread_mutex_unlock(&codegen->lock);
    return true;
}

void codegen_abandon(struct codegen *codegen, struct job *job)
{
    pthread_mutex_lock(&codegen->lock);
    struct job **link = &codegen->jobs;
    while (*link != job)
        link = &(*link)->next;
    *link = job->next;
    pthread_mutex_unlock(&codegen->lock);
    munmap(job->header, job->size);
}

struct code_image codegen_collect(struct codegen *codegen, struct job *job, struct arena *arena,
                                  const char **reason)
{
    struct code_image image = {0};
    enum job_state state = job->header->state;
    if (state == JOB_DONE)
        image = place(codegen, job_result(job->header), job->header->result_size);
    else if (state == JOB_LACKS_LLVM)
        codegen->why_unavailable = "there is no LLVM 15 or later (on Debian, install libllvm19)";
    else if (state == JOB_NOT_STARTED)
        codegen->why_unavailable = CANNOT_START;
    *reason = state == JOB_FAILED ? arena_string(arena, job_result(job->header))
                                  : codegen->why_unavailable ?: "the code generator did not answer";
    codegen_abandon(codegen, job);
    return image;
}
