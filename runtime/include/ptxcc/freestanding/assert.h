/* C11 7.2. Each inclusion looks at NDEBUG again. */
#include "../assertion.h"
#include "notice.h"
