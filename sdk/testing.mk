# Replays of a game. tileboot.mk includes this file.
#
#   make test     replay TEST_KEYS, and compare the screen with TEST_PICTURE
#   make record   play, and save the keys as TEST_KEYS
#   make accept   save the screen that they now lead to as TEST_PICTURE

TEST_KEYS    ?= test-keys.txt
TEST_PICTURE ?= test-screen.png

.PHONY: test record accept

test: $(CHECKED_KERNEL)
	$Q$(TILEBOOT) shot $(EMULATED) --replay $(TEST_KEYS) --expect $(TEST_PICTURE) \
	    -o $(BUILD)/actual.png

record: $(CHECKED_KERNEL)
	$Q$(TILEBOOT) run $(EMULATED) --record $(TEST_KEYS)

accept: $(CHECKED_KERNEL)
	$Q$(TILEBOOT) shot $(EMULATED) --replay $(TEST_KEYS) -o $(TEST_PICTURE)
