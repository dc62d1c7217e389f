/* std::initializer_list, where there is no C++ library to define it. The compiler fills it in. */
#ifndef __PTXCC_INITIALIZER_LIST_H
#define __PTXCC_INITIALIZER_LIST_H

namespace std
{

template <class __T> class initializer_list
{
    const __T *__first;
    size_t __count;

public:
    typedef __T value_type;
    typedef const __T &reference, &const_reference, *iterator, *const_iterator;
    typedef size_t size_type;

    __device__ constexpr initializer_list() noexcept : __first(nullptr), __count(0) {}
    __device__ constexpr size_t size() const noexcept { return __count; }
    __device__ constexpr const __T *begin() const noexcept { return __first; }
    __device__ constexpr const __T *end() const noexcept { return __first + __count; }
};

} // namespace std

#endif
