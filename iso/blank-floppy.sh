#!/bin/sh
# blank-floppy.sh BOOT_SECTOR CORE OUTPUT
# An empty 1.44 MB FAT floppy, with GRUB in its boot sector and the reserved sectors that follow.
set -eu
boot_sector=$1 core=$2 output=$3

mformat -i "$output.plain" -C -f 1440 -r 1 -v TILEBOOT -B "$boot_sector"

# mformat reserves at most 255 sectors, which is too few, so room is made by moving the rest up.
reserved=$((1 + ($(wc -c <"$core") + 511) / 512))
low=$(printf %o $((reserved % 256))) high=$(printf %o $((reserved / 256)))
reserved_field=14

head -c 512 "$output.plain" | cat - "$core" >"$output"
printf %b "\\0$low\\0$high" | dd of="$output" bs=1 seek=$reserved_field conv=notrunc status=none
dd if="$output.plain" of="$output" skip=1 seek=$reserved count=$((2880 - reserved)) status=none
rm "$output.plain"
