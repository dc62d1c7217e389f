# shellcheck shell=bash
# The C and C++ libraries, our own headers and CCCL give the same tokens as with g++.
compare=$SOURCE/testsuite/frontend/preprocess/compare
printf '#include <%s>\n' bits/stdc++.h omp.h unistd.h sys/socket.h cuda_fp8.h cooperative_groups.h \
    curand_kernel.h nvtx3/nvToolsExt.h >all.cu
if can_use cccl; then printf '#include <%s>\n' thrust/sort.h cub/cub.cuh cuda/std/atomic >>all.cu; fi
"$compare" -std=c++20 all.cu
