# shellcheck shell=bash
# The host's locale changes nothing that the device reads or prints, and stays the host's.
# REQUIRES: localedef
printf '%s\n' LC_NUMERIC 'decimal_point ","' 'thousands_sep "."' 'grouping 3' 'END LC_NUMERIC' >comma.def
mkdir locales
localedef -c -i comma.def locales/comma 2>/dev/null || [ -f locales/comma/LC_NUMERIC ]
cat >program.cu <<'END'
#include <clocale>
#include <cstdio>
__global__ void show(float step)
{
    float x;
    asm("mov.f32 %0, 1.25;" : "=f"(x));
    for (int i = 0; i < 20000; i++)
        x += step;
    printf("device %.2f\n", x);
}
int main()
{
    setlocale(LC_NUMERIC, "comma");
    show<<<32, 1>>>(0.5f);
    cudaLaunchHostFunc(0, [](void *) { printf("callback %.1f\n", 0.5); }, NULL);
    cudaDeviceSynchronize();
    printf("host %.1f\n", 0.5);
}
END
ptxcc program.cu -o program
export LOCPATH=$PWD/locales
[ "$(./program | uniq)" = $'device 10001.25\ncallback 0,5\nhost 0,5' ]
ptxrun --trace=limit=30 ./program 2>trace
grep -F 1.25 trace
