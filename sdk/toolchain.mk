# How code for the PC is compiled: the same for the kernel, the demo and any other game.
# The i686-elf- tools are used if they are on PATH, else Debian's; CROSS=PREFIX overrides that.

on_path = $(shell command -v $1 2>/dev/null)

ifndef CROSS
CROSS := $(if $(call on_path,i686-elf-ld),i686-elf-,i686-linux-gnu-)
endif

# Binutils that come without a compiler of their own are driven by Debian's.
TARGET_CC := $(strip $(if $(call on_path,$(CROSS)gcc),$(CROSS)gcc, \
                 i686-linux-gnu-gcc -B'$(patsubst %as,%,$(call on_path,$(CROSS)as))'))
TARGET_LD := $(CROSS)ld
TARGET_AR := $(CROSS)ar

WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wvla

# Only the compiler's own headers are seen. The two macros keep them from reaching for a C library.
FREESTANDING := -ffreestanding -nostdinc \
                -isystem '$(shell $(TARGET_CC) -print-file-name=include 2>/dev/null)' \
                -D_LIBC_LIMITS_H_ -D_MM_MALLOC_H_INCLUDED \
                -fno-pie -fno-stack-protector -fcf-protection=none -fasynchronous-unwind-tables

# The assembler refuses anything that a 486 lacks, except in the files named *_sse2.c.
CPU_BASE := -march=i486 -mtune=generic -mgeneral-regs-only -Wa,-march=i486
CPU_SSE2 := -march=i486 -mtune=generic -msse2 -Wa,-march=pentium4

TARGET_CFLAGS = -std=c11 -O2 -g $(WARNINGS) $(FREESTANDING) -ffunction-sections -fdata-sections \
                $(if $(filter %_sse2.c,$<),$(CPU_SSE2),$(CPU_BASE))

# $(call say,VERB) starts a recipe: it names the target, or a FILE given after the verb, and makes
# the target's folder. $Q hides a command.
Q   := $(if $V,,@)
say  = @printf '  %-6s %s\n' $1 $(call quote,$(or $2,$@)); mkdir -p $(call quote,$(@D))

# $(call remember,TEXT) is the recipe of a file that changes only when TEXT does. What depends on
# the file is made again when a setting changes, or when a source leaves a list.
quote    = '$(subst ','\'',$1)'
remember = @mkdir -p '$(@D)'; printf '%s\n' $(call quote,$1) | cmp -s - '$@' || \
           printf '%s\n' $(call quote,$1) > '$@'

.DELETE_ON_ERROR:
.PHONY: FORCE
