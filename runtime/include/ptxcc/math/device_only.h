/* For the host side: the math functions that only the device has. Host code may name them, as in
 * `using ::rhypot;`, but a call of one does not link. */
#ifndef __PTXCC_MATH_DEVICE_ONLY_H
#define __PTXCC_MATH_DEVICE_ONLY_H

#define __PTXCC_DEVICE_ONLY_MATH(Real, f)                                                          \
    Real rhypot##f(Real, Real);                                                                    \
    Real norm3d##f(Real, Real, Real);                                                              \
    Real rnorm3d##f(Real, Real, Real);                                                             \
    Real norm4d##f(Real, Real, Real, Real);                                                        \
    Real rnorm4d##f(Real, Real, Real, Real);                                                       \
    Real norm##f(int, const Real *);                                                               \
    Real rnorm##f(int, const Real *);                                                              \
    Real cyl_bessel_i0##f(Real);                                                                   \
    Real cyl_bessel_i1##f(Real);                                                                   \
    Real fdivide##f(Real, Real);
__PTXCC_DEVICE_ONLY_MATH(float, f)
__PTXCC_DEVICE_ONLY_MATH(double, )

#endif
