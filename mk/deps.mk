# `make deps GOAL...`: install what the goals need, then make them in a new run that can see it.

GOALS := $(filter-out deps,$(MAKECMDGOALS))

# `make deps` alone prepares for everything but the benchmarks.
PACKAGE_GROUPS := build run $(or $(subst -, ,$(GOALS)),test lint fuzz)

.PHONY: deps after-deps $(GOALS)

deps:
	@mk/packages.sh install $(PACKAGE_GROUPS)

$(GOALS): after-deps
	@:

after-deps: deps
	@$(MAKE) $(GOALS)
