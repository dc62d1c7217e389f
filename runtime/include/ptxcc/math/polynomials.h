/* The polynomials of the math functions, as testsuite/library/tools/fit-polynomials prints them.
 *
 * Each is a least-squares fit at Chebyshev nodes, weighted for the relative error of its function,
 * with the coefficients rounded one by one and the rest refitted. The error given is that of the
 * fit alone, before any rounding in its evaluation.
 */
#ifndef __PTXCC_MATH_POLYNOMIALS_H
#define __PTXCC_MATH_POLYNOMIALS_H

#include "ptxcc/qualifiers.h"

namespace __ptxcc
{

/* e^x = 1 + x + x^2 p(x), to 2^-28.0. */
__PTXCC_DEVICE float exp_polynomial(float x)
{
    float p = 0x1.685168p-10f;
    p = __ptxcc_fma(p, x, 0x1.123bdap-7f);
    p = __ptxcc_fma(p, x, 0x1.555b98p-5f);
    p = __ptxcc_fma(p, x, 0x1.55548ep-3f);
    return __ptxcc_fma(p, x, 0x1.fffff8p-2f);
}

/* e^x = 1 + x + x^2 p(x), to 2^-63.5. */
__PTXCC_DEVICE double exp_polynomial(double x)
{
    double p = 0x1.1ed9b6463d45p-29;
    p = __ptxcc_fma(p, x, 0x1.af6e6f4e4359p-26);
    p = __ptxcc_fma(p, x, 0x1.27e540b04e64dp-22);
    p = __ptxcc_fma(p, x, 0x1.71ddee7c81361p-19);
    p = __ptxcc_fma(p, x, 0x1.a01a0176edd41p-16);
    p = __ptxcc_fma(p, x, 0x1.a01a01b44134ap-13);
    p = __ptxcc_fma(p, x, 0x1.6c16c16c1fa99p-10);
    p = __ptxcc_fma(p, x, 0x1.111111110ea01p-7);
    p = __ptxcc_fma(p, x, 0x1.5555555555541p-5);
    p = __ptxcc_fma(p, x, 0x1.555555555555cp-3);
    return __ptxcc_fma(p, x, 0x1p-1);
}

/* sinh t = t + t^3 p(t^2), to 2^-31.4. */
__PTXCC_DEVICE float sinh_polynomial(float x)
{
    float p = 0x1.76771ep-19f;
    p = __ptxcc_fma(p, x, 0x1.a01c22p-13f);
    p = __ptxcc_fma(p, x, 0x1.1110eap-7f);
    return __ptxcc_fma(p, x, 0x1.555556p-3f);
}

/* sinh t = t + t^3 p(t^2), to 2^-61.5. */
__PTXCC_DEVICE double sinh_polynomial(double x)
{
    double p = 0x1.b52ea7510497dp-41;
    p = __ptxcc_fma(p, x, 0x1.6118dfb2fe615p-33);
    p = __ptxcc_fma(p, x, 0x1.ae646b4cd4e38p-26);
    p = __ptxcc_fma(p, x, 0x1.71de3a4056daap-19);
    p = __ptxcc_fma(p, x, 0x1.a01a01a0318d3p-13);
    p = __ptxcc_fma(p, x, 0x1.111111111104p-7);
    return __ptxcc_fma(p, x, 0x1.5555555555556p-3);
}

/* tanh t = t + t^3 p(t^2), to 2^-27.6. */
__PTXCC_DEVICE float tanh_polynomial(float x)
{
    float p = -0x1.74db72p-12f;
    p = __ptxcc_fma(p, x, 0x1.2c5384p-9f);
    p = __ptxcc_fma(p, x, -0x1.03ecb8p-7f);
    p = __ptxcc_fma(p, x, 0x1.5fe224p-6f);
    p = __ptxcc_fma(p, x, -0x1.b95b52p-5f);
    p = __ptxcc_fma(p, x, 0x1.110b9cp-3f);
    return __ptxcc_fma(p, x, -0x1.55553ap-2f);
}

/* tanh t = t + t^3 p(t^2), to 2^-59.6. */
__PTXCC_DEVICE double tanh_polynomial(double x)
{
    double p = 0x1.6a9008d9be8a9p-26;
    p = __ptxcc_fma(p, x, -0x1.f0e162a5375e6p-23);
    p = __ptxcc_fma(p, x, 0x1.53a77fcb2804ap-20);
    p = __ptxcc_fma(p, x, -0x1.3e6b039cbdfdep-18);
    p = __ptxcc_fma(p, x, 0x1.de8176c2471abp-17);
    p = __ptxcc_fma(p, x, -0x1.3f23323cd162cp-15);
    p = __ptxcc_fma(p, x, 0x1.938c46001c522p-14);
    p = __ptxcc_fma(p, x, -0x1.f4da6c8977c46p-13);
    p = __ptxcc_fma(p, x, 0x1.354addea0390bp-11);
    p = __ptxcc_fma(p, x, -0x1.7da1ca5b58693p-10);
    p = __ptxcc_fma(p, x, 0x1.d6d3ad275d5c8p-9);
    p = __ptxcc_fma(p, x, -0x1.226e34491b22p-7);
    p = __ptxcc_fma(p, x, 0x1.664f4877b2a99p-6);
    p = __ptxcc_fma(p, x, -0x1.ba1ba1b9d7e25p-5);
    p = __ptxcc_fma(p, x, 0x1.1111111110a71p-3);
    return __ptxcc_fma(p, x, -0x1.555555555554ep-2);
}

/* ln(1 + x) = x + x^2 p(x), to 2^-27.7. */
__PTXCC_DEVICE float log_polynomial(float x)
{
    float p = -0x1.328792p-4f;
    p = __ptxcc_fma(p, x, 0x1.06c6e6p-3f);
    p = __ptxcc_fma(p, x, -0x1.0fa48cp-3f);
    p = __ptxcc_fma(p, x, 0x1.22b69p-3f);
    p = __ptxcc_fma(p, x, -0x1.542246p-3f);
    p = __ptxcc_fma(p, x, 0x1.99a026p-3f);
    p = __ptxcc_fma(p, x, -0x1.000434p-2f);
    p = __ptxcc_fma(p, x, 0x1.555558p-2f);
    return __ptxcc_fma(p, x, -0x1.fffff8p-2f);
}

/* 2 atanh t = 2t + 2/3 t^3 + t^5 p(t^2), to 2^-36.7. */
__PTXCC_DEVICE float atanh_polynomial(float x)
{
    float p = 0x1.dfdba4p-3f;
    p = __ptxcc_fma(p, x, 0x1.24512p-2f);
    return __ptxcc_fma(p, x, 0x1.999a04p-2f);
}

/* 2 atanh t = 2t + 2/3 t^3 + t^5 p(t^2), to 2^-66.1. */
__PTXCC_DEVICE double atanh_polynomial(double x)
{
    double p = 0x1.0e65c3694d751p-3;
    p = __ptxcc_fma(p, x, 0x1.0f7bf59a3ce3cp-3);
    p = __ptxcc_fma(p, x, 0x1.3b1f19de3d6ddp-3);
    p = __ptxcc_fma(p, x, 0x1.745ce8d3d9d2cp-3);
    p = __ptxcc_fma(p, x, 0x1.c71c7230c207p-3);
    p = __ptxcc_fma(p, x, 0x1.24924924552c5p-2);
    return __ptxcc_fma(p, x, 0x1.9999999999b4ap-2);
}

/* sin t = t + t^3 p(t^2), to 2^-27.8. */
__PTXCC_DEVICE float sin_polynomial(float x)
{
    float p = -0x1.992462p-13f;
    p = __ptxcc_fma(p, x, 0x1.1106d6p-7f);
    return __ptxcc_fma(p, x, -0x1.555544p-3f);
}

/* sin t = t + t^3 p(t^2), to 2^-57.8. */
__PTXCC_DEVICE double sin_polynomial(double x)
{
    double p = 0x1.5d83719d1cbd4p-33;
    p = __ptxcc_fma(p, x, -0x1.ae5e30013acfep-26);
    p = __ptxcc_fma(p, x, 0x1.71de353164643p-19);
    p = __ptxcc_fma(p, x, -0x1.a01a019bbe97cp-13);
    p = __ptxcc_fma(p, x, 0x1.111111110f5c9p-7);
    return __ptxcc_fma(p, x, -0x1.5555555555547p-3);
}

/* cos t = 1 - t^2/2 + t^4 p(t^2), to 2^-32.9. */
__PTXCC_DEVICE float cos_polynomial(float x)
{
    float p = 0x1.99e334p-16f;
    p = __ptxcc_fma(p, x, -0x1.6c0c1ep-10f);
    return __ptxcc_fma(p, x, 0x1.55554ap-5f);
}

/* cos t = 1 - t^2/2 + t^4 p(t^2), to 2^-63.6. */
__PTXCC_DEVICE double cos_polynomial(double x)
{
    double p = -0x1.8f925fd1c8647p-37;
    p = __ptxcc_fma(p, x, 0x1.1ee9b39891e03p-29);
    p = __ptxcc_fma(p, x, -0x1.27e4f7b3d63c2p-22);
    p = __ptxcc_fma(p, x, 0x1.a01a019c34c9ap-16);
    p = __ptxcc_fma(p, x, -0x1.6c16c16c14c2fp-10);
    return __ptxcc_fma(p, x, 0x1.5555555555549p-5);
}

/* tan t = t + t^3 p(t^2), to 2^-25.5. */
__PTXCC_DEVICE float tan_polynomial(float x)
{
    float p = 0x1.3650bp-7f;
    p = __ptxcc_fma(p, x, 0x1.86e632p-9f);
    p = __ptxcc_fma(p, x, 0x1.919cdep-6f);
    p = __ptxcc_fma(p, x, 0x1.b55d06p-5f);
    p = __ptxcc_fma(p, x, 0x1.112f18p-3f);
    return __ptxcc_fma(p, x, 0x1.5554d8p-2f);
}

/* tan t = t + t^3 p(t^2), to 2^-55.8. */
__PTXCC_DEVICE double tan_polynomial(double x)
{
    double p = 0x1.65ed770cf0447p-16;
    p = __ptxcc_fma(p, x, -0x1.88ce234200367p-15);
    p = __ptxcc_fma(p, x, 0x1.864479050c0cbp-14);
    p = __ptxcc_fma(p, x, -0x1.fbfeffea7a18p-16);
    p = __ptxcc_fma(p, x, 0x1.24143a51b2c08p-13);
    p = __ptxcc_fma(p, x, 0x1.cf94253467ba7p-13);
    p = __ptxcc_fma(p, x, 0x1.383875b14c311p-11);
    p = __ptxcc_fma(p, x, 0x1.7d540541b0ba1p-10);
    p = __ptxcc_fma(p, x, 0x1.d6d9ce3c05565p-9);
    p = __ptxcc_fma(p, x, 0x1.226e0e11454f1p-7);
    p = __ptxcc_fma(p, x, 0x1.664f49cf8c90ap-6);
    p = __ptxcc_fma(p, x, 0x1.ba1ba1b398103p-5);
    p = __ptxcc_fma(p, x, 0x1.11111111194fep-3);
    return __ptxcc_fma(p, x, 0x1.55555555554ep-2);
}

/* asin t = t + t^3 p(t^2), to 2^-27.6. */
__PTXCC_DEVICE float asin_polynomial(float x)
{
    float p = 0x1.58f46p-5f;
    p = __ptxcc_fma(p, x, 0x1.8caecep-6f);
    p = __ptxcc_fma(p, x, 0x1.747212p-5f);
    p = __ptxcc_fma(p, x, 0x1.330246p-4f);
    return __ptxcc_fma(p, x, 0x1.5555c8p-3f);
}

/* asin t = t + t^3 p(t^2), to 2^-55.8. */
__PTXCC_DEVICE double asin_polynomial(double x)
{
    double p = 0x1.04975b2137fa3p-5;
    p = __ptxcc_fma(p, x, -0x1.075a90079030dp-6);
    p = __ptxcc_fma(p, x, 0x1.3e5cdb40af60fp-6);
    p = __ptxcc_fma(p, x, 0x1.ae2946e15bc09p-8);
    p = __ptxcc_fma(p, x, 0x1.8e7ce740fc94ep-7);
    p = __ptxcc_fma(p, x, 0x1.c70876a6feda2p-7);
    p = __ptxcc_fma(p, x, 0x1.1c6b575742861p-6);
    p = __ptxcc_fma(p, x, 0x1.6e89fd4d337c6p-6);
    p = __ptxcc_fma(p, x, 0x1.f1c72bdb3836fp-6);
    p = __ptxcc_fma(p, x, 0x1.6db6db438bf1dp-5);
    p = __ptxcc_fma(p, x, 0x1.333333336d0c6p-4);
    return __ptxcc_fma(p, x, 0x1.5555555555399p-3);
}

/* atan t = t + t^3 p(t^2), to 2^-25.6. */
__PTXCC_DEVICE float atan_polynomial(float x)
{
    float p = 0x1.747062p-9f;
    p = __ptxcc_fma(p, x, -0x1.06f59p-6f);
    p = __ptxcc_fma(p, x, 0x1.5dbd24p-5f);
    p = __ptxcc_fma(p, x, -0x1.338896p-4f);
    p = __ptxcc_fma(p, x, 0x1.b40856p-4f);
    p = __ptxcc_fma(p, x, -0x1.22ef6ap-3f);
    p = __ptxcc_fma(p, x, 0x1.99759cp-3f);
    return __ptxcc_fma(p, x, -0x1.5554cap-2f);
}

/* atan t = t + t^3 p(t^2), to 2^-57.3. */
__PTXCC_DEVICE double atan_polynomial(double x)
{
    double p = 0x1.af3c2a9a965ccp-17;
    p = __ptxcc_fma(p, x, -0x1.37417a0ff51ecp-13);
    p = __ptxcc_fma(p, x, 0x1.aac07ebff3d86p-11);
    p = __ptxcc_fma(p, x, -0x1.73a83b984ef2fp-9);
    p = __ptxcc_fma(p, x, 0x1.d14dfd9d85a16p-8);
    p = __ptxcc_fma(p, x, -0x1.c2ff51fdfd16cp-7);
    p = __ptxcc_fma(p, x, 0x1.65cb8622058a2p-6);
    p = __ptxcc_fma(p, x, -0x1.e7f86ec5a95ebp-6);
    p = __ptxcc_fma(p, x, 0x1.2b8aa9f506f5cp-5);
    p = __ptxcc_fma(p, x, -0x1.5952abd1e9b9ep-5);
    p = __ptxcc_fma(p, x, 0x1.82bb6365a8f4dp-5);
    p = __ptxcc_fma(p, x, -0x1.ae55096997cb9p-5);
    p = __ptxcc_fma(p, x, 0x1.e1b97f3da4f64p-5);
    p = __ptxcc_fma(p, x, -0x1.110e21d2aa6f8p-4);
    p = __ptxcc_fma(p, x, 0x1.3b1360a94707cp-4);
    p = __ptxcc_fma(p, x, -0x1.745d112838a0ep-4);
    p = __ptxcc_fma(p, x, 0x1.c71c7177f1d86p-4);
    p = __ptxcc_fma(p, x, -0x1.249249235b8ddp-3);
    p = __ptxcc_fma(p, x, 0x1.9999999994b2ap-3);
    return __ptxcc_fma(p, x, -0x1.555555555551dp-2);
}

/* erf t = t + t p(t^2), to 2^-29.3. */
__PTXCC_DEVICE float erf_polynomial(float x)
{
    float p = 0x1.48edeep-14f;
    p = __ptxcc_fma(p, x, -0x1.a3c95cp-11f);
    p = __ptxcc_fma(p, x, 0x1.53ff92p-8f);
    p = __ptxcc_fma(p, x, -0x1.b7f858p-6f);
    p = __ptxcc_fma(p, x, 0x1.ce2cfp-4f);
    p = __ptxcc_fma(p, x, -0x1.81273ep-2f);
    return __ptxcc_fma(p, x, 0x1.06eba8p-3f);
}

/* erf t = t + t p(t^2), to 2^-56.0. */
__PTXCC_DEVICE double erf_polynomial(double x)
{
    double p = -0x1.aadfed8c5cab7p-31;
    p = __ptxcc_fma(p, x, 0x1.d6d1129df1c7dp-27);
    p = __ptxcc_fma(p, x, -0x1.5bfb9f8386962p-23);
    p = __ptxcc_fma(p, x, 0x1.b97dc7cd14904p-20);
    p = __ptxcc_fma(p, x, -0x1.f4ca130bd4b37p-17);
    p = __ptxcc_fma(p, x, 0x1.f9a2b66c1a28p-14);
    p = __ptxcc_fma(p, x, -0x1.c02db00a4932ep-11);
    p = __ptxcc_fma(p, x, 0x1.565bccf79918cp-8);
    p = __ptxcc_fma(p, x, -0x1.b82ce311eba5fp-6);
    p = __ptxcc_fma(p, x, 0x1.ce2f21a04082ep-4);
    p = __ptxcc_fma(p, x, -0x1.812746b0379b1p-2);
    return __ptxcc_fma(p, x, 0x1.06eba8214db68p-3);
}

/* erfc(1 + x) = 2^p(x), to 2^-27.2. */
__PTXCC_DEVICE float log2_erfc_polynomial(float x)
{
    float p = 0x1.130428p-12f;
    p = __ptxcc_fma(p, x, -0x1.563d2ep-9f);
    p = __ptxcc_fma(p, x, 0x1.d26142p-7f);
    p = __ptxcc_fma(p, x, -0x1.ea4452p-5f);
    p = __ptxcc_fma(p, x, -0x1.376414p+0f);
    p = __ptxcc_fma(p, x, -0x1.e75318p+1f);
    return __ptxcc_fma(p, x, -0x1.558eaep+1f);
}

/* (1 + 2t) erfcx t = 1 + p((t - 3) / (t + 3)), to 2^-26.4. */
__PTXCC_DEVICE float erfcx_polynomial(float x)
{
    float p = 0x1.44b226p-14f;
    p = __ptxcc_fma(p, x, -0x1.889b5cp-14f);
    p = __ptxcc_fma(p, x, -0x1.7d0618p-11f);
    p = __ptxcc_fma(p, x, 0x1.ec4dccp-10f);
    p = __ptxcc_fma(p, x, 0x1.479a9p-9f);
    p = __ptxcc_fma(p, x, -0x1.8563dcp-6f);
    p = __ptxcc_fma(p, x, 0x1.17d2f8p-4f);
    p = __ptxcc_fma(p, x, -0x1.e88bdcp-4f);
    p = __ptxcc_fma(p, x, 0x1.0982dep-3f);
    p = __ptxcc_fma(p, x, -0x1.85a18cp-5f);
    p = __ptxcc_fma(p, x, -0x1.15c08p-3f);
    return __ptxcc_fma(p, x, 0x1.03148cp-2f);
}

/* (1 + 2t) erfcx t = 1 + p((t - 3) / (t + 3)), to 2^-56.3. */
__PTXCC_DEVICE double erfcx_polynomial(double x)
{
    double p = 0x1.d3651f4b3cc24p-31;
    p = __ptxcc_fma(p, x, 0x1.0f3c5290e9907p-30);
    p = __ptxcc_fma(p, x, -0x1.1cad2b7f91b03p-27);
    p = __ptxcc_fma(p, x, -0x1.c987c09722ed3p-27);
    p = __ptxcc_fma(p, x, 0x1.625562a15040bp-25);
    p = __ptxcc_fma(p, x, 0x1.b56a9aab99d2ap-24);
    p = __ptxcc_fma(p, x, -0x1.2e4e53c8d4033p-23);
    p = __ptxcc_fma(p, x, -0x1.4b0a9c563d9cdp-21);
    p = __ptxcc_fma(p, x, 0x1.7e5183f9507c9p-22);
    p = __ptxcc_fma(p, x, 0x1.d20e22adc2a6bp-19);
    p = __ptxcc_fma(p, x, -0x1.8878606cb18aep-21);
    p = __ptxcc_fma(p, x, -0x1.513b33853653ep-16);
    p = __ptxcc_fma(p, x, 0x1.4c242b728645bp-18);
    p = __ptxcc_fma(p, x, 0x1.065a3319e9699p-13);
    p = __ptxcc_fma(p, x, -0x1.b9126ba147f6cp-14);
    p = __ptxcc_fma(p, x, -0x1.98db50c87758ep-11);
    p = __ptxcc_fma(p, x, 0x1.ef1bdd284f6ebp-10);
    p = __ptxcc_fma(p, x, 0x1.4b884e41687fp-9);
    p = __ptxcc_fma(p, x, -0x1.8574c40b9da17p-6);
    p = __ptxcc_fma(p, x, 0x1.17ca2877f2a4ap-4);
    p = __ptxcc_fma(p, x, -0x1.e88b803a499fdp-4);
    p = __ptxcc_fma(p, x, 0x1.098366a5b4658p-3);
    p = __ptxcc_fma(p, x, -0x1.85a15c58aa5e6p-5);
    p = __ptxcc_fma(p, x, -0x1.15c084bb9e8f2p-3);
    return __ptxcc_fma(p, x, 0x1.03148b5f9261dp-2);
}

/* lgamma(2 + x) = (1 - Euler's constant) x + x^2 p(x), to 2^-59.6. */
__PTXCC_DEVICE double lgamma_polynomial(double x)
{
    double p = 0x1.55106539b236p-24;
    p = __ptxcc_fma(p, x, -0x1.1fe4f4565e6b1p-23);
    p = __ptxcc_fma(p, x, 0x1.8a73b477b74aap-23);
    p = __ptxcc_fma(p, x, -0x1.ce2e49ec5dfc7p-22);
    p = __ptxcc_fma(p, x, 0x1.03dc44d95e35ap-20);
    p = __ptxcc_fma(p, x, -0x1.1275673b47642p-19);
    p = __ptxcc_fma(p, x, 0x1.255c50a57f72fp-18);
    p = __ptxcc_fma(p, x, -0x1.3cb3da867a4fp-17);
    p = __ptxcc_fma(p, x, 0x1.581044fc5419fp-16);
    p = __ptxcc_fma(p, x, -0x1.78de997a54dbcp-15);
    p = __ptxcc_fma(p, x, 0x1.a127a090b092cp-14);
    p = __ptxcc_fma(p, x, -0x1.d3fd4b701ae1ap-13);
    p = __ptxcc_fma(p, x, 0x1.0b36afa77f1a7p-11);
    p = __ptxcc_fma(p, x, -0x1.38ac5c2d36aa7p-10);
    p = __ptxcc_fma(p, x, 0x1.7add6ead69acp-9);
    p = __ptxcc_fma(p, x, -0x1.e404fc218de3p-8);
    p = __ptxcc_fma(p, x, 0x1.51322ac7d8745p-6);
    p = __ptxcc_fma(p, x, -0x1.13e001a557609p-4);
    return __ptxcc_fma(p, x, 0x1.4a34cc4a60fa6p-2);
}

} // namespace __ptxcc

#endif
