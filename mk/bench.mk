# The benchmarks; docs/performance.md has the method. `make bench` runs the first six in turn.
#   bench-engine   the engine beside Allegro and SDL, into build/bench.tsv; ONLY='scroll text'
#   bench-mixer    the mixer beside libxmp, and its instructions on a 486; MODULES='a.xm b.mod'
#   bench-build    building an image, beside tmxrasterizer
#   bench-guest    instructions a frame on an emulated 486; MAPS='a.tmx b.tmx', BENCH_BOOT=size=800x600
#   bench-moves    instructions for 100 calls of world_move() on an emulated 486
#   bench-video    bytes of video memory a frame with video=scroll; MAPS too
#   bench-boot     the time to the first frame, beside an empty kernel
#   bench-usb      what USB costs a game, beside PS/2

PEERS      := $(abspath $(BUILD))/peers
PEER_LIBS  := $(PEERS)/root/usr/lib/i386-linux-gnu
PEER_PATHS := $(PEER_LIBS):$(PEER_LIBS)/pulseaudio:$(PEERS)/root/lib/i386-linux-gnu

# The peers run on the C library that came with them, which is in /lib or /usr/lib.
WITH_PEERS = $$(find $(PEERS)/root -name ld-linux.so.2 -type f) --library-path $(PEER_PATHS)

BENCH_CC      := i686-linux-gnu-gcc
BENCH_SOURCES := $(wildcard tests/bench/engine/*.c) \
                 tests/support/platform.c tests/support/pack_builder.c
BENCH_CFLAGS  := -std=gnu11 -O2 -g $(WARNINGS) $(STRICT) -Wno-missing-field-initializers \
                 -I. -Iinclude -isystem $(PEERS)/root/usr/include \
                 -isystem $(PEERS)/root/usr/include/i386-linux-gnu

# What the engine calls in the kernel's small C library.
BENCH_RUNTIME := $(call kernel_objects,kernel/libc/bytes.c kernel/libc/divide.c)

BENCH_SCRIPT = $QPYTHONPATH=tests $(PYTHON) -m bench.$1

.PHONY: bench bench-engine bench-mixer bench-build bench-guest bench-moves bench-video bench-boot bench-usb

# One at a time even under -j, or they would disturb each other.
bench:
	+$Qfor part in engine mixer build guest moves video; do $(MAKE) bench-$$part || exit; done

bench-build: all | need-bench
	$(call BENCH_SCRIPT,build_time)

bench-guest: all | need-bench
	$(call BENCH_SCRIPT,instructions) --boot $(call quote,$(BENCH_BOOT)) $(MAPS)

bench-moves: all | need-bench
	$(call BENCH_SCRIPT,moves)

bench-video: all | need-bench
	$(call BENCH_SCRIPT,video_bytes) $(MAPS)

bench-boot: all | need-bench
	$(call BENCH_SCRIPT,first_frame)

bench-usb: all | need-bench
	$(call BENCH_SCRIPT,usb)

bench-engine: $(BUILD)/bench/engine
	$Q$(WITH_PEERS) $< $(BUILD)/bench.tsv $(ONLY)

$(PEERS)/unpacked: mk/i386.sh
	$(call say,FETCH)
	$Qmk/i386.sh $(PEERS) '^liballegro4.4(t64)?$$ libsdl2-2.0-0 libxmp4' 'liballegro4-dev libsdl2-dev libxmp-dev'
	$Qtouch $@

# The kernel's own objects, with its memcpy() and the like hidden from the peers.
$(BUILD)/bench/ours.o: $(ENGINE_OBJECTS) $(BENCH_RUNTIME)
	$(call say,LINK)
	$Q$(TARGET_LD) -r -o $@ $^
	$Q$(CROSS)objcopy --wildcard --localize-symbol='mem*' --localize-symbol='__*di[34]' $@

$(BUILD)/bench/engine: $(BENCH_SOURCES) $(wildcard tests/bench/engine/*.h) $(BUILD)/bench/ours.o \
                       $(PEERS)/unpacked | need-bench
	$(call say,LINK)
	$Q$(BENCH_CC) $(BENCH_CFLAGS) -no-pie -o $@ $(filter %.c %.o,$^) -L$(PEER_LIBS) -lalleg -lSDL2 -lm \
	    -Wl,-rpath-link,$(PEER_PATHS)

MODULES ?= game/assets/world/harbour.xm game/assets/platformer/meadow.xm

# The probe leaves its pack in the current folder.
bench-mixer: all $(BUILD)/bench/mixer $(BUILD)/content/probe
	$Qcd $(BUILD)/bench && ../content/probe --ticks 1 $(abspath $(MODULES)) >/dev/null && \
	    $(WITH_PEERS) ./mixer pack $(abspath $(MODULES))
	$(call BENCH_SCRIPT,music) $(MODULES)

$(BUILD)/bench/mixer: tests/bench/mixer.c tests/support/platform.c $(BUILD)/bench/ours.o \
                      $(PEERS)/unpacked | need-bench
	$(call say,LINK)
	$Q$(BENCH_CC) $(BENCH_CFLAGS) -no-pie -o $@ $(filter %.c %.o,$^) -L$(PEER_LIBS) -lxmp -lm
