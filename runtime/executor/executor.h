/* The executor: a GPU made of software, which runs anyone's PTX.
 *
 * This is all that its clients see: a device, its memory, programs linked from PTX text, texture
 * objects, and a launch that returns when the kernel has ended. Streams, events and contexts are
 * built above it. Every function may be called from any host thread at any time, except that
 * nothing may be destroyed while a launch uses it. Those that link, check or launch expect what
 * support/isolate.h provides.
 */
#ifndef RUNTIME_EXECUTOR_EXECUTOR_H
#define RUNTIME_EXECUTOR_EXECUTOR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

/* Each value is that of the CUresult with the same meaning. */
enum executor_status {
    EXECUTOR_SUCCESS = 0,
    EXECUTOR_INVALID_VALUE = 1,
    EXECUTOR_OUT_OF_MEMORY = 2,
    EXECUTOR_INVALID_PTX = 218,
    EXECUTOR_UNSUPPORTED_PTX_VERSION = 222,
    EXECUTOR_ILLEGAL_ADDRESS = 700,
    EXECUTOR_OUT_OF_RESOURCES = 701,
    EXECUTOR_DEADLOCK = 702, /* a GPU's watchdog would end it: CUDA_ERROR_LAUNCH_TIMEOUT */
    EXECUTOR_ASSERT = 710,
    EXECUTOR_ALREADY_REGISTERED = 712,
    EXECUTOR_STACK_OVERFLOW = 714,
    EXECUTOR_ILLEGAL_INSTRUCTION = 715,
    EXECUTOR_MISALIGNED_ADDRESS = 716,
    EXECUTOR_INVALID_ADDRESS_SPACE = 717,
    EXECUTOR_INVALID_PC = 718,
    EXECUTOR_TRAP = 719,
    EXECUTOR_COOPERATIVE_TOO_LARGE = 720,
    EXECUTOR_NOT_PERMITTED = 800,
    EXECUTOR_NOT_SUPPORTED = 801, /* the kernel uses an instruction that we do not run */
};

/* ---- The device ---- */

/* Its limits are those of compute capability 8.6, with fewer multiprocessors than most. */
enum {
    DEVICE_CAPABILITY_MAJOR = 8,
    DEVICE_CAPABILITY_MINOR = 6,
    DEVICE_MULTIPROCESSORS = 8,
    DEVICE_CLOCK_KHZ = 1000000, /* the rate of %clock64 */
    DEVICE_WARP_SIZE = 32,
    DEVICE_MAX_BLOCK_THREADS = 1024,
    DEVICE_MAX_BLOCK_X = 1024,
    DEVICE_MAX_BLOCK_Y = 1024,
    DEVICE_MAX_BLOCK_Z = 64,
    DEVICE_MAX_GRID_X = 0x7fffffff,
    DEVICE_MAX_GRID_Y = 65535,
    DEVICE_MAX_GRID_Z = 65535,
    DEVICE_MULTIPROCESSOR_THREADS = 1536,
    DEVICE_MULTIPROCESSOR_BLOCKS = 16,
    DEVICE_MULTIPROCESSOR_REGISTERS = 65536,
    DEVICE_MULTIPROCESSOR_SHARED = 100 << 10,
    DEVICE_BLOCK_SHARED = 48 << 10,
    DEVICE_BLOCK_SHARED_OPT_IN = 99 << 10,
    DEVICE_SHARED_GRANULARITY = 128,
    DEVICE_RESERVED_SHARED = 1 << 10, /* what each resident block costs beyond its own */
    DEVICE_CONSTANT_SIZE = 64 << 10,
    DEVICE_MAX_PARAMETER_SIZE = 32764,
    DEVICE_MAX_LOCAL_SIZE = 512 << 10,
    DEVICE_ALLOCATION_ALIGNMENT = 512,
    DEVICE_GRANULE = 2 << 20, /* the unit in which memory is mapped */
    DEVICE_DEFAULT_STACK_SIZE = 1 << 10,
    DEVICE_DEFAULT_HEAP_SIZE = 8 << 20,
};

enum schedule {
    SCHEDULE_INDEPENDENT, /* a counter per thread, with a warp kept together where it can be */
    SCHEDULE_LOCKSTEP,    /* a counter per warp, as before Volta */
    SCHEDULE_RANDOM,      /* any legal order, chosen by the seed */
};

