/* Calls a function for compiled code, and keeps all its registers.
 *
 * Every access has a call for when its check fails. x86's convention lets a call change all vector
 * registers, so LLVM would spill them around thousands of calls that are never made, which is slow
 * both to compile and to run. Instead the code calls here from inline assembly that changes nothing
 * but %rax. That holds the function, and then its result.
 */
#include "runtime/executor/native/run/runner.h"

#ifdef __x86_64__

#define GENERAL "rcx, rdx, rsi, rdi, r8, r9, r10, r11"
#define GENERAL_REVERSED "r11, r10, r9, r8, rdi, rsi, rdx, rcx"
#define SIXTEEN "0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15"
#define THIRTY_TWO SIXTEEN ", 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31"
#define FOR_EACH(list, instruction) ".irp each, " list "\n" instruction "\n.endr\n"

#define TRAMPOLINE(name, save, restore)                                                            \
    __attribute__((visibility("hidden"))) void name(void);                                         \
    __asm__(".pushsection .text\n .balign 16\n .globl " #name "\n .hidden " #name "\n"             \
            ".type " #name ", @function\n" #name ":\n"                                             \
            "push %rbp\n mov %rsp, %rbp\n" FOR_EACH(                                               \
                GENERAL, "push %\\each") "sub $2112, %rsp\n and $-64, %rsp\n" save                 \
                                         "vzeroupper\n call *%rax\n" restore                       \
                                         "lea -64(%rbp), %rsp\n" FOR_EACH(                         \
                                             GENERAL_REVERSED,                                     \
                                             "pop %\\each") "pop %rbp\n ret\n .size " #name        \
                                                            ", . - " #name "\n .popsection")

TRAMPOLINE(trampoline_avx2, FOR_EACH(SIXTEEN, "vmovaps %ymm\\each, 32 * \\each(%rsp)"),
           FOR_EACH(SIXTEEN, "vmovaps 32 * \\each(%rsp), %ymm\\each"));

TRAMPOLINE(trampoline_avx512,
           FOR_EACH(THIRTY_TWO, "vmovaps %zmm\\each, 64 * \\each(%rsp)")
               FOR_EACH("0, 1, 2, 3, 4, 5, 6, 7", "kmovq %k\\each, 2048 + 8 * \\each(%rsp)"),
           FOR_EACH(THIRTY_TWO, "vmovaps 64 * \\each(%rsp), %zmm\\each")
               FOR_EACH("0, 1, 2, 3, 4, 5, 6, 7", "kmovq 2048 + 8 * \\each(%rsp), %k\\each"));

trampoline *trampoline_for(u32 vector_lanes)
{
    return vector_lanes == 16 ? trampoline_avx512 : trampoline_avx2;
}

#else

trampoline *trampoline_for(u32 vector_lanes)
{
    (void)vector_lanes;
    return NULL;
}

#endif
