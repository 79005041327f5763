# `make web`: the emulator that web pages need, and then the demo's page. All else works without it.

V86_VERSION := 0.5.462
V86_SHA512  := 68a3d7ec3773a8028546fda898392a4a3bb4b84ce53b1ce8f8823cd89e544fbfad64db1ba00ea4c9a36af4d2809f1be8f61ce927c7508fbbdcbdccf427b23640
V86_PACKAGE := $(BUILD)/npm/v86-$(V86_VERSION).tgz
V86         := $(SDK)/v86/v86.wasm

# The package is only unpacked: nothing in it is run here. If the checksum is wrong, make deletes it.
$(V86_PACKAGE): | need-web
	$(call say,NPM)
	$Qnpm pack --loglevel=error --ignore-scripts --no-update-notifier --pack-destination $(@D) \
	    v86@$(V86_VERSION) >/dev/null
	$Qecho '$(V86_SHA512)  $@' | sha512sum --check --quiet

$(V86): $(V86_PACKAGE)
	$(call say,UNPACK)
	$Qtar -xzf $< -C $(@D) --touch --no-same-owner --transform 's,.*/,,' \
	    package/LICENSE package/build/libv86.js package/build/v86.wasm

.PHONY: web lint-web bench-web

web: all $(V86)
	$Q$(BUILD)/tileboot build -o $(BUILD)/tileboot.html

test: $(V86)

lint: lint-web

# Debian's ESLint finds its own modules only with Debian's Node.js, unless it is told.
lint-web: | need-lint
	$QNODE_PATH=/usr/share/nodejs eslint --format unix --max-warnings 0 web tests/harness tests/web
	$Qtidy -quiet -errors web/page.html

# The page's size, start, frame rate and sound in headless Chromium; docs/performance.md has the method.
bench-web: all $(V86) | need-test
	$(call BENCH_SCRIPT,web)
