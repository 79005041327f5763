"""The ways in which a PC can boot from a medium that it may write to."""

# The machine, the medium, the image's kind and the boot options.
WAYS = {
    "floppy": ("486", "open floppy", "img", ""),
    "disk": ("486", "open disk", "iso", ""),
    "stick": ("pc", "open stick", "iso", ""),
    "usb=on": ("pc", "open stick", "iso", "usb=on game.wait=on"),
    "uefi": ("uefi", "open stick", "iso", ""),
}
