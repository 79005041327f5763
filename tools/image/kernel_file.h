/* A linked game: an ELF file. Whatever reads past its end fails, and names the file. */
#pragma once

#include <glib.h>
#include <stdint.h>

typedef struct {
    const char *path;
    GBytes *elf;
    size_t loaded_bytes; /* how much of the file's start a boot loader needs */
    size_t end_address;  /* of the memory that it is loaded into */
} KernelFile;

/* Fails unless the file is a Multiboot kernel for the i386. */
KernelFile kernel_file_read(const char *path);

/* The file as it goes on a boot medium, without symbols or debug information. */
GBytes *kernel_file_stripped(const KernelFile *kernel);

/* The address of a global variable or function, or 0 if there is none. */
uint32_t kernel_file_symbol(const KernelFile *kernel, const char *name);

/* Overwrites one of the library's own arrays with as much of `text` as fits. A kernel from an older
 * library, which lacks the array, is left as it is. */
void kernel_file_set_text(KernelFile *kernel, const char *name, const char *text);

/* What the kernel has at `address` once it is loaded. The caller frees the string. */
void kernel_file_copy(const KernelFile *kernel, uint32_t address, void *data, size_t size);
char *kernel_file_string(const KernelFile *kernel, uint32_t address);
