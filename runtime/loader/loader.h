/* Finds a driver, for the Runtime API and for the libcuda.so.1 that programs link with.
 *
 *     gpu.c             NVIDIA's driver, and whether to use it
 *     older_drivers.c   today's functions, on a driver as old as 12.0
 *     executor.c        the executor's driver, which lies in a folder of its own
 *     sharing.c         the one executor that a process uses, of all the copies that it holds
 *     unloading.c       whether a destructor runs for dlclose or for exit
 *     forward.c         libcuda.so.1 itself, which passes each call to one of the two
 *
 * A driver is a handle from dlopen.
 */
#ifndef RUNTIME_LOADER_LOADER_H
#define RUNTIME_LOADER_LOADER_H

#include <stdbool.h>

#define DRIVER_FILE "libcuda.so.1"

/* The name that the library exports, for a name that cuda.h may have a macro for. */
#define EXPORTED_NAME(name) EXPORTED_NAME_AS_IS(name)
#define EXPORTED_NAME_AS_IS(name) #name

/* Both of our libraries export this. It says whether calls end up on the executor. */
bool ptxccIsExecutor(void);

/* The executor's driver exports this, for the checkers: a call of the Runtime API has failed with
 * this error, or with 0, the thread has asked for its last one. */
void ptxccNoteError(int error, const char *name, bool is_launch);

bool loader_is_ours(void *driver);

/* Whether PTXCC_DEVICE allows a GPU at all. */
bool loader_may_use_gpu(void);

/* Starts NVIDIA's driver, and says whether to use it. If its GPUs are all too old, it says so on
 * standard error as well. */
bool loader_accepts_gpu(void *driver);

/* NVIDIA's driver where one of ours comes first on the loader's path, or NULL. */
void *loader_open_hidden_driver(void);

/* An exported function, or a stand-in made of older ones, or NULL. */
void *loader_function(void *driver, const char *name);

/* ---- The process's executor ---- */

#define EXECUTOR_NOTE_NAME "ptxcc"
#define EXECUTOR_NOTE_TYPE 1

/* Copies from different releases meet through this, so members may only be added. */
struct executor_copy {
    void *(*function)(const char *exported_name); /* NULL for one that it lacks */
    bool has_extras;                              /* it is the executor's libcuda.so.1 */
    bool is_chosen;                               /* guarded by the loader's lock */
};

/* In a binary that has the driver. */
extern struct executor_copy executor_copy __attribute__((visibility("hidden")));

/* These keep the copy's library loaded until it is released, and return NULL if there is none. The
 * first takes only a copy that has been chosen. The second chooses one, `own` if there is no
 * better. The third first loads the one that is installed beside the caller's library. */
const struct executor_copy *loader_find_executor(void);
const struct executor_copy *loader_choose_executor(struct executor_copy *own);
const struct executor_copy *loader_open_executor(void);
void loader_release_executor(void);

/* Chooses this copy, unless another has been chosen. In a library of a static program, the loader
 * lists nothing, and every choice fails. */
bool loader_claim_executor(struct executor_copy *own);

/* What such a program opens gets a second C library, in which no driver can run. */
bool loader_is_static_program(void);

/* ---- Unloading ---- */

bool loader_is_in_program(const void *address);

/* Starts zeroed, and must stay where it is from when it is set until it is ended. */
struct exit_watch {
    _Atomic bool has_fired;
    _Atomic unsigned times_set;
};

/* Call this when there is first something to free, and again when a kernel is first looked up.
 * `address` is in the program or library whose end is of interest. */
void exit_watch_set(struct exit_watch *watch, const void *address);

/* For a destructor. Returns true if the library is being closed, and false if the process exits.
 * With a watch that was never set, a library may be told the former at exit too. */
bool exit_watch_end(struct exit_watch *watch, const void *address);

#endif
