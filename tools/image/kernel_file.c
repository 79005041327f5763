#include "tools/image/kernel_file.h"

#include "tools/host/failure.h"
#include "tools/host/files.h"

#include <elf.h>
#include <stdbool.h>

enum { MULTIBOOT_MAGIC = 0x1BADB002, MULTIBOOT_SEARCH_BYTES = 8192 };

static bool is_multiboot_elf(const char *data, size_t size)
{
    const Elf32_Ehdr *header = (const Elf32_Ehdr *)data;
    const uint32_t magic = MULTIBOOT_MAGIC;
    return size >= sizeof *header && memcmp(header->e_ident, ELFMAG, SELFMAG) == 0 &&
           header->e_machine == EM_386 && header->e_type == ET_EXEC &&
           memmem(data, MIN(size, MULTIBOOT_SEARCH_BYTES), &magic, sizeof magic);
}

static const char *bytes_at(const KernelFile *kernel, size_t offset, size_t size)
{
    const char *bytes = g_bytes_get_region(kernel->elf, 1, offset, size);
    if (!bytes)
        fail("%s: the file is cut short", kernel->path);
    return bytes;
}

static const Elf32_Ehdr *header_of(const KernelFile *kernel)
{
    return g_bytes_get_data(kernel->elf, NULL);
}

/* Copies one row of a table in the file, which need not be aligned. */
static void read_row(const KernelFile *kernel, size_t table, size_t index, void *row, size_t size)
{
    memcpy(row, bytes_at(kernel, table + index * size, size), size);
}

KernelFile kernel_file_read(const char *path)
{
    KernelFile kernel = {.path = path, .elf = files_read(path)};
    if (!is_multiboot_elf(g_bytes_get_data(kernel.elf, NULL), g_bytes_get_size(kernel.elf)))
        fail("%s: not a kernel; --kernel takes the .elf that a game's Makefile builds", path);

    const Elf32_Ehdr *header = header_of(&kernel);
    kernel.loaded_bytes =
        MAX(sizeof *header, header->e_phoff + header->e_phnum * sizeof(Elf32_Phdr));
    for (size_t i = 0; i < header->e_phnum; i++) {
        Elf32_Phdr segment;
        read_row(&kernel, header->e_phoff, i, &segment, sizeof segment);
        if (segment.p_filesz > 0)
            kernel.loaded_bytes =
                MAX(kernel.loaded_bytes, (size_t)segment.p_offset + segment.p_filesz);
        kernel.end_address = MAX(kernel.end_address, (size_t)segment.p_paddr + segment.p_memsz);
    }
    bytes_at(&kernel, 0, kernel.loaded_bytes); /* fails if they are not all there */
    return kernel;
}

/* GRUB 2.12 refuses a file with no section table, so this has one with only the null section.
 *
 * GRUB tests a gzip file's checksum only if a window of output ends at the stated length. Damage
 * that adds bytes would escape that, unless the length is a whole number of windows. */
GBytes *kernel_file_stripped(const KernelFile *kernel)
{
    enum { GZIP_WINDOW_BYTES = 1 << 15 };
    const size_t windows = (kernel->loaded_bytes + sizeof(Elf32_Shdr)) / GZIP_WINDOW_BYTES + 1;
    const size_t size = windows * GZIP_WINDOW_BYTES;
    Elf32_Ehdr *header = memcpy(g_malloc0(size), header_of(kernel), kernel->loaded_bytes);
    header->e_shoff = size - sizeof(Elf32_Shdr);
    header->e_shnum = 1;
    header->e_shstrndx = SHN_UNDEF;
    return g_bytes_new_take(header, size);
}

/* All zeros if there is none. Local symbols come first in a table, and sh_info counts them. */
static Elf32_Sym find_in_table(const KernelFile *kernel, const Elf32_Shdr *table, const char *name,
                               bool may_be_local)
{
    Elf32_Shdr names;
    read_row(kernel, header_of(kernel)->e_shoff, table->sh_link, &names, sizeof names);
    const size_t size = strlen(name) + 1;
    for (size_t i = may_be_local ? 0 : table->sh_info; i < table->sh_size / sizeof(Elf32_Sym);
         i++) {
        Elf32_Sym symbol;
        read_row(kernel, table->sh_offset, i, &symbol, sizeof symbol);
        if (symbol.st_name + size <= names.sh_size &&
            memcmp(bytes_at(kernel, (size_t)names.sh_offset + symbol.st_name, size), name, size) ==
                0)
            return symbol;
    }
    return (Elf32_Sym){0};
}

static Elf32_Sym find_symbol(const KernelFile *kernel, const char *name, bool may_be_local)
{
    const Elf32_Ehdr *header = header_of(kernel);
    for (size_t i = 0; i < header->e_shnum; i++) {
        Elf32_Shdr section;
        read_row(kernel, header->e_shoff, i, &section, sizeof section);
        if (section.sh_type == SHT_SYMTAB)
            return find_in_table(kernel, &section, name, may_be_local);
    }
    return (Elf32_Sym){0};
}

uint32_t kernel_file_symbol(const KernelFile *kernel, const char *name)
{
    return find_symbol(kernel, name, false).st_value;
}

/* The part of the file that is loaded at `address`. */
static const char *bytes_for(const KernelFile *kernel, uint32_t address, size_t size)
{
    const Elf32_Ehdr *header = header_of(kernel);
    for (size_t i = 0; i < header->e_phnum; i++) {
        Elf32_Phdr segment;
        read_row(kernel, header->e_phoff, i, &segment, sizeof segment);
        const size_t offset = address - segment.p_vaddr;
        if (address >= segment.p_vaddr && offset + size <= segment.p_filesz)
            return bytes_at(kernel, segment.p_offset + offset, size);
    }
    fail("%s: the file is damaged: it has nothing at address 0x%08x", kernel->path, address);
}

void kernel_file_set_text(KernelFile *kernel, const char *name, const char *text)
{
    const Elf32_Sym array = find_symbol(kernel, name, true);
    if (array.st_size > 0)
        g_strlcpy((char *)bytes_for(kernel, array.st_value, array.st_size), text, array.st_size);
}

void kernel_file_copy(const KernelFile *kernel, uint32_t address, void *data, size_t size)
{
    memcpy(data, bytes_for(kernel, address, size), size);
}

char *kernel_file_string(const KernelFile *kernel, uint32_t address)
{
    GString *text = g_string_new(NULL);
    for (char character;; address++) {
        kernel_file_copy(kernel, address, &character, 1);
        if (character == '\0')
            return g_string_free(text, FALSE);
        g_string_append_c(text, character);
    }
}
