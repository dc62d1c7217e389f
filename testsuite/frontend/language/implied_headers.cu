// nvcc includes <utility> implicitly, so a program may use it before it includes it.
// RUN: check_language %s
using ::std::forward;

#include "both.h"

#include <utility>

TEST(one)
{
    CHECK(forward<int>(one) == 1);
}
