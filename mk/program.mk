# The demo and the viewer are games like any other, and this is their Makefile. mk/sdk.mk runs it
# from the root, with PROGRAM (the folder in game/), NAME, BUILD and SDK.

SOURCES  := $(sort $(shell find game/shell game/$(PROGRAM) -name '*.c'))
TILEBOOT := $(dir $(SDK))tileboot

ID := tileboot-$(PROGRAM)

# Mode 13h's rate, whatever make's command line says.
override RATE := 70

# The demo is meant to be a small download, and has only best times to lose.
OPTIONS := --small-saves

# CFLAGS on make's command line are meant for the host, and the command may not be built yet.
override CFLAGS := -I. -Wmissing-prototypes $(if $(WERROR),-Werror)
override SDK    := $(SDK)

-include game/$(PROGRAM)/assets.mk
include $(SDK)/tileboot.mk
