/* The code generator: a small program that has LLVM compile one module. */
#ifndef RUNTIME_EXECUTOR_NATIVE_CODEGEN_PROGRAM_PROGRAM_H
#define RUNTIME_EXECUTOR_NATIVE_CODEGEN_PROGRAM_PROGRAM_H

#include <stdbool.h>
#include <stddef.h>

/* Returns false if there is no LLVM of version 15 or later. */
bool llvm_open(void);

/* These return NULL, or what went wrong. */

/* Makes an ELF object file of a module's text, which ends with a NUL. */
const char *llvm_compile(const char *text, size_t size, const char **object);

/* Lays out an object's sections in a zeroed image of `*size` bytes at most, and sets that. */
const char *link_image(const char *object, char *image, size_t *size);

#endif
