cmake_minimum_required(VERSION 3.18)
project(separable LANGUAGES CXX CUDA)
find_package(CUDAToolkit REQUIRED)
file(WRITE "${CMAKE_BINARY_DIR}/runtime.txt" "${CUDA_cudart_static_LIBRARY}\n")

add_library(kernels STATIC apply.cu scale.cu)
add_executable(program main.cpp)
set_target_properties(kernels program PROPERTIES CUDA_SEPARABLE_COMPILATION ON)
target_link_libraries(program PRIVATE kernels CUDA::cudart_static)

add_executable(just_in_time just_in_time.cpp)
target_link_libraries(just_in_time PRIVATE CUDA::nvrtc)
