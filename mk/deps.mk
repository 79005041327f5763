# `make deps GOAL...`: install what the goals need, then make them in a new run that can see it.

GOALS := $(filter-out deps,$(MAKECMDGOALS))

# `make deps` alone prepares for everything but the benchmarks.
PACKAGE_GROUPS := build run $(or $(subst -, ,$(GOALS)),test lint fuzz debian)

.PHONY: deps after-deps $(GOALS)

deps:
	@mk/packages.sh install $(PACKAGE_GROUPS)

$(GOALS): after-deps
	@:

# This is a newcomer's first build, so it takes every core unless -j says otherwise.
after-deps: deps
	@for goal in $(GOALS); do \
	    $(MAKE) $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell nproc)) $$goal || exit; done
