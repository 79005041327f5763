# build/sdk: all that the command and a game's Makefile use, which is found beside the command.
# Sources appear in it as links; `make install` copies what they point to.

SDK       := $(BUILD)/sdk
SDK_LINKS := $(addprefix $(SDK)/,include linker.ld tileboot.mk testing.mk toolchain.mk \
                 no_float.h no_float.awk template demo web LICENSE)

$(SDK)/include:      | include
$(SDK)/linker.ld:    | linker.ld
$(SDK)/tileboot.mk:  | sdk/tileboot.mk
$(SDK)/testing.mk:   | sdk/testing.mk
$(SDK)/toolchain.mk: | sdk/toolchain.mk
$(SDK)/no_float.h:   | sdk/no_float.h
$(SDK)/no_float.awk: | sdk/no_float.awk
$(SDK)/template:     | sdk/template
$(SDK)/demo:         | game/assets
$(SDK)/web:          | web/. # not the goal of that name
$(SDK)/LICENSE:      | LICENSE

$(SDK_LINKS):
	@mkdir -p $(@D) && ln -sfnr $| $@

$(SDK)/version: FORCE
	$(call remember,$(VERSION))

# With no files of the user's, the command bakes these.
include game/demo/assets.mk
$(SDK)/demo.list: FORCE
	$(call remember,$(patsubst game/assets/%,%,$(ASSETS) $(DATA:=@data)))

# The two built-in kernels.
$(SDK)/tileboot.elf: $(BUILD)/tileboot.elf
	@cp $< $@

$(SDK)/viewer.elf: $(BUILD)/viewer/viewer.elf
	@cp $< $@

MAKE_PROGRAM = $(MAKE) -f mk/program.mk SDK=$(SDK) $(if $V,,--silent)
MAKE_DEMO    = $(MAKE_PROGRAM) PROGRAM=demo NAME=tileboot BUILD=$(BUILD)
MAKE_VIEWER  = $(MAKE_PROGRAM) PROGRAM=viewer NAME=viewer BUILD=$(BUILD)/viewer

$(BUILD)/tileboot.elf $(BUILD)/viewer/viewer.elf: $(LIBRARY) $(SDK_LINKS) $(SDK)/version FORCE

$(BUILD)/tileboot.elf:
	+$Q$(MAKE_DEMO) $@

$(BUILD)/viewer/viewer.elf:
	+$Q$(MAKE_VIEWER) $@

$(BUILD)/tileboot.iso: $(BUILD)/tileboot $(GRUB_FILES) $(PROFILE_LIBRARY) FORCE \
                       $(addprefix $(SDK)/,tileboot.elf viewer.elf demo.list)
	+$Q$(MAKE_DEMO) $@
