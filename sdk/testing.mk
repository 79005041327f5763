# A game's replays, which tileboot.mk includes. Each NAME-keys.txt is one, with NAME-screen.png.
#
#   make record   play, and save the input as test-keys.txt
#   make accept   save the screen that each replay leads to
#   make test     fail unless each replay still leads to its screen
#   make profile  say where the time of test-keys.txt goes, and how a 486 would play it
#
#   TEST          on make's command line: the one NAME to work on
#   TEST_FOLDER   where the replays are                     default: the game's own
#   BOOT_NAME     more boot options for that replay, and OPTIONS_NAME more for the command
#   TOLERANCE     by how many of the DAC's steps a blended pixel may differ      default: 0
#   TEST_KEYS, TEST_PICTURE   files of any other name, in place of test's

$(foreach name,TEST TEST_FOLDER TOLERANCE,$(if $(filter environment,$(origin $(name))),$(eval $(name) :=)))

REPLAY_NAME   = $(or $(value TEST),test)
REPLAY_FOLDER = $(if $(strip $(TEST_FOLDER)),$(strip $(TEST_FOLDER))/)
IS_NAMED      = $(subst /test/,,/$(REPLAY_NAME)/)
IS_ONLY_ONE   = $(value TEST)$(filter command environment,$(origin TEST_KEYS) $(origin TEST_PICTURE))

# $(call replay_file,VARIABLE,ENDING), quoted for the shell.
replay_file    = $(call quote,$(or $(if $(IS_NAMED),,$(strip $($1))),$(REPLAY_FOLDER)$(REPLAY_NAME)-$2))
REPLAY_KEYS    = $(call replay_file,TEST_KEYS,keys.txt)
REPLAY_PICTURE = $(call replay_file,TEST_PICTURE,screen.png)
REPLAY_OPTIONS = $(call option,boot,$(BOOT_$(REPLAY_NAME))) $(OPTIONS_$(REPLAY_NAME))
result_file    = $(call quote,$(BUILD)/$(if $(IS_NAMED),$(REPLAY_NAME)-)$1.png)

PROFILE_KERNEL := $(BUILD)/profile/$(notdir $(KERNEL))

.PHONY: record accept test profile

record: $(CHECKED_KERNEL)
	$Q$(if $(REPLAY_FOLDER),mkdir -p $(call quote,$(REPLAY_FOLDER)))
	$Q$(TILEBOOT) run $(EMULATED) $(REPLAY_OPTIONS) --record $(REPLAY_KEYS)
	$Qprintf 'To make it a test: make accept TEST=%s\n' $(call quote,$(REPLAY_NAME))

ifneq ($(IS_ONLY_ONE),)

accept: $(CHECKED_KERNEL)
	$Q$(TILEBOOT) shot $(EMULATED) $(REPLAY_OPTIONS) --replay $(REPLAY_KEYS) -o $(REPLAY_PICTURE)

test: $(CHECKED_KERNEL)
	$Qrm -f $(call result_file,difference)
	$Q$(TILEBOOT) shot $(EMULATED) $(REPLAY_OPTIONS) --replay $(REPLAY_KEYS) \
	    --expect $(REPLAY_PICTURE) $(call option,tolerance,$(TOLERANCE)) \
	    -o $(call result_file,actual) --difference $(call result_file,difference)

else

# The shell lists the files, since their names may have spaces. All are tried, whichever fail. If
# there is none, the command says which file it needs.
accept test: $(CHECKED_KERNEL)
	$Qset --; \
	for keys in $(call quote,$(REPLAY_FOLDER))*-keys.txt; do \
	    name=$${keys##*/}; name=$${name%-keys.txt}; \
	    if [ ! -e "$$keys" ] || [ "$$name" = test ] || [ "$$keys" -ef $(REPLAY_KEYS) ]; then :; \
	    elif [ $@ = accept ] || [ -e "$${keys%-keys.txt}-screen.png" ]; then set -- "$$@" "$$name"; \
	    else printf 'note: %s is not tested, until make accept gives it a picture\n' "$$keys"; fi; \
	done; \
	if [ $$# = 0 ] || [ -e $(REPLAY_KEYS) ] || [ -e $(REPLAY_PICTURE) ]; then set -- test "$$@"; fi; \
	failed=; \
	for name; do \
	    $(MAKE) -f $(call quote,$(firstword $(MAKEFILE_LIST))) --no-print-directory $@ "TEST=$$name" || \
	        failed="$$failed, $$name"; \
	done; \
	if [ $$# = 1 ]; then [ -z "$$failed" ]; \
	elif [ -n "$$failed" ]; then printf 'Of %d replays, these failed:%s\n' $$# "$${failed#,}" >&2; exit 1; \
	elif [ $@ = test ]; then echo "All $$# replays pass"; fi

endif

profile: $(PROFILE_KERNEL)
	$Q[ -e $(REPLAY_KEYS) ] || { printf 'There is no %s. Make it with make record, or name another replay: make profile TEST=NAME\n' $(REPLAY_KEYS) >&2; exit 1; }
	$Q$(TILEBOOT) profile $(call content,$<) $(REPLAY_OPTIONS) --replay $(REPLAY_KEYS)

$(PROFILE_KERNEL): private LIBRARY := $(SDK)/libprofile.a
$(PROFILE_KERNEL): $(OBJECTS) $(SDK)/libprofile.a $(LINK_INPUTS)
	$(call link)
