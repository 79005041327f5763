# Builds a Tileboot game. A game's Makefile sets what it needs of these, then includes this file:
#
#   NAME      the name of the images                    default: game
#   ID        whose saves these are: letters, digits, - _ and .
#   RATE      ticks a second: 60, or 70                 default: 70
#   SOURCES   C files                                   default: *.c
#   ASSETS    maps, tilesets, pictures, fonts and sounds; a lone + starts a new palette group
#             FILE@16x24 cuts a picture into frames, and FILE@name=NAME renames an asset
#             MAP@solid=LAYER ticks that property, or another, without editing the map
#   DATA      any other files, for data_load(); in both lists, quote a name that has a space
#   BOOT      boot options, such as hud=off
#   OPTIONS   more options for the command, such as --flat
#   CFLAGS    more options for the compiler
#   TITLE     the web page's title                      default: NAME
#   ICON      its icon, a PNG file
#   ABOUT     a text file with a few lines for its cover, such as the controls and credits
#
#   make          build/NAME.iso, for a CD or a USB stick
#   make floppy   build/NAME.img
#   make web      build/NAME.html, one page that plays in a browser
#   make run      boot it in QEMU; MACHINE=486 or MACHINE=uefi tries another PC
#   make watch    the same, and go on from the same place with each change to its files
#   make debug    the same, but wait for gdb on GDB_PORT
#   make V=1      also show each command, each asset and the kernel's log
#
# testing.mk has make test, record, accept and profile.

TILEBOOT ?= tileboot
NAME     ?= game
SOURCES  ?= $(wildcard *.c)
BUILD    := build
MACHINE  ?= pc
GDB_PORT ?= 1234

# Its spaces are escaped, which suits both make and the shell.
ifneq ($(origin SDK),override)
SDK := $(shell $(TILEBOOT) sdk)
endif

include $(SDK)/toolchain.mk

# Tileboot's own tests link a library whose private names are visible instead.
LIBRARY := $(SDK)/libtileboot.a

# Many shells export a DATA of their own, and /etc/os-release sets an ID.
$(foreach name,DATA ID TITLE ICON ABOUT,$(if $(filter environment,$(origin $(name))),$(eval $(name) :=)))
ifneq ($(filter undefined environment,$(origin RATE)),)
RATE := 70
endif

ifneq ($(words $(RATE)) $(filter 60 70,$(RATE)),1 $(strip $(RATE)))
$(error RATE is "$(strip $(RATE))", but must be 60 or 70: the two rates at which a VGA refreshes)
endif

# $(call hyphens,CHARACTERS,TEXT) is TEXT with a hyphen for each of those.
hyphens = $(if $1,$(call hyphens,$(wordlist 2,$(words $1),$1),$(subst $(firstword $1),-,$2)),$2)
NOTHING :=
SPACE   := $(NOTHING) $(NOTHING)

# Characters that make cannot have in a rule's file name, and those that the shell would act on.
MAKE_SIGNS  := \ : ; = % | [ * ?
SHELL_SIGNS := ] ( ) < > & ' " ` $$ \#

# NAME with hyphens for those. Only the images are called NAME itself.
STEM := $(call hyphens,$(MAKE_SIGNS) $(SHELL_SIGNS),$(subst $(SPACE),-,$(strip $(NAME))))

C_FILES := $(foreach name,$(SOURCES),$(if $(findstring *,$(name)),$(wildcard $(name)),$(name)))
ODD     := $(filter-out %.c %.o,$(C_FILES)) $(filter -%,$(C_FILES)) \
           $(filter-out $(subst %,\%,$(call hyphens,$(MAKE_SIGNS),$(C_FILES))),$(C_FILES))
ifneq ($(strip $(ODD)),)
$(error SOURCES has "$(firstword $(ODD))", but make can only compile a NAME.c with no space, \
        no - at its start, and none of $(MAKE_SIGNS))
endif

KERNEL  := $(BUILD)/$(STEM).elf
STAMPS  := $(BUILD)/rate.o $(if $(strip $(ID)),$(BUILD)/id.o)
OBJECTS := $(C_FILES:%.c=$(BUILD)/objects/%.o) $(STAMPS)

# The same game, but an index that is out of range panics. It is for trying out, and no image has it.
CHECKED_KERNEL  := $(BUILD)/checked/$(STEM).elf
CHECKED_OBJECTS := $(C_FILES:%.c=$(BUILD)/checked/objects/%.o) $(STAMPS)

# $(call content,KERNEL) is what the command needs to make an image.
content  = --kernel $1 --boot $(call quote,$(BOOT)) $(OPTIONS) $(if $V,--verbose) \
           --assets=$(call quote,$(ASSETS)) --data=$(call quote,$(DATA))
