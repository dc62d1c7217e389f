/* The driver as the executor's client: it answers what device code asks, and knows whether the host
 * can still do anything for a kernel that spins. */
#include "runtime/driver/code/code.h"

struct launcher {
    struct client client; /* first, so that a pointer to it leads here */
    CUmodule module;
};

static CUresult find_answer(CUmodule module, enum question question, uint32_t which,
                            const struct kernel *kernel, uint64_t *answer)
{
    CUcontext context = module->object.owner;
    switch (question) {
    case QUESTION_ATTRIBUTE:
        return require(which > 0 && which < CU_DEVICE_ATTRIBUTE_MAX)
                   ?: ANSWER(answer, device_attribute(which));
    case QUESTION_KERNEL_ATTRIBUTE: {
        int value;
        return function_get_attribute(&value, which, module_function(module, kernel))
                   ?: ANSWER(answer, value);
    }
    case QUESTION_LIMIT:
        return context_get_limit(context, which, answer);
    case QUESTION_CACHE_PREFERENCE:
        break;
    }
    return ANSWER(answer, context->cache_preference);
}

/* These may run on a thread that is in a call, and has let go of the lock. */
static int answer(struct client *client, enum question question, uint32_t which,
                  const struct kernel *kernel, uint64_t *result)
{
    pthread_mutex_lock(&driver.lock);
    CUresult error =
        find_answer(((struct launcher *)client)->module, question, which, kernel, result);
    pthread_mutex_unlock(&driver.lock);
    return error;
}

static bool is_idle(struct client *client, uint32_t launches, uint32_t threads)
{
    (void)client;
    pthread_mutex_lock(&driver.lock);
    bool result = queue_is_idle(launches, threads + driver.idle_threads);
    pthread_mutex_unlock(&driver.lock);
    return result;
}

CUresult client_launch(CUfunction function, const struct launch *launch,
                       struct submission *submission)
{
    struct launcher launcher = {{answer, is_idle, submission}, function->module};
    pthread_mutex_unlock(&driver.lock);
    CUresult fault = (CUresult)device_launch(driver.device, launch, &launcher.client);
    pthread_mutex_lock(&driver.lock);
    return fault;
}
