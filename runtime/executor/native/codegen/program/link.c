/* Links an object that has one function and its constants, and refers to nothing else. All its
 * relocations are relative, so the image runs wherever its pages are put. See the System V ABI for
 * x86-64, "Relocation Types", and "ELF for the Arm 64-bit Architecture", "Static AArch64
 * relocations". */
#include "runtime/executor/native/codegen/program/program.h"

#include <elf.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { PAGE_BITS = 12 };

static void set_field(char *place, unsigned first, unsigned count, uint64_t value)
{
    uint32_t word, field = (uint32_t)(((UINT64_C(1) << count) - 1) << first);
    memcpy(&word, place, sizeof word);
    word = (word & ~field) | ((uint32_t)value << first & field);
    memcpy(place, &word, sizeof word);
}

/* The two processors' numbers for these do not overlap. */
static bool relocate(char *image, uint32_t type, uint64_t place, uint64_t target)
{
    uint64_t pages = (target >> PAGE_BITS) - (place >> PAGE_BITS);
    uint64_t in_page = target % (1 << PAGE_BITS);
    switch (type) {
    case R_X86_64_PC32:
    case R_AARCH64_PREL32:
        set_field(image + place, 0, 32, target - place);
        return true;
    case R_AARCH64_ADR_PREL_PG_HI21:
        set_field(image + place, 29, 2, pages);
        set_field(image + place, 5, 19, pages >> 2);
        return true;
    case R_AARCH64_LDST128_ABS_LO12_NC:
        in_page /= 2;
        /* fall through */
    case R_AARCH64_LDST64_ABS_LO12_NC:
        in_page /= 2;
        /* fall through */
    case R_AARCH64_LDST32_ABS_LO12_NC:
        in_page /= 2;
        /* fall through */
    case R_AARCH64_LDST16_ABS_LO12_NC:
        in_page /= 2;
        /* fall through */
    case R_AARCH64_LDST8_ABS_LO12_NC:
    case R_AARCH64_ADD_ABS_LO12_NC:
        set_field(image + place, 10, PAGE_BITS, in_page);
        return true;
    default:
        return false;
    }
}

static const char *relocate_section(const char *object, const Elf64_Shdr *sections,
                                    const Elf64_Shdr *table, char *image)
{
    const Elf64_Shdr *names = &sections[sections[table->sh_link].sh_link];
    const Elf64_Sym *symbols = (const Elf64_Sym *)(object + sections[table->sh_link].sh_offset);
    const Elf64_Rela *entries = (const Elf64_Rela *)(object + table->sh_offset);
    for (size_t i = 0; i < table->sh_size / sizeof *entries; i++) {
        const Elf64_Sym *symbol = &symbols[ELF64_R_SYM(entries[i].r_info)];
        if (symbol->st_shndx == SHN_UNDEF)
            return object + names->sh_offset + symbol->st_name;
        if (!relocate(image, ELF64_R_TYPE(entries[i].r_info),
                      sections[table->sh_info].sh_addr + entries[i].r_offset,
                      sections[symbol->st_shndx].sh_addr + symbol->st_value + entries[i].r_addend))
            return "a relocation of an unknown type";
    }
    return NULL;
}

static bool is_loaded(const Elf64_Shdr *section)
{
    return section->sh_type == SHT_PROGBITS && section->sh_flags & SHF_ALLOC;
}

/* The code is the first section that is loaded. */
const char *link_image(const char *object, char *image, size_t *size)
{
    const Elf64_Ehdr *header = (const Elf64_Ehdr *)object;
    Elf64_Shdr *sections = calloc(header->e_shnum, sizeof *sections);
    memcpy(sections, object + header->e_shoff, header->e_shnum * sizeof *sections);

    const char *error = NULL;
    size_t end = 0;
    for (Elf64_Shdr *section = sections; !error && section < sections + header->e_shnum;
         section++) {
        if (!is_loaded(section))
            continue;
        section->sh_addr = (end + section->sh_addralign - 1) & -section->sh_addralign;
        end = section->sh_addr + section->sh_size;
        if (end > *size)
            error = "too much code";
        else
            memcpy(image + section->sh_addr, object + section->sh_offset, section->sh_size);
    }
    for (Elf64_Shdr *section = sections; !error && section < sections + header->e_shnum;
         section++) {
        if (section->sh_type == SHT_RELA && is_loaded(&sections[section->sh_info]))
            error = relocate_section(object, sections, section, image);
    }
    *size = end;
    free(sections);
    return error;
}