CONTENT  = $(call content,$(KERNEL))
EMULATED = $(call content,$(CHECKED_KERNEL)) --machine=$(call quote,$(strip $(MACHINE)))
option   = $(if $(strip $2),--$1=$(call quote,$(strip $2)))
PAGE     = $(call option,title,$(TITLE)) $(call option,icon,$(ICON)) $(call option,about,$(ABOUT))
IMAGES  := $(BUILD)/$(STEM).iso $(BUILD)/$(STEM).img $(BUILD)/$(STEM).html
IMAGE    = $(BUILD)/$(strip $(NAME))$(suffix $@)

# make cannot tell the age of an image that its rules cannot name, so that is built every time.
ifeq ($(STEM),$(strip $(NAME)))
DEPFILE = $@.d
else
.PHONY: $(IMAGES)
endif

# The files that patterns in the lists now stand for.
MATCHES = $(wildcard $(foreach name,$(ASSETS) $(DATA),$(name) $(firstword $(subst @, ,$(name)))))

# The command lists the Tiled project that it read, but only this notices one that is new. Each
# asset's folder is searched, and the folders above it, as far as these.
UPWARDS  := . .. ../.. ../../.. ../../../.. ../../../../.. ../../../../../..
PROJECT_FILES := *.[Tt][Ii][Ll][Ee][Dd]-[Pp][Rr][Oo][Jj][Ee][Cc][Tt]
PROJECTS  = $(foreach folder,$(sort $(dir $(ASSETS))),$(wildcard $(UPWARDS:%=$(folder)%/$(PROJECT_FILES))))

.PHONY: all floppy web run watch debug clean

all: $(BUILD)/$(STEM).iso

floppy: $(BUILD)/$(STEM).img

web: $(BUILD)/$(STEM).html

run: $(CHECKED_KERNEL)
	$Q$(TILEBOOT) run $(EMULATED)

# The command runs `make run` at each change, and sets TILEBOOT_WATCH to a folder of its own.
watch:
	$Q$(TILEBOOT) watch -- $(MAKE) -f $(call quote,$(firstword $(MAKEFILE_LIST))) --no-print-directory \
	    $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell nproc)) run

# Not $(file), which in make 4.4 cuts a path at its first space.
ifdef TILEBOOT_WATCH
WATCHED := $(strip $(MAKEFILE_LIST) $(C_FILES) $(CHECKED_OBJECTS:.o=.d))
$(shell printf %s $(call quote,$(WATCHED)) >"$$TILEBOOT_WATCH/sources")
endif

debug: $(KERNEL)
	$Q$(TILEBOOT) run $(CONTENT) --machine $(MACHINE) --gdb $(GDB_PORT)

clean:
	rm -rf $(BUILD)

