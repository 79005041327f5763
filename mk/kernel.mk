# libtileboot.a: everything on the PC but the game, with only the public names visible.
# libprofile.a: the same with the profiler, for `make profile`.
# libinternal.a: the same objects with all their names, for tests.

LIBRARY          := $(BUILD)/sdk/libtileboot.a
PROFILE_LIBRARY  := $(BUILD)/sdk/libprofile.a
INTERNAL_LIBRARY := $(BUILD)/kernel/libinternal.a

ENGINE_SOURCES := $(call sources,engine formats,*.c)
KERNEL_SOURCES := $(filter-out kernel/profiler.c,$(call sources,boot kernel drivers,*.[cS]))

kernel_objects = $(patsubst %,$(BUILD)/kernel/%.o,$(basename $1))
ENGINE_OBJECTS := $(call kernel_objects,$(ENGINE_SOURCES))
KERNEL_OBJECTS := $(call kernel_objects,$(KERNEL_SOURCES)) $(ENGINE_OBJECTS)

STRICT          := -Wmissing-prototypes $(if $(WERROR),-Werror)
KERNEL_INCLUDES := -I. -Iinclude -Iinclude/libc -idirafter /usr/include/stb
KERNEL_CFLAGS    = $(TARGET_CFLAGS) $(STRICT) $(KERNEL_INCLUDES)

# A game sees what these declare, and the entry point.
PUBLIC_HEADERS := $(call sources,include,*.h) kernel/libc/divide.h kernel/cpu/bounds.h

# Joining the objects binds the private names, which can then be made local. The sections stay
# apart, so that a game's --gc-sections still drops what it does not use.
JOINED = $(@:$(BUILD)/sdk/lib%.a=$(BUILD)/kernel/%.o)
$(LIBRARY) $(PROFILE_LIBRARY): $(INTERNAL_LIBRARY) $(BUILD)/kernel/public.names
	$(call say,HIDE)
	$Q$(TARGET_LD) -r $(patsubst %,--unique='.%*',text rodata data bss) -z noexecstack \
	    -o $(JOINED) --whole-archive $< $(PROFILER)
	$Q$(CROSS)objcopy --keep-global-symbols=$(BUILD)/kernel/public.names $(JOINED)
	$Qrm -f $@ && $(TARGET_AR) qcsD $@ $(JOINED)

$(PROFILE_LIBRARY): $(BUILD)/kernel/kernel/profiler.o
$(PROFILE_LIBRARY): PROFILER = $(BUILD)/kernel/kernel/profiler.o \
                               $(shell sed -nE 's/^WRAP\((\w+)\);/--wrap=\1/p' kernel/profiler.c)

# GCC's -aux-info lists the functions, one a line. Variables are on the headers' `extern` lines.
# ccache would not write that list.
$(BUILD)/kernel/public.names: $(PUBLIC_HEADERS) $(BUILD)/kernel/compile.flags mk/kernel.mk
	$(call say,LIST)
	$QCCACHE_DISABLE=1 $(TARGET_CC) $(KERNEL_CFLAGS) $(PUBLIC_HEADERS:%=-include %) \
	    -fsyntax-only -aux-info $@.aux -xc /dev/null
	$Q{ echo _start; sed -nE 's/^.*\*\/ extern [^(]*\<(\w+) \(.*/\1/p' $@.aux; \
	    sed -nE 's/^extern [^([;]*\<(\w+)[[;].*/\1/p' $(PUBLIC_HEADERS); } > $@

$(INTERNAL_LIBRARY): $(KERNEL_OBJECTS) $(BUILD)/kernel/archive.flags
	$(call say,AR)
	$Qrm -f $@ && $(TARGET_AR) qcsD $@ $(KERNEL_OBJECTS)

$(BUILD)/kernel/%.o: %.c $(BUILD)/kernel/compile.flags
	$(call say,CC)
	$Q$(TARGET_CC) $(KERNEL_CFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/kernel/%.o: %.S $(BUILD)/kernel/compile.flags
	$(call say,AS)
	$Q$(TARGET_CC) $(KERNEL_CFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/kernel/compile.flags: FORCE | need-build
	$(call remember,$(TARGET_CC) $(KERNEL_CFLAGS) $(CPU_SSE2))

$(BUILD)/kernel/archive.flags: FORCE
	$(call remember,$(KERNEL_OBJECTS))
