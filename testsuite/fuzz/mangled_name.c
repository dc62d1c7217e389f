/* The name by which the host compiler asks for an instance of a template kernel. */
#include "frontend/frontend.h"
#include "testsuite/fuzz/fuzz.h"

static const char source[] =
    "# 1 \"input\"\n"
    "template <class... Types> __global__ void k(Types...) {}\n"
    "template <class T, int N> struct Box { enum Kind { one }; T v[N]; };\n"
    "namespace space { struct Plain { int x; }; }\n";

void try_input(struct trial *trial)
{
    struct frontend *frontend = open_text(trial, source, sizeof source - 1);
    frontend_check(frontend);
    struct host_kernel kernel = {"k", .signature = ""};
    frontend_request_kernel(frontend, &(struct kernel_request){&kernel, .symbol = trial->text});
}
