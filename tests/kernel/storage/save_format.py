"""Saves of games/counter.c, read by docs/saves.md's account and with zlib's CRC."""

import struct
import zlib
from pathlib import Path

SECTOR, SLOT = 512, 65 * 512


def save_file(number):
    body = struct.pack("<3I", 1, 4, number)
    return b"TBSV" + struct.pack("<I", zlib.crc32(body)) + body


def header_of(image):
    return next(at for at in range(0, len(image), SECTOR)
                if image.startswith(b"Tileboot saves\n\0", at))


def slots_of(image):
    """Their first bytes."""
    at = header_of(image)
    version, address, *slots, checksum = struct.unpack_from("<4I16xI", image, at + 16)
    assert (version, address * SECTOR, checksum) == (1, at, zlib.crc32(image[at:at + 48]))
    return [slot * SECTOR for slot in slots]


def whole_saves(path):
    """The sequence number and the counter of each, in an image or a save file."""
    content, saves = Path(path).read_bytes(), []
    for at in [0] if content.startswith(b"TBSV") else slots_of(content):
        magic, checksum, sequence, size, number = struct.unpack_from("<4s4I", content, at)
        if magic == b"TBSV" and checksum == zlib.crc32(content[at + 8:at + 16 + size]):
            saves.append((sequence, number))
    return saves


def number_in(path):
    return max(whole_saves(path), default=(0, 0))[1]


def put_save(path, number):
    """Into an image's first slot, as a PC would."""
    image = bytearray(Path(path).read_bytes())
    at, save = slots_of(image)[0], save_file(number)
    image[at:at + len(save)] = save
    Path(path).write_bytes(image)
