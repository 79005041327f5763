# make            build/tileboot (the command), build/tileboot.elf and build/tileboot.iso (the demo)
# make run        boot the demo in QEMU
# make web        fetch the emulator for web pages, and build build/tileboot.html (the demo)
# make test       run every test; CORPUS=DIR adds a folder of maps, PYTEST_FLAGS='-k NAME' picks some
# make test-debian   the same in a fresh root of Debian 13, or of DEBIAN=bookworm
# make lint       check the sources; `make format` lays them out
# make bench      time the engine and the command
# make fuzz       fuzz the file readers
# make install    with PREFIX and DESTDIR; also `make uninstall` and `make deb`
#
# Put `deps` before any of these to install the Debian packages that it needs: make deps run
# V=1 shows the commands, and WERROR=1 makes warnings errors.

VERSION := 0.3.0
BUILD   := build

MAKEFLAGS += --no-builtin-rules --no-print-directory
.DEFAULT_GOAL := all

ifneq ($(filter deps,$(MAKECMDGOALS)),)
include mk/deps.mk
else

# $(call sources,FOLDERS,PATTERN): the matching files at any depth.
sources = $(sort $(shell find $1 -name '$2' 2>/dev/null))

include sdk/toolchain.mk
include mk/kernel.mk mk/tools.mk mk/grub.mk mk/sdk.mk mk/install.mk mk/test.mk mk/lint.mk
include mk/bench.mk mk/fuzz.mk mk/web.mk

.PHONY: all run clean

all: $(BUILD)/tileboot $(BUILD)/tileboot.elf $(BUILD)/tileboot.iso

run: all
	$Q$(BUILD)/tileboot run

clean:
	rm -rf $(BUILD)

# An order-only prerequisite `need-GROUP` names what is missing of that group in mk/packages.txt.
need-%: FORCE
	@mk/packages.sh check $*

-include $(call sources,$(BUILD)/kernel $(BUILD)/host $(BUILD)/checked,*.d)

endif
