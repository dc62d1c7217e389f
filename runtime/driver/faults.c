/* Host code that follows a device pointer gets SIGSEGV, as it does beside a GPU. We first say why.
 * The signal then goes wherever it would have gone without us. */
#include "runtime/driver/driver.h"

#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

static struct sigaction earlier;

static void explain(const siginfo_t *information, void *context)
{
    static const char message[] =
        "ptxcc: error: host code has used a pointer to device memory; " DEVICE_POINTER_REMEDY "\n";
    static atomic_bool has_explained;
    struct observer *observer = driver.options.observer;
    uint64_t address = (uintptr_t)information->si_addr;
    bool is_on_device = device_owns_address(driver.device, address);
    if (observer && observer->host_faulted &&
        observer->host_faulted(observer, address, is_on_device, context))
        return;
    if (is_on_device && !atomic_exchange(&has_explained, true))
        (void)!write(STDERR_FILENO, message, sizeof message - 1);
}

/* Without a handler to call, returning repeats the access. A signal that was sent is sent again. */
static void on_fault(int number, siginfo_t *information, void *context)
{
    bool was_sent = information->si_code <= 0;
    bool has_handler = earlier.sa_handler != SIG_DFL && earlier.sa_handler != SIG_IGN;
    if (!was_sent)
        explain(information, context);
    if (!has_handler)
        sigaction(number, &earlier, NULL);
    else if (earlier.sa_flags & SA_RESETHAND)
        signal(number, SIG_DFL);

    if (has_handler && earlier.sa_flags & SA_SIGINFO)
        earlier.sa_sigaction(number, information, context);
    else if (has_handler)
        earlier.sa_handler(number);
    else if (was_sent)
        raise(number);
}

void faults_begin(void)
{
    sigaction(SIGSEGV, NULL, &earlier);
    struct sigaction ours = {
        .sa_sigaction = on_fault,
        .sa_mask = earlier.sa_mask,
        .sa_flags = SA_SIGINFO | (earlier.sa_flags & (SA_ONSTACK | SA_NODEFER | SA_RESTART))};
    sigaction(SIGSEGV, &ours, NULL);
}

void faults_end(void)
{
    struct sigaction current;
    sigaction(SIGSEGV, NULL, &current);
    if (current.sa_sigaction == on_fault)
        sigaction(SIGSEGV, &earlier, NULL);
}
