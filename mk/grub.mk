# GRUB for each medium, made once here so that building an image only has to add files to it.

GRUB_LIB ?= /usr/lib/grub
GRUB     := $(BUILD)/sdk/grub

GRUB_MODULES := normal echo test loadenv gzio boot
BIOS_MODULES := $(GRUB_MODULES) biosdisk multiboot keystatus vbe
EFI_MODULES  := $(GRUB_MODULES) iso9660 part_gpt regexp multiboot2 efi_gop

GRUB_FILES := $(addprefix $(GRUB)/,grub.cfg mbr.img cd.img efi.img floppy.img)

# $(call grub_image,FORMAT,FOLDER IN GRUB_LIB)
grub_image = grub-mkimage --format=$1 --directory=$(GRUB_LIB)/$2 --prefix=/boot --output=$@

$(GRUB)/grub.cfg: iso/grub.cfg
	@install -D -m 644 $< $@

$(GRUB)/mbr.img: | need-build
	@install -D -m 644 $(GRUB_LIB)/i386-pc/boot_hybrid.img $@

$(GRUB)/cd.img: mk/grub.mk | need-build
	$(call say,GRUB)
	$Q$(call grub_image,i386-pc-eltorito,i386-pc) $(BIOS_MODULES) iso9660

$(BUILD)/grub/core.img: mk/grub.mk | need-build
	$(call say,GRUB)
	$Q$(call grub_image,i386-pc,i386-pc) $(BIOS_MODULES) fat

$(GRUB)/floppy.img: $(BUILD)/grub/core.img iso/blank-floppy.sh
	$(call say,GRUB)
	$Qiso/blank-floppy.sh $(GRUB_LIB)/i386-pc/boot.img $< $@

# From a stick, UEFI starts GRUB in the EFI partition; efi.cfg steps out to the whole disk.
$(BUILD)/grub/EFI/BOOT/BOOTX64.EFI:  PLATFORM := x86_64-efi
$(BUILD)/grub/EFI/BOOT/BOOTIA32.EFI: PLATFORM := i386-efi
$(BUILD)/grub/EFI/BOOT/%.EFI: iso/efi.cfg mk/grub.mk | need-build
	$(call say,GRUB)
	$Q$(call grub_image,$(PLATFORM),$(PLATFORM)) --config=$< $(EFI_MODULES)

# The EFI partition: tracks of 16 KB for its files, and three more for FAT's own use.
$(GRUB)/efi.img: $(BUILD)/grub/EFI/BOOT/BOOTX64.EFI $(BUILD)/grub/EFI/BOOT/BOOTIA32.EFI
	$(call say,GRUB)
	$Qmformat -i $@ -C -h 1 -s 32 -t $$(($$(cat $^ | wc -c) / 16384 + 3))
	$Qmcopy -i $@ -s $(BUILD)/grub/EFI ::
