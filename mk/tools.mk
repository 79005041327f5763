# build/tileboot: the command, which runs on the host and borrows from the engine.

HOST_PACKAGES := gio-unix-2.0 libxml-2.0 jansson zlib libzstd MagickCore pixman-1 \
                 imagequant sndfile ogg libmpg123 soxr libxmp xkbcommon freetype2 harfbuzz

# As system headers, the libraries' own are exempt from our warnings.
HOST_INCLUDES := -I. -Iinclude -D_GNU_SOURCE -DTILEBOOT_VERSION='"$(VERSION)"' \
                 $(patsubst -I%,-isystem %,$(filter-out -fopenmp, \
                     $(shell pkg-config --cflags $(HOST_PACKAGES) 2>/dev/null)))
HOST_CFLAGS   := -std=c11 -O2 -g $(WARNINGS) $(STRICT) $(HOST_INCLUDES)
HOST_LIBS     := $(shell pkg-config --libs $(HOST_PACKAGES) 2>/dev/null) -lgomp -lm

TOOL_SOURCES := $(call sources,tools,*.c)
TOOL_OBJECTS := $(TOOL_SOURCES:%.c=$(BUILD)/host/%.o)
HOST_ENGINE  := $(BUILD)/host/libengine.a

$(BUILD)/tileboot: $(TOOL_OBJECTS) $(HOST_ENGINE)
	$(call say,LINK)
	$Q$(CC) $(LDFLAGS) -o $@ $^ $(HOST_LIBS)

$(HOST_ENGINE): $(ENGINE_SOURCES:%.c=$(BUILD)/host/%.o) $(BUILD)/host/archive.flags
	$(call say,AR)
	$Qrm -f $@ && $(AR) qcsD $@ $(filter %.o,$^)

$(BUILD)/host/%.o: %.c $(BUILD)/host/compile.flags
	$(call say,CC)
	$Q$(CC) $(HOST_CFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/host/compile.flags: FORCE | need-build
	$(call remember,$(CC) $(HOST_CFLAGS) $(CFLAGS))

$(BUILD)/host/archive.flags: FORCE
	$(call remember,$(ENGINE_SOURCES) $(TOOL_SOURCES))