/* Zeroed options are the defaults. */
struct device_options {
    uint32_t jobs; /* host threads that run blocks; 0 for one per processor */
    enum schedule schedule;
    uint64_t seed;
    void (*print)(const char *text, size_t size); /* takes each printf; NULL for stdout */
    FILE *messages;                               /* for faults and progress; NULL for stderr */
    struct observer *observer;                    /* see observer.h; may be NULL */
};

enum device_limit { DEVICE_LIMIT_STACK_SIZE, DEVICE_LIMIT_HEAP_SIZE };

struct device;

/* Cheap: host threads start when a launch first needs them. Returns NULL without memory. */
struct device *device_create(const struct device_options *options);
void device_destroy(struct device *device);

/* Frees the heap and the textures, and restores the limits. The client's allocations stay. */
void device_reset(struct device *device);

size_t device_get_limit(struct device *device, enum device_limit limit);
enum executor_status device_set_limit(struct device *device, enum device_limit limit, size_t value);

/* ---- Memory ---- */

enum memory_kind {
    MEMORY_DEVICE,     /* the host faults if it uses the address */
    MEMORY_MANAGED,    /* this and the next two have one address on both sides */
    MEMORY_PINNED,     /* allocated by us */
    MEMORY_REGISTERED, /* the host's own */
};

struct allocation {
    uint64_t address;
    size_t size;
    enum memory_kind kind;
    uint32_t flags;   /* the client's own */
    bool is_private;  /* a program's variable or the device's heap, which the client cannot free */
    bool is_reserved; /* only addresses: see device_reserve */
    void *host;       /* where the host finds its bytes */
};

/* `kind` is not MEMORY_REGISTERED, and `size` is not 0. */
enum executor_status device_allocate(struct device *device, enum memory_kind kind, size_t size,
                                     uint32_t flags, uint64_t *address);
enum executor_status device_register(struct device *device, void *host, size_t size,
                                     uint32_t flags);

/* Sets device addresses aside, at `hint` if there is room. They cost no memory, and cannot be used
 * until the client has mapped its own at their host view and granted access. Addresses and sizes
 * are multiples of DEVICE_GRANULE. */
enum executor_status device_reserve(struct device *device, size_t size, size_t alignment,
                                    uint64_t hint, uint32_t flags, uint64_t *address);
void device_grant_access(struct device *device, uint64_t address, size_t size, bool is_granted);

/* Frees or unregisters the allocation that starts at `address`. */
enum executor_status device_free(struct device *device, uint64_t address);

/* Finds the allocation that holds `address`. */
bool device_find_allocation(struct device *device, uint64_t address, struct allocation *found);

/* Returns the host's view of a range, or NULL unless it lies within one allocation, or is reserved
 * and accessible throughout. */
void *device_host_view(struct device *device, uint64_t address, size_t size);

/* Whether the address is in the range kept for MEMORY_DEVICE, allocated or not. */
bool device_owns_address(struct device *device, uint64_t address);

void device_memory_usage(struct device *device, size_t *available, size_t *total);

/* ---- Programs ---- */

struct ptx_text {
    const char *name; /* for messages; may be NULL */
    const char *text;
    size_t size;              /* a NUL ends the text early */
    bool forbids_contraction; /* as ptxas --fmad=false does */
};

struct kernel_parameter {
    const char *name;
    const char *type; /* as written, without the dot: "u64", "f32", "b8" */
    uint32_t offset, size;
};

struct kernel {
    const char *name;
    uint32_t module; /* the index of the text that defines it */
    const struct kernel_parameter *parameters;
    uint32_t parameter_count, parameter_size;
    uint32_t shared_size; /* static, with that of the functions that it calls */
    uint32_t local_size, constant_size;
    uint32_t registers;         /* an estimate, which never limits a launch */
    uint32_t max_threads;       /* from .maxntid or .reqntid, else the device's limit */
    uint32_t required_block[3]; /* from .reqntid, else zero */
    uint32_t ptx_version;       /* 63 for 6.3 */
    uint32_t target;            /* 75 for sm_75 */
};

/* A .global or .const variable. It is an allocation, so device_host_view reaches it. */
struct program_variable {
    const char *name;
    uint32_t module;
    uint64_t address;
    size_t size;
    bool is_constant, is_managed;
};

struct program;

/* Reads and links the texts, which are not needed afterwards, and initialises their variables.
 * Errors are written to `log`. A kernel is decoded when it is first launched. */
enum executor_status program_link(struct device *device, const struct ptx_text *texts, size_t count,
                                  FILE *log, struct program **result);

/* Links the texts of `first` once more. The result uses its managed variables, and so must be
 * destroyed before it. */
