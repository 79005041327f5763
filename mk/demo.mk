# The demo is a game like any other, and this is its Makefile. mk/sdk.mk runs it from the root.

NAME     := tileboot
SOURCES  := $(sort $(shell find game -name '*.c'))
CFLAGS   := -I. -Werror -Wmissing-prototypes
TILEBOOT := $(BUILD)/tileboot
SDK      := $(BUILD)/sdk

include game/assets.mk
include $(SDK)/tileboot.mk
