# The tests. pytest runs them all, the cmocka program that each test_*.c becomes among them.
#
# Those programs are 32-bit, like the PC's code, and run under ASan and UBSan. Each links what it
# uses of that code, and a function that it defines itself replaces the real one.

PYTHON ?= /usr/bin/python3

SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer

# The programs run on the cross compiler's own C library and sanitizers, so the system needs no
# 32-bit packages. Only cmocka has to be fetched.
CROSS_LIBS  := /usr/i686-linux-gnu/lib
CMOCKA      := $(BUILD)/cmocka
CMOCKA_LIBS := $(CMOCKA)/root/usr/lib/i386-linux-gnu

# The kernel's <stdio.h> brings <stdarg.h> with it, and the host's does not.
UNIT_CC      := i686-linux-gnu-gcc
UNIT_CFLAGS  := -std=c11 -O1 -g $(WARNINGS) $(STRICT) $(SANITIZERS) -I. -Iinclude -D_GNU_SOURCE \
                -idirafter /usr/include/stb -msse2 -mfpmath=sse -fno-pie -ffunction-sections \
                -include stdarg.h
# The support's weak memory_alloc() and panic() serve unless a test brings in the kernel's.
UNIT_LDFLAGS := $(SANITIZERS) -no-pie -u memory_release -Wl,--gc-sections,--allow-multiple-definition \
                -Wl,--dynamic-linker=$(CROSS_LIBS)/ld-linux.so.2,--disable-new-dtags \
                -Wl,-rpath,$(CROSS_LIBS) -Xlinker -rpath=$(call quote,$(abspath $(CMOCKA_LIBS)))

unit_objects  = $(patsubst %.c,$(BUILD)/checked/i386/%.o,$1)
UNIT_SOURCES := $(call sources,tests,test_*.c)
UNIT_TESTS   := $(UNIT_SOURCES:tests/%.c=$(BUILD)/unit/%)
UNIT_SUPPORT := $(BUILD)/checked/i386/libsupport.a
UNIT_CODE    := $(BUILD)/checked/i386/libcode.a

SUPPORT_OBJECTS := $(call unit_objects,$(wildcard tests/support/*.c))
CODE_OBJECTS    := $(call unit_objects,$(ENGINE_SOURCES) \
                       $(filter-out %.S kernel/main.c kernel/libc/%,$(KERNEL_SOURCES)))

.PHONY: test unit test-debian

test: all $(UNIT_TESTS) | need-test
	$Q$(PYTHON) -m pytest -n auto $(if $(CORPUS),--corpus=$(call quote,$(CORPUS))) $(PYTEST_FLAGS)

unit: $(UNIT_TESTS)
	$Q$(PYTHON) -m pytest -n auto tests/test_programs.py

DEBIAN ?= trixie

test-debian: | need-debian
	$Qmk/debian.sh $(DEBIAN) $(call quote,$(CORPUS))

$(UNIT_TESTS): $(BUILD)/unit/%: $(BUILD)/checked/i386/tests/%.o $(UNIT_SUPPORT) $(UNIT_CODE) \
                                $(CMOCKA)/unpacked
	$(call say,LINK)
	$Q$(UNIT_CC) $(UNIT_LDFLAGS) -o $@ $(filter %.o,$^) \
	    -Wl,--start-group $(UNIT_SUPPORT) $(UNIT_CODE) -Wl,--end-group \
	    $(CMOCKA_LIBS)/libcmocka.so -lm

$(CMOCKA)/unpacked: mk/i386.sh
	$(call say,FETCH)
	$Qmk/i386.sh $(CMOCKA) libcmocka0 libcmocka-dev
	$Qtouch $@

# The kernel's C library is renamed, so that its test can compare it with the host's. It keeps its
# own headers, because the host's may rename a function too.
RENAMED_LIBC := $(call unit_objects,$(addprefix kernel/libc/,bytes.c divide.c numbers.c sort.c strings.c))
$(RENAMED_LIBC): RENAMING := -fno-builtin -Iinclude/libc -include tests/kernel/libc/renamed.h
$(BUILD)/unit/kernel/libc/test_libc: $(RENAMED_LIBC)

USB_MODEL := $(wildcard tests/drivers/usb/model/*.c)
$(addprefix $(BUILD)/unit/drivers/,usb/test_xhci usb/test_devices storage/test_usb_disk): \
    $(call unit_objects,$(USB_MODEL))

$(BUILD)/unit/game/demo/platformer/test_path: $(call unit_objects,game/demo/platformer/path.c)
$(BUILD)/unit/game/demo/platformer/test_times: \
    $(call unit_objects,$(addprefix game/demo/platformer/,times.c saved.c keys.c))
$(BUILD)/unit/game/shell/test_typing: $(call unit_objects,game/shell/typing.c)

$(UNIT_SUPPORT): $(SUPPORT_OBJECTS)
$(UNIT_CODE): $(CODE_OBJECTS)
$(UNIT_SUPPORT) $(UNIT_CODE): $(BUILD)/checked/i386/archive.flags
	$(call say,AR)
	$Qrm -f $@ && $(TARGET_AR) qcsD $@ $(filter %.o,$^)

$(BUILD)/checked/i386/%.o: %.c $(BUILD)/checked/i386/compile.flags
	$(call say,CC)
	$Q$(UNIT_CC) $(UNIT_CFLAGS) $(RENAMING) -MMD -MP -c $< -o $@

$(BUILD)/checked/i386/compile.flags: FORCE | need-build need-unit
	$(call remember,$(UNIT_CC) $(UNIT_CFLAGS))

$(BUILD)/checked/i386/archive.flags: FORCE
	$(call remember,$(SUPPORT_OBJECTS) $(CODE_OBJECTS))
