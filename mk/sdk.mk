# build/sdk: all that the command and a game's Makefile use, which is found beside the command.
# Sources appear in it as links; `make install` copies what they point to.

SDK       := $(BUILD)/sdk
SDK_LINKS := $(addprefix $(SDK)/,include linker.ld tileboot.mk toolchain.mk)

$(SDK)/include:      | include
$(SDK)/linker.ld:    | linker.ld
$(SDK)/tileboot.mk:  | sdk/tileboot.mk
$(SDK)/toolchain.mk: | sdk/toolchain.mk

$(SDK_LINKS):
	@mkdir -p $(@D) && ln -sfnr $| $@

MAKE_DEMO = $(MAKE) -s -f mk/demo.mk BUILD=$(BUILD)

$(BUILD)/tileboot.elf: $(LIBRARY) $(SDK_LINKS) FORCE
	+$Q$(MAKE_DEMO) $@

$(BUILD)/tileboot.iso: $(BUILD)/tileboot $(BUILD)/tileboot.elf FORCE
	+$Q$(MAKE_DEMO) $@
