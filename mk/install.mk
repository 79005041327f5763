# The command goes into lib/tileboot with its SDK beside it, as in build/, and bin/ gets a link.

PREFIX ?= /usr/local

INSTALLED  = $(call quote,$(DESTDIR)$(PREFIX:~/%=$(HOME)/%))
MAN_PAGE  := share/man/man1/tileboot.1
DOCUMENTS := share/doc/tileboot

REMOVE_INSTALLED = rm -rf $(addprefix $(INSTALLED)/,bin/tileboot lib/tileboot $(MAN_PAGE) $(DOCUMENTS))

.PHONY: install uninstall deb

install: all
	$(REMOVE_INSTALLED)
	install -d $(addprefix $(INSTALLED)/,bin lib/tileboot $(dir $(MAN_PAGE)) $(DOCUMENTS))
	install $(BUILD)/tileboot $(INSTALLED)/lib/tileboot
	cp -RL $(SDK) $(INSTALLED)/lib/tileboot
	ln -s ../lib/tileboot/tileboot $(INSTALLED)/bin/tileboot
	sed 's/@VERSION@/$(VERSION)/' docs/tileboot.1 > $(INSTALLED)/$(MAN_PAGE)
	cp -R LICENSE $(wildcard *.md) docs $(INSTALLED)/$(DOCUMENTS)
	cd $(INSTALLED) && rm $(DOCUMENTS)/docs/tileboot.1 && \
	    chmod -R u=rwX,go=rX lib/tileboot $(MAN_PAGE) $(DOCUMENTS)

uninstall:
	$(REMOVE_INSTALLED)

deb: all | need-deb
	$Qrm -rf $(BUILD)/deb
	$Q$(MAKE) --silent --old-file=all install DESTDIR=$(BUILD)/deb/debian/tileboot PREFIX=/usr
	$Qmk/deb.sh $(BUILD)/deb $(VERSION)
