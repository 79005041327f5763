# Builds a Tileboot game. A game's Makefile sets what it needs of these, then includes this file:
#
#   NAME      the name of the images                    default: game
#   SOURCES   C files                                   default: *.c
#   ASSETS    maps, tilesets and pictures; a lone + starts a new palette group
#   BOOT      boot options, such as hud=off
#   OPTIONS   more options for the command, such as --flat
#   CFLAGS    more options for the compiler

TILEBOOT ?= tileboot
NAME     ?= game
SOURCES  ?= $(wildcard *.c)
BUILD    ?= build

# Its spaces are escaped, which suits both make and the shell.
ifndef SDK
SDK := $(shell $(TILEBOOT) sdk)
endif

include $(SDK)/toolchain.mk

KERNEL  := $(BUILD)/$(NAME).elf
OBJECTS := $(SOURCES:%.c=$(BUILD)/objects/%.o)
CONTENT  = --kernel $(KERNEL) --boot $(call quote,$(BOOT)) $(OPTIONS) $(ASSETS)

.PHONY: all floppy run clean

all: $(BUILD)/$(NAME).iso

floppy: $(BUILD)/$(NAME).img

run: $(KERNEL)
	$Q$(TILEBOOT) run $(CONTENT)

clean:
	rm -rf $(BUILD)

$(BUILD)/$(NAME).iso $(BUILD)/$(NAME).img: $(KERNEL) $(BUILD)/content.flags FORCE
	$(call say,IMAGE)
	$Q$(TILEBOOT) build $(CONTENT) -o $@

$(KERNEL): $(OBJECTS) $(SDK)/libtileboot.a $(SDK)/linker.ld $(BUILD)/link.flags
	$(call say,LINK)
	$Q$(TARGET_LD) -T $(SDK)/linker.ld --gc-sections -z noexecstack -o $@ $(OBJECTS) \
	    --whole-archive $(SDK)/libtileboot.a

$(BUILD)/objects/%.o: %.c $(BUILD)/compile.flags
	$(call say,CC)
	$Q$(TARGET_CC) $(TARGET_CFLAGS) -I$(SDK)/include -I$(SDK)/include/libc $(CFLAGS) \
	    -MMD -MP -c $< -o $@

$(BUILD)/compile.flags: FORCE
	$(call remember,$(TARGET_CC) $(TARGET_CFLAGS) $(CFLAGS) $(SDK))

$(BUILD)/link.flags: FORCE
	$(call remember,$(TARGET_LD) $(OBJECTS))

$(BUILD)/content.flags: FORCE
	$(call remember,$(CONTENT))

-include $(OBJECTS:.o=.d)
