/* The older name of nvtx3/nvToolsExtSync.h. */
#include "nvtx3/nvToolsExtSync.h"
