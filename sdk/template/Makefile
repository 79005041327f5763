# make, make run, watch, test, profile, debug, floppy, web: see tileboot.mk in `tileboot sdk`.
NAME     := @NAME@
# Whose saves these are. Keep it for good, and give each other game its own.
ID       := @ID@
# Ticks a second. 60 is smooth on nearly every screen; 70 is mode 13h, for a CRT.
RATE     := 60
ASSETS   := level.tmx hero.png music.xm gem.wav
TILEBOOT ?= @TILEBOOT@

include $(shell $(TILEBOOT) sdk)/tileboot.mk
