/* The polynomials of the math functions, as testsuite/library/tools/fit-polynomials prints them.
 *
 * Each is a least-squares fit at Chebyshev nodes, weighted for the relative error of its function,
 * with the coefficients rounded one by one and the rest refitted. The error given is that of the
 * fit alone, before any rounding in its evaluation. The first coefficients of a double have a low
 * word of zero, so that they fit in an instruction.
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

/* e^x = 1 + x + x^2 p(x), to 2^-57.6. */
__PTXCC_DEVICE double exp_polynomial(double x)
{
    double p = 0x1.adeb7p-26;
    p = __ptxcc_fma(p, x, 0x1.28bp-22);
    p = __ptxcc_fma(p, x, 0x1.71deep-19);
    p = __ptxcc_fma(p, x, 0x1.a01996be6bdfcp-16);
    p = __ptxcc_fma(p, x, 0x1.a01a014a0c312p-13);
    p = __ptxcc_fma(p, x, 0x1.6c16c185b03d1p-10);
    p = __ptxcc_fma(p, x, 0x1.1111111121b5cp-7);
    p = __ptxcc_fma(p, x, 0x1.555555554ff28p-5);
    p = __ptxcc_fma(p, x, 0x1.5555555555513p-3);
    return __ptxcc_fma(p, x, 0x1.000000000000cp-1);
}

/* sinh t = t + t^3 p(t^2), to 2^-25.3. */
__PTXCC_DEVICE float sinh_polynomial(float x)
{
    float p = 0x1.ab3fdp-13f;
    p = __ptxcc_fma(p, x, 0x1.10f768p-7f);
    return __ptxcc_fma(p, x, 0x1.555598p-3f);
}

