/* C11 7.16. */
#ifndef __PTXCC_STDARG_H
#define __PTXCC_STDARG_H

#include "../variadic.h"
#include "notice.h"

#endif
