/* What every .cu file can use without including anything. */
#ifndef __PTXCC_DEVICE_H
#define __PTXCC_DEVICE_H

#include "../device_launch_parameters.h"
#include "../vector_functions.h"

#endif