$(IMAGES): $(KERNEL) $(BUILD)/content.flags $(SDK)/../tileboot $(SDK)/grub/*
	$(call say,IMAGE,$(IMAGE))
	$Q$(TILEBOOT) build $(CONTENT) $(if $(filter %.html,$@),$(PAGE)) $(DEPFILE:%=--depfile %) \
	    -o $(call quote,$(IMAGE))
	@$(DEPFILE:%=touch %)

$(BUILD)/$(STEM).html: $(BUILD)/page.flags

# An image that has changed since its build was played in a virtual machine, and may hold a save.
$(foreach image,$(IMAGES),$(shell find -H $(image) -newer $(image).d 2>/dev/null)): FORCE

LINKED = $(foreach object,$(filter %.o,$^),$(call quote,$(object)))

# $(call explain,SYMBOLS,ADVICE) follows a failed link with advice, if the game wants such a symbol.
explain = $(CROSS)nm -u $(LINKED) | grep -Eq ' ($1)$$' && echo 'error: $2' >&2;

# no_float.h catches the types, and no_float.awk the constants. FIXED(speed * 1.5) shows only here,
# as a call to __muldf3.
NO_FLOAT   := no floating point: a 486SX has no FPU. Use Fixed, from <tileboot/fixed.h>
NO_LIBRARY := no C library: use text_print, log_print, snprintf, memory_alloc or <tileboot/random.h>
EXPLAIN     = $(call explain,__[a-z]+[sdx]f([23]|[sd]i)?,$(NO_FLOAT)) \
              $(call explain,s?printf|puts|putchar|[mc]alloc|free|s?rand,$(NO_LIBRARY))

# A function that takes half the stack's 128 KB is likely to overflow it.
# The errors are mistakes in C that GCC would let through, to crash later.
# A field that is left out is 0, which the API counts on: (Rect){160, 20} is a box for text_box().
GAME_WARNINGS := -Wframe-larger-than=65536 -Werror=int-conversion \
                 -Werror=incompatible-pointer-types -Werror=return-local-addr \
                 -Wno-missing-field-initializers

# GCC 14 turned more warnings into errors, and has an option that turns them back.
GAME_WARNINGS += $(shell $(TARGET_CC) -Werror -fpermissive -E -xc /dev/null >/dev/null 2>&1 && \
                         echo -fpermissive)

# So that a panic has the right cause and line: a large frame cannot jump the stack's guard page, a
# last call stays a call, and a fault that the compiler foresees is left to happen.
GAME_CHECKS := -fstack-clash-protection -fno-optimize-sibling-calls \
               -fno-isolate-erroneous-paths-dereference -fno-delete-null-pointer-checks

# "Strict" includes an array that ends a struct. Two checks that shared their code would share a line.
INDEX_CHECKS := -fsanitize=bounds-strict -fno-sanitize-recover=bounds-strict -fno-crossjumping

GAME_CC = $(TARGET_CC) $(TARGET_CFLAGS) -I$(SDK)/include -I$(SDK)/include/libc \
          -DTILEBOOT_RATE=$(strip $(RATE))

# $(call link) and $(call compile,OPTIONS) are recipes.
define link
$(call say,LINK)
$Q$(TARGET_LD) -T $(SDK)/linker.ld --gc-sections -z noexecstack -o $@ $(LINKED) \
    -u tileboot_id --whole-archive $(LIBRARY) || { $(EXPLAIN) exit 1; }
endef

define compile
$(call say,CC)
$Q$(GAME_CC) -include $(SDK)/no_float.h $(GAME_WARNINGS) $(GAME_CHECKS) $1 $(CFLAGS) \
    -MMD -MP -c $(call quote,$<) -o $(call quote,$@)
$Q$(GAME_CC) $(CFLAGS) -w -E '-DFIXED(number)=0' $(call quote,$<) | \
    awk -f $(SDK)/no_float.awk >&2
endef

LINK_INPUTS := $(LIBRARY) $(SDK)/linker.ld $(BUILD)/link.flags

$(KERNEL): $(OBJECTS) $(LINK_INPUTS)
	$(call link)

$(CHECKED_KERNEL): $(CHECKED_OBJECTS) $(LINK_INPUTS)
	$(call link)

$(BUILD)/objects/%.o: %.c $(BUILD)/compile.flags
	$(call compile)

$(BUILD)/checked/objects/%.o: %.c $(BUILD)/compile.flags
	$(call compile,$(INDEX_CHECKS))

# The ID and the rate are in the kernel, so that they are the same however the game is run.
$(BUILD)/id.o $(BUILD)/rate.o: %.o: %.c $(BUILD)/compile.flags
	$Q$(GAME_CC) -c $< -o $@

$(BUILD)/rate.c: FORCE
	$(call remember,const int tileboot_rate = $(strip $(RATE));)

$(BUILD)/id.c: FORCE
	$(call remember,const char tileboot_id[] = "$(subst ",\",$(subst \,\\,$(strip $(ID))))";)

# A new version may arrive with old dates on its files.
$(BUILD)/compile.flags: FORCE
	$(call remember,$(TARGET_CC) $(TARGET_CFLAGS) $(GAME_CHECKS) $(CFLAGS) $(RATE) $(SDK) \
	    $(shell cat $(SDK)/version))

# For clangd. It has absolute paths, so a build updates it only if .gitignore lists it, as the
# template's does.
compile_flags.txt: FORCE
	@flags=$$(printf '%s\n' -xc -std=c11 --target=i686-elf -ffreestanding -nostdlibinc \
	              -I$(SDK)/include -I$(SDK)/include/libc -DTILEBOOT_RATE=$(strip $(RATE)); \
	          printf '%s\n' $(CFLAGS) | grep -E '^-([IDU].|std=)'); \
	    printf '%s\n' "$$flags" | cmp -s - $@ || printf '%s\n' "$$flags" > $@

$(BUILD)/compile.flags: | $(patsubst /%,%,$(filter /compile_flags.txt,$(file <.gitignore)))

$(BUILD)/link.flags: FORCE
	$(call remember,$(TARGET_LD) $(OBJECTS) $(LIBRARY))

$(BUILD)/content.flags: FORCE
	$(call remember,$(CONTENT) $(PROJECTS) $(MATCHES))

$(BUILD)/page.flags: FORCE
	$(call remember,$(PAGE))

include $(SDK)/testing.mk

-include $(OBJECTS:.o=.d) $(CHECKED_OBJECTS:.o=.d) $(IMAGES:=.d)
