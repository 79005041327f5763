"""Made-up USB gamepads: their descriptors, and the reports that they send."""

import struct
from dataclasses import dataclass
from typing import Callable

# x is -1, 0 or 1; then whether the lowest face button and Start are down.
Report = Callable[[int, bool, bool], bytes]

IN_ENDPOINT, OUT_ENDPOINT, PACKET_SIZE = 0x81, 0x02, 64


@dataclass(frozen=True)
class Gamepad:
    vendor: int
    product: int
    class_code: tuple[int, int, int]
    report: Report
    report_descriptor: bytes = b""
    wakes_on: bytes = b""  # it says nothing until it is sent a packet that starts so

    def device_descriptor(self) -> bytes:
        return struct.pack("<BBH4B3H4B", 18, 1, 0x200, 0, 0, 0, PACKET_SIZE, self.vendor,
                           self.product, 0x100, 0, 0, 0, 1)

    def configuration_descriptor(self) -> bytes:
        body = bytes([9, 4, 0, 0, 2, *self.class_code, 0])
        if self.report_descriptor:
            body += struct.pack("<BBHBBBH", 9, 0x21, 0x111, 0, 1, 0x22, len(self.report_descriptor))
        for endpoint in (IN_ENDPOINT, OUT_ENDPOINT):
            body += struct.pack("<4BHB", 7, 5, endpoint, 3, PACKET_SIZE, 1)
        return struct.pack("<BBH5B", 9, 2, 9 + len(body), 1, 1, 0, 0x80, 250) + body


def xbox_360(x: int, lowest: bool, start: bool) -> bytes:
    """Steered by its cross, with a stick that does not rest at its centre."""
    buttons = (x < 0) << 2 | (x > 0) << 3 | start << 4 | lowest << 12
    return struct.pack("<BBHBB4h6x", 0, 20, buttons, 0, 0, 4000, -5000, 0, 0)


def xbox_one(x: int, lowest: bool, start: bool) -> bytes:
    """Steered by its stick."""
    buttons = start << 2 | lowest << 4
    return struct.pack("<4B3H4h", 0x20, 0, 1, 14, buttons, 0, 0, x * 32767, 0, 0, 0)


def console(x: int, lowest: bool, start: bool) -> bytes:
    """A report id, two sticks, a hat that steers, 14 buttons and much else, in a whole packet."""
    hat = {-1: 6, 0: 8, 1: 2}[x]
    bits = hat | lowest << 5 | start << 13 | 63 << 18
    return struct.pack("<5BI", 1, 128, 128, 0, 255, bits) + bytes(range(55))


def cheap(x: int, lowest: bool, start: bool) -> bytes:
    """Its cross is reported as axes, and X is named four times."""
    return bytes([1, 127, 127, (0, 127, 255)[x + 1], 127]) + struct.pack(
        "<Hx", 15 | lowest << 6 | start << 13)


def joystick(x: int, lowest: bool, start: bool) -> bytes:
    """Ten buttons, then signed axes of 12 bits that start in the middle of a byte."""
    bits = lowest << 1 | start << 9 | (x * 2047 & 0xFFF) << 10 | (-30 & 0xFFF) << 22
    return bits.to_bytes(5, "little")


HID = (3, 0, 0)

GAMEPADS = {
    "xbox-360": Gamepad(0x045E, 0x028E, (0xFF, 0x5D, 0x01), xbox_360),
    "xbox-one": Gamepad(0x045E, 0x02EA, (0xFF, 0x47, 0xD0), xbox_one, wakes_on=b"\x05\x20"),
    "console": Gamepad(0x054C, 0x05C4, HID, console, bytes.fromhex("""
        0501 0905 A101 8501  0930 0931 0932 0935 1500 26FF00 7508 9504 8102
        0939 2507 7504 9501 8142  0509 1901 290E 2501 7501 950E 8102
        0600FF 0920 750E 9501 8102  0921 26FF00 7508 9537 8102  8505 0922 951F 9102 C0""")),
    "cheap": Gamepad(0x0079, 0x0011, HID, cheap, bytes.fromhex("""
        0501 0904 A101 A102  7508 9505 1500 25FF 0930 0930 0930 0930 0931 8102  7504 9501 8101
        7501 950A 2501 0509 1901 290A 8102  950A 8101 C0 C0""")),
    "joystick": Gamepad(0x1209, 0x0001, HID, joystick, bytes.fromhex("""
        0501 0904 A101  0509 1500 2501 7501 9505 1901 2905 8102
        1906 290A 8102
        A4 1B30000100 2B31000100 1601F8 26FF07 750C 9502 8102 B4  9506 8101 C0""")),
}
