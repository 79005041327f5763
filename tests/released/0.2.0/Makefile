# make, make run, make floppy, make web, make test, make debug: see tileboot.mk in `tileboot sdk`.
NAME     := mygame
ASSETS   := level.tmx hero.png music.xm gem.wav
TILEBOOT ?= tileboot

include $(shell $(TILEBOOT) sdk)/tileboot.mk
