/* std::move and std::forward, where there is no C++ library to define them. */
#ifndef __PTXCC_MOVE_FORWARD_H
#define __PTXCC_MOVE_FORWARD_H

template <class __T> struct __ptxcc_referred {
    typedef __T type;
};
template <class __T> struct __ptxcc_referred<__T &> {
    typedef __T type;
};
template <class __T> struct __ptxcc_referred<__T &&> {
    typedef __T type;
};

namespace std
{

template <class __T>
__device__ constexpr typename __ptxcc_referred<__T>::type &&move(__T &&__value) noexcept
{
    return static_cast<typename __ptxcc_referred<__T>::type &&>(__value);
}

template <class __T>
__device__ constexpr __T &&forward(typename __ptxcc_referred<__T>::type &__value) noexcept
{
    return static_cast<__T &&>(__value);
}

template <class __T>
__device__ constexpr __T &&forward(typename __ptxcc_referred<__T>::type &&__value) noexcept
{
    return static_cast<__T &&>(__value);
}

} // namespace std

#endif