/* sinh t = t + t^3 p(t^2), to 2^-61.0. */
__PTXCC_DEVICE double sinh_polynomial(double x)
{
    double p = 0x1.b4c98p-41;
    p = __ptxcc_fma(p, x, 0x1.611a5p-33);
    p = __ptxcc_fma(p, x, 0x1.ae646746368f6p-26);
    p = __ptxcc_fma(p, x, 0x1.71de3a45b2871p-19);
    p = __ptxcc_fma(p, x, 0x1.a01a01a02add5p-13);
    p = __ptxcc_fma(p, x, 0x1.1111111111071p-7);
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

/* 1 / (2 + x) = p(x), to 2^-16.5. */
__PTXCC_DEVICE float reciprocal_polynomial(float x)
{
    float p = 0x1.c65af6p-6f;
    p = __ptxcc_fma(p, x, -0x1.074f4ep-4f);
    p = __ptxcc_fma(p, x, 0x1.00bdfap-3f);
    p = __ptxcc_fma(p, x, -0x1.ffe934p-3f);
    return __ptxcc_fma(p, x, 0x1.fffef8p-2f);
}

/* 1 / (2 + x) = p(x), to 2^-19.6. */
__PTXCC_DEVICE double reciprocal_polynomial(double x)
{
    double p = -0x1.bc4fep-7;
    p = __ptxcc_fma(p, x, 0x1.08353p-5);
    p = __ptxcc_fma(p, x, -0x1.011e6p-4);
    p = __ptxcc_fma(p, x, 0x1.ffdd1p-4);
    p = __ptxcc_fma(p, x, -0x1.fffcbp-3);
    return __ptxcc_fma(p, x, 0x1p-1);
}

/* 2 atanh t = 2t + t^3 p(t^2), to 2^-35.0. */
__PTXCC_DEVICE float atanh_polynomial(float x)
{
    float p = 0x1.ec1cf6p-3f;
    p = __ptxcc_fma(p, x, 0x1.23f1a4p-2f);
    p = __ptxcc_fma(p, x, 0x1.999bd4p-2f);
    return __ptxcc_fma(p, x, 0x1.555554p-1f);
}

/* 2 atanh t = 2t + t^3 p(t^2), to 2^-59.0. */
__PTXCC_DEVICE double atanh_polynomial(double x)
{
    double p = 0x1.2f195p-3;
    p = __ptxcc_fma(p, x, 0x1.399fcp-3);
    p = __ptxcc_fma(p, x, 0x1.74665p-3);
    p = __ptxcc_fma(p, x, 0x1.c71c51d8ab05cp-3);
    p = __ptxcc_fma(p, x, 0x1.24924941d1c8fp-2);
    p = __ptxcc_fma(p, x, 0x1.9999999980c9cp-2);
    return __ptxcc_fma(p, x, 0x1.555555555558bp-1);
}

/* 2 atanh t = 2t + 2/3 t^3 + t^5 p(t^2), to 2^-66.1. */
__PTXCC_DEVICE double finer_atanh_polynomial(double x)
{
    double p = 0x1.0e658p-3;
    p = __ptxcc_fma(p, x, 0x1.0f7cp-3);
    p = __ptxcc_fma(p, x, 0x1.3b1f193def2d3p-3);
    p = __ptxcc_fma(p, x, 0x1.745ce8d8b32c1p-3);
    p = __ptxcc_fma(p, x, 0x1.c71c7230ae27dp-3);
    p = __ptxcc_fma(p, x, 0x1.249249245540ap-2);
    return __ptxcc_fma(p, x, 0x1.9999999999b49p-2);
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
    double p = 0x1.5d837p-33;
    p = __ptxcc_fma(p, x, -0x1.ae5e3p-26);
    p = __ptxcc_fma(p, x, 0x1.71de35316b31cp-19);
    p = __ptxcc_fma(p, x, -0x1.a01a019bbeacbp-13);
    p = __ptxcc_fma(p, x, 0x1.111111110f5cap-7);
    return __ptxcc_fma(p, x, -0x1.5555555555547p-3);
}

/* cos t = 1 - t^2/2 + t^4 p(t^2), to 2^-32.9. */
__PTXCC_DEVICE float cos_polynomial(float x)
{
    float p = 0x1.99e334p-16f;
    p = __ptxcc_fma(p, x, -0x1.6c0c1ep-10f);
    return __ptxcc_fma(p, x, 0x1.55554ap-5f);
}

/* cos t = 1 - t^2/2 + t^4 p(t^2), to 2^-63.0. */
__PTXCC_DEVICE double cos_polynomial(double x)
{
    double p = -0x1.8f94ap-37;
    p = __ptxcc_fma(p, x, 0x1.1ee9cp-29);
    p = __ptxcc_fma(p, x, -0x1.27e4f7d5800c1p-22);
    p = __ptxcc_fma(p, x, 0x1.a01a019c7f75bp-16);
    p = __ptxcc_fma(p, x, -0x1.6c16c16c150abp-10);
    return __ptxcc_fma(p, x, 0x1.555555555554cp-5);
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
    double p = 0x1.65ee6p-16;
    p = __ptxcc_fma(p, x, -0x1.88d03p-15);
    p = __ptxcc_fma(p, x, 0x1.86469p-14);
    p = __ptxcc_fma(p, x, -0x1.fc093p-16);
    p = __ptxcc_fma(p, x, 0x1.24154p-13);
    p = __ptxcc_fma(p, x, 0x1.cf9397218474fp-13);
    p = __ptxcc_fma(p, x, 0x1.38388263cf7ddp-11);
    p = __ptxcc_fma(p, x, 0x1.7d5403ef4d3d7p-10);
    p = __ptxcc_fma(p, x, 0x1.d6d9ce4562889p-9);
    p = __ptxcc_fma(p, x, 0x1.226e0e1275175p-7);
    p = __ptxcc_fma(p, x, 0x1.664f49cf620c5p-6);
    p = __ptxcc_fma(p, x, 0x1.ba1ba1b39a713p-5);
    p = __ptxcc_fma(p, x, 0x1.1111111119485p-3);
    return __ptxcc_fma(p, x, 0x1.55555555554e1p-2);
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
    double p = 0x1.04988p-5;
    p = __ptxcc_fma(p, x, -0x1.075e2p-6);
    p = __ptxcc_fma(p, x, 0x1.3e5f5p-6);
    p = __ptxcc_fma(p, x, 0x1.ae255p-8);
    p = __ptxcc_fma(p, x, 0x1.8e7d7p-7);
    p = __ptxcc_fma(p, x, 0x1.c7085b55ce76fp-7);
    p = __ptxcc_fma(p, x, 0x1.1c6b5982338cdp-6);
    p = __ptxcc_fma(p, x, 0x1.6e89fd08ab89dp-6);
    p = __ptxcc_fma(p, x, 0x1.f1c72be12437cp-6);
    p = __ptxcc_fma(p, x, 0x1.6db6db436422bp-5);
    p = __ptxcc_fma(p, x, 0x1.333333336d939p-4);
    return __ptxcc_fma(p, x, 0x1.555555555538fp-3);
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

/* atan t = t + t^3 p(t^2), to 2^-57.4. */
__PTXCC_DEVICE double atan_polynomial(double x)
{
    double p = 0x1.af10fp-17;
    p = __ptxcc_fma(p, x, -0x1.3725dp-13);
    p = __ptxcc_fma(p, x, 0x1.aa9fbp-11);
    p = __ptxcc_fma(p, x, -0x1.73905p-9);
    p = __ptxcc_fma(p, x, 0x1.d136p-8);
    p = __ptxcc_fma(p, x, -0x1.c2edc965522f8p-7);
    p = __ptxcc_fma(p, x, 0x1.65c1e070e662fp-6);
    p = __ptxcc_fma(p, x, -0x1.e7f04ba010a9dp-6);
    p = __ptxcc_fma(p, x, 0x1.2b880343195dap-5);
    p = __ptxcc_fma(p, x, -0x1.5951566d3bc14p-5);
    p = __ptxcc_fma(p, x, 0x1.82bae01596eep-5);
    p = __ptxcc_fma(p, x, -0x1.ae54e39673235p-5);
    p = __ptxcc_fma(p, x, 0x1.e1b977668c6edp-5);
    p = __ptxcc_fma(p, x, -0x1.110e21491b2ffp-4);
    p = __ptxcc_fma(p, x, 0x1.3b13609fb623dp-4);
    p = __ptxcc_fma(p, x, -0x1.745d11288254p-4);
    p = __ptxcc_fma(p, x, 0x1.c71c7178115eap-4);
    p = __ptxcc_fma(p, x, -0x1.249249235cdd2p-3);
    p = __ptxcc_fma(p, x, 0x1.9999999994be1p-3);
    return __ptxcc_fma(p, x, -0x1.555555555551ep-2);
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

/* erfc x = 2^p(x), to 2^-27.2. */
__PTXCC_DEVICE float log2_erfc_polynomial(float x)
{
    x -= 0x1p+0f;
    float p = 0x1.130428p-12f;
    p = __ptxcc_fma(p, x, -0x1.563d2ep-9f);
    p = __ptxcc_fma(p, x, 0x1.d26142p-7f);
    p = __ptxcc_fma(p, x, -0x1.ea4452p-5f);
    p = __ptxcc_fma(p, x, -0x1.376414p+0f);
    p = __ptxcc_fma(p, x, -0x1.e75318p+1f);
    return __ptxcc_fma(p, x, -0x1.558eaep+1f);
}

/* -ln erfc x = x + x p(x), to 2^-54.7. */
__PTXCC_DEVICE double log_erfc_polynomial(double x)
{
    double p = -0x1.e6f3p-49;
    p = __ptxcc_fma(p, x, 0x1.57729p-43);
    p = __ptxcc_fma(p, x, -0x1.c0ed2p-39);
    p = __ptxcc_fma(p, x, 0x1.68012p-35);
    p = __ptxcc_fma(p, x, -0x1.8a87dp-32);
    p = __ptxcc_fma(p, x, 0x1.361d9p-29);
    p = __ptxcc_fma(p, x, -0x1.61cb8p-27);
    p = __ptxcc_fma(p, x, 0x1.1a8ee4ae5c1dp-25);
    p = __ptxcc_fma(p, x, -0x1.06120b214a5dp-24);
    p = __ptxcc_fma(p, x, -0x1.7c3d016b18e55p-26);
    p = __ptxcc_fma(p, x, 0x1.3c3389cea7526p-21);
    p = __ptxcc_fma(p, x, -0x1.14df88687a30ap-19);
    p = __ptxcc_fma(p, x, 0x1.a8540fe9a899ep-19);
    p = __ptxcc_fma(p, x, 0x1.a6122f8773716p-19);
    p = __ptxcc_fma(p, x, -0x1.efe91260c4922p-16);
    p = __ptxcc_fma(p, x, 0x1.0e2947ad56681p-14);
    p = __ptxcc_fma(p, x, 0x1.b2aa63814938fp-16);
    p = __ptxcc_fma(p, x, -0x1.356660109d94ap-11);
    p = __ptxcc_fma(p, x, 0x1.bca695a6ba711p-10);
    p = __ptxcc_fma(p, x, -0x1.b6b6a61058ef8p-13);
    p = __ptxcc_fma(p, x, -0x1.3966858fca92bp-6);
    p = __ptxcc_fma(p, x, 0x1.a4f4e2a1a748fp-4);
    p = __ptxcc_fma(p, x, 0x1.45f306dc9c8f5p-1);
    return __ptxcc_fma(p, x, 0x1.06eba8214db67p-3);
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

/* (1 + 2t) erfcx t = 1 + p((t - 3) / (t + 3)), to 2^-55.6. */
__PTXCC_DEVICE double erfcx_polynomial(double x)
{
    double p = 0x1.cd735p-31;
    p = __ptxcc_fma(p, x, 0x1.0f197p-30);
    p = __ptxcc_fma(p, x, -0x1.1a5acp-27);
    p = __ptxcc_fma(p, x, -0x1.c96dbp-27);
    p = __ptxcc_fma(p, x, 0x1.60bccp-25);
    p = __ptxcc_fma(p, x, 0x1.b5621p-24);
    p = __ptxcc_fma(p, x, -0x1.2dabdp-23);
    p = __ptxcc_fma(p, x, -0x1.4b09p-21);
    p = __ptxcc_fma(p, x, 0x1.7dfedp-22);
    p = __ptxcc_fma(p, x, 0x1.d20dcp-19);
    p = __ptxcc_fma(p, x, -0x1.885c434bd819fp-21);
    p = __ptxcc_fma(p, x, -0x1.513b2bb8fd94bp-16);
    p = __ptxcc_fma(p, x, 0x1.4c228d7c95033p-18);
    p = __ptxcc_fma(p, x, 0x1.065a32b0a4f73p-13);
    p = __ptxcc_fma(p, x, -0x1.b91263a5c6b1bp-14);
    p = __ptxcc_fma(p, x, -0x1.98db50c11f9ep-11);
    p = __ptxcc_fma(p, x, 0x1.ef1bdd0ec1b5ap-10);
    p = __ptxcc_fma(p, x, 0x1.4b884e4113deap-9);
    p = __ptxcc_fma(p, x, -0x1.8574c40b6c217p-6);
    p = __ptxcc_fma(p, x, 0x1.17ca2877f2f01p-4);
    p = __ptxcc_fma(p, x, -0x1.e88b803a4a698p-4);
    p = __ptxcc_fma(p, x, 0x1.098366a5b4632p-3);
    p = __ptxcc_fma(p, x, -0x1.85a15c58aa54dp-5);
    p = __ptxcc_fma(p, x, -0x1.15c084bb9e8f1p-3);
    return __ptxcc_fma(p, x, 0x1.03148b5f9261dp-2);
}

/* erfinv t = t + t p(w), where w = -ln(1 - t^2), to 2^-25.1. */
__PTXCC_DEVICE float erfinv_polynomial(float x)
{
    x -= 0x1p+1f;
    float p = -0x1.f620d8p-28f;
    p = __ptxcc_fma(p, x, 0x1.ea4554p-25f);
    p = __ptxcc_fma(p, x, 0x1.2ebe44p-22f);
    p = __ptxcc_fma(p, x, -0x1.412b2ep-18f);
    p = __ptxcc_fma(p, x, 0x1.019772p-17f);
    p = __ptxcc_fma(p, x, 0x1.c45c62p-13f);
    p = __ptxcc_fma(p, x, -0x1.bb9e3ep-10f);
    p = __ptxcc_fma(p, x, -0x1.01f0cep-9f);
    p = __ptxcc_fma(p, x, 0x1.ff866ep-3f);
    return __ptxcc_fma(p, x, 0x1.8244b2p-2f);
}

/* erfinv t = t + t p(w), where w = -ln(1 - t^2), to 2^-55.2. */
__PTXCC_DEVICE double erfinv_polynomial(double x)
{
    x -= 0x1p+1;
    double p = -0x1.60ae6p-65;
    p = __ptxcc_fma(p, x, 0x1.3f07fp-61);
    p = __ptxcc_fma(p, x, 0x1.3d219p-62);
    p = __ptxcc_fma(p, x, -0x1.c722fp-55);
    p = __ptxcc_fma(p, x, 0x1.3057p-52);
    p = __ptxcc_fma(p, x, 0x1.93e94p-50);
    p = __ptxcc_fma(p, x, -0x1.5e516p-46);
    p = __ptxcc_fma(p, x, 0x1.28443p-46);
    p = __ptxcc_fma(p, x, 0x1.db454577873eep-41);
    p = __ptxcc_fma(p, x, -0x1.309151baa2051p-38);
    p = __ptxcc_fma(p, x, -0x1.758123e9fa164p-36);
    p = __ptxcc_fma(p, x, 0x1.4328d9a7153eap-32);
    p = __ptxcc_fma(p, x, -0x1.19d7d5e01290ep-32);
    p = __ptxcc_fma(p, x, -0x1.bb1ab6151ef78p-27);
    p = __ptxcc_fma(p, x, 0x1.289ea47f54937p-24);
    p = __ptxcc_fma(p, x, 0x1.545097e1ca0b3p-22);
    p = __ptxcc_fma(p, x, -0x1.471ec4ddb2c27p-18);
    p = __ptxcc_fma(p, x, 0x1.fcca0b3656e9p-18);
    p = __ptxcc_fma(p, x, 0x1.c4dab7c61183p-13);
    p = __ptxcc_fma(p, x, -0x1.bb9627a1f38dep-10);
    p = __ptxcc_fma(p, x, -0x1.01f7f04aa4498p-9);
    p = __ptxcc_fma(p, x, 0x1.ff8666bb14614p-3);
    return __ptxcc_fma(p, x, 0x1.8244b4540a1adp-2);
}

/* erfcinv e^-w = sqrt w + p(w^(-1/4)), to 2^-26.8. */
__PTXCC_DEVICE float erfinv_tail_polynomial(float x)
{
    x -= 0x1.cp-2f;
    float p = -0x1.097a06p-1f;
    p = __ptxcc_fma(p, x, 0x1.1321b2p-3f);
    p = __ptxcc_fma(p, x, -0x1.0f26dep-1f);
    p = __ptxcc_fma(p, x, 0x1.57c04ap-1f);
    p = __ptxcc_fma(p, x, 0x1.470d6ep-2f);
    p = __ptxcc_fma(p, x, -0x1.1d25bcp-1f);
    return __ptxcc_fma(p, x, -0x1.b8cdbap-3f);
}

/* erfcinv e^-w = sqrt w + p(w^(-1/4)), to 2^-56.0. */
__PTXCC_DEVICE double erfinv_tail_polynomial(double x)
{
    x -= 0x1.cp-2;
    double p = 0x1.dff1ap+13;
    p = __ptxcc_fma(p, x, -0x1.283aep+9);
    p = __ptxcc_fma(p, x, -0x1.11998p+11);
    p = __ptxcc_fma(p, x, -0x1.80de3p+8);
    p = __ptxcc_fma(p, x, 0x1.5083p+8);
    p = __ptxcc_fma(p, x, -0x1.66d2ap+5);
    p = __ptxcc_fma(p, x, 0x1.c7cc5p+4);
    p = __ptxcc_fma(p, x, -0x1.4f34ep+4);
    p = __ptxcc_fma(p, x, 0x1.1dap+3);
    p = __ptxcc_fma(p, x, -0x1.3c588p+2);
    p = __ptxcc_fma(p, x, 0x1.fb14bp+1);
    p = __ptxcc_fma(p, x, -0x1.5d3d25f0e7794p+1);
    p = __ptxcc_fma(p, x, 0x1.ca314121fb4c9p-1);
    p = __ptxcc_fma(p, x, -0x1.ffc547f6f3281p-3);
    p = __ptxcc_fma(p, x, 0x1.df33ae9c170c8p-1);
    p = __ptxcc_fma(p, x, -0x1.93f61a91ad8a5p-1);
    p = __ptxcc_fma(p, x, 0x1.0906cec1e292bp-3);
    p = __ptxcc_fma(p, x, -0x1.0be8d0dba7c3dp-1);
    p = __ptxcc_fma(p, x, 0x1.57a6bd20bb676p-1);
    p = __ptxcc_fma(p, x, 0x1.4703f3533bf64p-2);
    p = __ptxcc_fma(p, x, -0x1.1d259890ba464p-1);
    return __ptxcc_fma(p, x, -0x1.b8cdb6739ecep-3);
}

/* 1 / gamma(2 + x) = 1 + (Euler's constant - 1) x + x^2 p(x), to 2^-26.4. */
__PTXCC_DEVICE float gamma_polynomial(float x)
{
    float p = -0x1.82da02p-12f;
    p = __ptxcc_fma(p, x, -0x1.812658p-11f);
    p = __ptxcc_fma(p, x, 0x1.06f0f8p-7f);
    p = __ptxcc_fma(p, x, -0x1.214408p-6f);
    p = __ptxcc_fma(p, x, -0x1.9244aep-6f);
    p = __ptxcc_fma(p, x, 0x1.875afep-3f);
    return __ptxcc_fma(p, x, -0x1.dd604p-3f);
}

/* 1 / gamma(2 + x) = 1 + (Euler's constant - 1) x + x^2 p(x), to 2^-57.2. */
__PTXCC_DEVICE double gamma_polynomial(double x)
{
    double p = 0x1.b5611p-28;
    p = __ptxcc_fma(p, x, -0x1.72458p-30);
    p = __ptxcc_fma(p, x, -0x1.b9543p-23);
    p = __ptxcc_fma(p, x, 0x1.676bbp-20);
    p = __ptxcc_fma(p, x, -0x1.5b7cfp-19);
    p = __ptxcc_fma(p, x, -0x1.265f424627c8dp-16);
    p = __ptxcc_fma(p, x, 0x1.3156554916b55p-13);
    p = __ptxcc_fma(p, x, -0x1.7a5da951df335p-12);
    p = __ptxcc_fma(p, x, -0x1.a5b350a63d02dp-11);
    p = __ptxcc_fma(p, x, 0x1.06e8179e25c0ap-7);
    p = __ptxcc_fma(p, x, -0x1.2119851175909p-6);
    p = __ptxcc_fma(p, x, -0x1.92449b66f1de1p-6);
    p = __ptxcc_fma(p, x, 0x1.875ac5782250ap-3);
    return __ptxcc_fma(p, x, -0x1.dd603fb6ac11ep-3);
}

} // namespace __ptxcc

#endif
