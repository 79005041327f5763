# Layout and static checks; every finding is an error. clang-tidy sees a file again only when it or
# a header changes. `make build/lint/PATH.c.ok` checks one file.

C_FOLDERS := boot kernel drivers engine formats game include sdk tools tests
C_FILES   := $(call sources,$(C_FOLDERS),*.[ch])
SCRIPTS   := .ci/run $(call sources,mk iso,*.sh)

# The benchmarks are left out, since only they need their peers' headers.
TIDY_FOR_PC   := $(call sources,boot kernel drivers engine formats game sdk,*.c)
TIDY_FOR_HOST := $(call sources,tools tests/support tests/fuzz,*.c) $(UNIT_SOURCES) $(USB_MODEL)
tidied         = $(1:%=$(BUILD)/lint/%.ok)

$(call tidied,$(TIDY_FOR_PC)):   TIDY_FLAGS := --target=i686-elf -ffreestanding -msse2 \
                                               $(KERNEL_INCLUDES)
$(call tidied,$(TIDY_FOR_HOST)): TIDY_FLAGS := $(HOST_INCLUDES)

.PHONY: lint lint-layout lint-scripts lint-warnings format

lint: lint-layout lint-scripts lint-warnings $(call tidied,$(TIDY_FOR_PC) $(TIDY_FOR_HOST))

# An ordinary build lets warnings pass, so this makes a strict one beside it.
ifdef WERROR
lint-warnings: $(BUILD)/tileboot $(BUILD)/tileboot.elf $(BUILD)/viewer/viewer.elf $(UNIT_TESTS)
else
lint-warnings:
	+$Q$(MAKE) WERROR=1 BUILD=$(BUILD)/lint/strict $@
endif

lint-layout: | need-lint
	$Qclang-format --dry-run --Werror $(C_FILES)

lint-scripts: | need-lint
	$Q$(PYTHON) -m flake8
	$Qshellcheck $(SCRIPTS)

$(BUILD)/lint/%.ok: % .clang-tidy $(filter %.h,$(C_FILES)) | need-build need-lint
	$(call say,TIDY)
	$Qclang-tidy --quiet $< -- -std=c11 -fno-caret-diagnostics $(TIDY_FLAGS)
	$Qtouch $@

format: | need-lint
	$Qclang-format -i $(C_FILES)