enum executor_status program_link_again(const struct program *first, const struct ptx_text *texts,
                                        size_t count, FILE *log, struct program **result);

void program_destroy(struct program *program);

/* Returns NULL past the last. */
const struct kernel *program_kernel(const struct program *program, size_t index);

/* These return NULL if there is none. Of private names that repeat, they find the first. */
const struct kernel *program_find_kernel(const struct program *program, const char *name);
const struct program_variable *program_find_variable(const struct program *program,
                                                     const char *name);

/* ---- Textures ---- */

enum texel_kind { TEXEL_UNSIGNED, TEXEL_SIGNED, TEXEL_FLOAT };

/* In the order of CUaddress_mode. */
enum texture_addressing { TEXTURE_WRAP, TEXTURE_CLAMP, TEXTURE_MIRROR, TEXTURE_BORDER };

/* Texels lie in memory from device_allocate: a CUDA array is an allocation with pitches. */
struct texture {
    uint64_t address;
    uint32_t extent[3]; /* in texels; 0 for a dimension that it lacks */
    size_t row_pitch, slice_pitch;
    bool is_buffer;  /* linear memory: never filtered, and zero out of range */
    bool is_layered; /* extent[2] counts the layers */
    bool is_cubemap; /* extent[2] counts the faces, six to each layer */

    enum texel_kind kind;
    uint32_t channels;     /* 1, 2 or 4 */
    uint32_t channel_size; /* 1, 2 or 4 bytes; a float of 2 is a half */

    enum texture_addressing addressing[3];
    float border[4];
    bool filters, has_normalized_coordinates;
    bool reads_normalized; /* integers are read as floats in [0, 1] or [-1, 1] */
};

/* A handle is never 0. */
enum executor_status device_create_texture(struct device *device, const struct texture *texture,
                                           uint64_t *handle);
enum executor_status device_destroy_texture(struct device *device, uint64_t handle);

/* ---- Launches ---- */

/* What device code may ask. Each but the last takes a number from CUDA's list of such things. */
enum question {
    QUESTION_ATTRIBUTE,
    QUESTION_KERNEL_ATTRIBUTE,
    QUESTION_LIMIT,
    QUESTION_CACHE_PREFERENCE,
};

/* Whoever launches a kernel. Any thread that works on the launch may call these. */
struct client {
    /* Returns a CUresult. */
    int (*answer)(struct client *client, enum question question, uint32_t which,
                  const struct kernel *kernel, uint64_t *answer);

    /* Asked when `launches` launches spin, and no other runs. Returns true if neither queued work
     * nor the host could still change the memory that they poll. The device has `threads` host
     * threads of its own. */
    bool (*is_idle)(struct client *client, uint32_t launches, uint32_t threads);

    struct submission *submission; /* what an observer made of the launch, or NULL */
};

/* To be called when the client has written to memory, and when a thread of the host begins to wait.
 */
void device_note_change(struct device *device);

struct launch {
    const struct kernel *kernel;
    uint32_t grid[3], block[3];
    uint32_t dynamic_shared_size;
    bool is_cooperative;
    const void *parameters; /* kernel->parameter_size bytes */
};

/* How many such blocks one multiprocessor holds. */
uint32_t kernel_resident_blocks(const struct kernel *kernel, uint32_t threads,
                                size_t dynamic_shared_size);

/* Checks what a GPU's driver checks before it queues a launch, and decodes the kernel. Shared
 * memory may reach DEVICE_BLOCK_SHARED_OPT_IN: the client knows whether the kernel opted in. A
 * launch beyond the limits is refused silently; a kernel that we cannot run gets a message. */
enum executor_status device_check_launch(struct device *device, const struct launch *launch);

/* Whether a kernel that has been checked can launch others. */
bool kernel_launches_others(const struct kernel *kernel);

/* Checks the launch, and runs it and all that it launches to their end. A fault ends it early, with
 * a message that names the kernel, block, thread and source line. The device itself stays usable.
 * Without a client, device code can launch nothing. */
enum executor_status device_launch(struct device *device, const struct launch *launch,
                                   struct client *client);

/* Opens now each library that a launch might open later. A thread that waits for a launch from
 * within dlopen or dlclose keeps all others from opening one. */
void executor_open_libraries(void);

struct arena;

/* Says which limit a launch exceeds, or returns NULL. */
const char *launch_explain(struct arena *arena, const struct launch *launch,
                           uint32_t most_dynamic_shared);

/* Demangles a C++ name, if it is one. */
const char *readable_name(struct arena *arena, const char *name);

#endif
