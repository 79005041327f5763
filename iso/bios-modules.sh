#!/bin/sh
# bios-modules.sh GRUB_FOLDER OUR_MODULES_FOLDER OUTPUT
# A copy of GRUB's modules for the BIOS, with the changes that docs/booting.md describes.
set -eu
export LC_ALL=C
grub=$1 ours=$2 output=$3

rm -rf "$output"
cp -RL "$grub" "$output"

# Just before it enters a kernel, GRUB turns PAE off, which under a BIOS was never on. A 486 with no
# CR4 resets there. The instructions are: mov %cr4, %eax; and $~0x20, %eax; mov %eax, %cr4.
clear_pae='\x0f\x20\xe0\x83\xe0\xdf\x0f\x22\xe0'
nops='\x90\x90\x90\x90\x90\x90\x90\x90\x90'
bytes_in_two_copies=18

sed "s/$clear_pae/$nops/g" "$grub/relocator.mod" >"$output/relocator.mod"
if [ "$(cmp -l "$grub/relocator.mod" "$output/relocator.mod" | wc -l)" != $bytes_in_two_copies ]; then
    echo "$grub/relocator.mod: cannot take out its two uses of CR4, so a 486 would not boot" >&2
    exit 1
fi

cp "$ours/no_net.o" "$output/net.mod"
sed -i 's/^net:.*/net:/' "$output/moddep.lst"

cp "$ours/thrift.o" "$output/thrift.mod"
echo thrift: >>"$output/moddep.lst"
