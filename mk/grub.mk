# GRUB for each medium, made once here so that building an image only has to add files to it.

GRUB_LIB ?= /usr/lib/grub
GRUB     := $(BUILD)/sdk/grub

GRUB_MODULES := normal echo test loadenv gzio boot keystatus read serial
BIOS_MODULES := thrift $(GRUB_MODULES) biosdisk multiboot vbe iorw
EFI_MODULES  := $(GRUB_MODULES) iso9660 part_gpt regexp multiboot2 efi_gop
BIOS_GRUB    := $(BUILD)/grub/i386-pc

GRUB_FILES := $(addprefix $(GRUB)/,grub.cfg mbr.img cd.img efi.img floppy.img)

# $(call grub_image,FORMAT,FOLDER OF MODULES)
grub_image = grub-mkimage --format=$1 --directory=$2 --prefix=/boot --output=$@

$(GRUB)/grub.cfg: iso/grub.cfg | need-build
	@grub-script-check $<
	@install -D -m 644 $< $@

$(GRUB)/mbr.img: | need-build
	@install -D -m 644 $(GRUB_LIB)/i386-pc/boot_hybrid.img $@

$(BUILD)/grub/%.o: iso/%.S | need-build
	$(call say,AS)
	$Q$(TARGET_CC) -c $< -o $@

$(BIOS_GRUB).ok: iso/bios-modules.sh $(BUILD)/grub/no_net.o $(BUILD)/grub/thrift.o \
                 $(wildcard $(GRUB_LIB)/i386-pc/kernel.img)
	$(call say,GRUB)
	$Q$< $(GRUB_LIB)/i386-pc $(BUILD)/grub $(BIOS_GRUB)
	@touch $@

$(GRUB)/cd.img: $(BIOS_GRUB).ok mk/grub.mk
	$(call say,GRUB)
	$Q$(call grub_image,i386-pc-eltorito,$(BIOS_GRUB)) $(BIOS_MODULES) iso9660

$(GRUB)/floppy.img: iso/blank-floppy.sh $(BIOS_GRUB).ok mk/grub.mk
	$(call say,GRUB)
	$Q$< $(BIOS_GRUB) $@ $(BIOS_MODULES)

# From a stick, UEFI starts GRUB in the EFI partition; efi.cfg steps out to the whole disk.
# efi_uga drives the displays of the first Intel Macs, and GRUB 2.14 no longer has it.
$(BUILD)/grub/EFI/BOOT/BOOTX64.EFI:  PLATFORM := x86_64-efi
$(BUILD)/grub/EFI/BOOT/BOOTIA32.EFI: PLATFORM := i386-efi
$(BUILD)/grub/EFI/BOOT/%.EFI: iso/efi.cfg mk/grub.mk | need-build
	$(call say,GRUB)
	$Q$(call grub_image,$(PLATFORM),$(GRUB_LIB)/$(PLATFORM)) --config=$< $(EFI_MODULES) \
	    $(if $(wildcard $(GRUB_LIB)/$(PLATFORM)/efi_uga.mod),efi_uga)

# The EFI partition: tracks of 16 KB for its files, and three more for FAT's own use. mformat
# leaves a partition entry in its boot sector, on which Macs up to 2010 stall, so that is zeroed.
$(GRUB)/efi.img: $(BUILD)/grub/EFI/BOOT/BOOTX64.EFI $(BUILD)/grub/EFI/BOOT/BOOTIA32.EFI
	$(call say,GRUB)
	$Qmformat -i $@ -C -h 1 -s 32 -t $$(($$(cat $^ | wc -c) / 16384 + 3))
	$Qdd if=/dev/zero of=$@ bs=1 seek=446 count=16 conv=notrunc status=none
	$Qmcopy -i $@ -s $(BUILD)/grub/EFI ::
