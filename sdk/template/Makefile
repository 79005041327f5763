# make, make run, make floppy, make web, make test, make debug: see tileboot.mk in `tileboot sdk`.
NAME     := @NAME@
# Whose saves these are. Keep it for good, and give each other game its own.
ID       := @ID@
ASSETS   := level.tmx hero.png music.xm gem.wav
TILEBOOT ?= @TILEBOOT@

include $(shell $(TILEBOOT) sdk)/tileboot.mk
