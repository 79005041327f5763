"""The ways in which a PC can boot from a medium that it may write to."""

from harness import build_image

# The machine, the medium, the image's kind and the boot options.
WAYS = {
    "floppy": ("486", "open floppy", "img", ""),
    "disk": ("486", "open disk", "iso", ""),
    "stick": ("pc", "open stick", "iso", ""),
    "usb=on": ("pc", "open stick", "iso", "usb=on game.wait=on"),
    "uefi": ("uefi", "open stick", "iso", ""),
}


def image_for(way, counter, folder, options=""):
    _, _, kind, usual = WAYS[way]
    return build_image(folder / f"game.{kind}", "--kernel", counter, boot=f"{usual} {options}")


def first_save(pc, way):
    if way == "usb=on":
        pc.wait_for("usb 1: controller")
        pc.tap("s")
    return pc.wait_for(r"(kept|held) \d+")[0]


def attach(path, way, name):
    drive = f"format=raw,file={path},"
    if way in ("floppy", "disk"):
        return ["-drive", drive + ("if=floppy,index=1" if way == "floppy" else "if=ide,index=1")]
    return ["-drive", drive + f"if=none,id={name}", "-device", f"usb-storage,drive={name}"]
