"""Sound files for tests, and what libsndfile and libxmp themselves make of them.

Frames are arrays with a row for each frame and a column for each channel, in 16-bit units.
"""

import ctypes
import re
import struct
import zlib
from pathlib import Path
from typing import Optional, Sequence

import numpy as np
from numpy.typing import NDArray

Frames = NDArray[np.float64]

# libsndfile's numbers for a container and an encoding.
FORMATS = {".wav": 0x010002, ".aiff": 0x020002, ".flac": 0x170002, ".ogg": 0x200060,
           ".opus": 0x200064, ".mp3": 0x230082}
WAV_8_BITS, WAV_24_BITS, WAV_FLOAT = 0x010005, 0x010003, 0x010006
SFM_READ, SFM_WRITE = 0x10, 0x20
STRINGS = {b"ARTIST=": 4, b"ALBUM=": 7}

# A ProTracker note: its period, sample number from 1, and effect with its parameter, as 0xC20.
Note = tuple[int, int, int]
C2, E2, G2, C3 = 428, 339, 285, 214


class SoundFileInfo(ctypes.Structure):
    _fields_ = [("frames", ctypes.c_int64)] + [
        (name, ctypes.c_int) for name in ("hertz", "channels", "format", "sections", "seekable")]


def open_sound_file(path: Path, mode: int,
                    info: SoundFileInfo) -> tuple[ctypes.CDLL, ctypes.c_void_p]:
    library = ctypes.CDLL("libsndfile.so.1")
    library.sf_open.restype = ctypes.c_void_p
    file = library.sf_open(bytes(path), mode, ctypes.byref(info))
    assert file, path
    return library, ctypes.c_void_p(file)


def with_ogg_checksums(content: bytes) -> bytes:
    """Ogg's CRC is zlib's with the bits in the other order, and neither end inverted."""
    mirror = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))
    pages = []
    for page in content.split(b"OggS")[1:]:
        head, rest = b"OggS" + page[:18], page[22:]
        crc = zlib.crc32((head + bytes(4) + rest).translate(mirror), 0xFFFFFFFF) ^ 0xFFFFFFFF
        pages.append(head + crc.to_bytes(4, "big").translate(mirror) + rest)
    return b"".join(pages)


def id3_tag(comments: Sequence[str]) -> bytes:
    frames = b"".join(b"TXXX" + struct.pack(">I3x", len(comment) + 1) +
                      comment.replace("=", "\0").encode() for comment in comments)
    return b"ID3\3\0\0\0\0" + bytes(divmod(len(frames), 128)) + frames


def write_wave(path: Path, frames: Frames, hertz: int, encoding: Optional[int] = None,
               comments: Sequence[str] = ()) -> Path:
    """In the format of the path's extension, unless `encoding` gives another.

    Up to two comments, as NAME=VALUE, go into an Ogg, FLAC or MP3 file. libsndfile writes only the
    names that it knows, so each is written as one of those, of the same length, and renamed.
    """
    values = np.ascontiguousarray(frames / 32768, np.float32)
    info = SoundFileInfo(0, hertz, values.shape[1], encoding or FORMATS[path.suffix])
    library, file = open_sound_file(path, SFM_WRITE, info)
    stand_ins = list(zip(STRINGS.items(), [comment.encode() for comment in comments]))
    for (name, number), comment in stand_ins:
        library.sf_set_string(file, number, comment[len(name):])
    for start in range(0, len(values), 4096):
        part = values[start:start + 4096]
        library.sf_writef_float(file, part.ctypes, ctypes.c_int64(len(part)))
    library.sf_close(file)
    if comments and path.suffix == ".mp3":
        path.write_bytes(id3_tag(comments) + write_wave(path, frames, hertz).read_bytes())
    elif comments:
        content = path.read_bytes()
        for (name, _), comment in stand_ins:
            content = re.sub(b"(?i)" + name, comment[:len(name)], content, count=1)
        path.write_bytes(with_ogg_checksums(content) if content[:4] == b"OggS" else content)
    return path


def read_wave(path: Path) -> tuple[Frames, int]:
    """The frames, and their rate."""
    info = SoundFileInfo()
    library, file = open_sound_file(path, SFM_READ, info)
    values = np.zeros((info.frames, info.channels), np.float32)
    count = library.sf_readf_float(file, values.ctypes, ctypes.c_int64(info.frames))
    library.sf_close(file)
    return values[:count].astype(float) * 32768, info.hertz


def render_module(path: Path, seconds: float, hertz: int = 48000) -> Frames:
    """In stereo, repeating as the module says."""
    library = ctypes.CDLL("libxmp.so.4")
    library.xmp_create_context.restype = ctypes.c_void_p
    player = ctypes.c_void_p(library.xmp_create_context())
    assert library.xmp_load_module(player, bytes(path)) == 0, path
    assert library.xmp_start_player(player, hertz, 0) == 0
    frames = np.zeros((round(seconds * hertz), 2), np.int16)
    library.xmp_play_buffer(player, frames.ctypes, frames.nbytes, 0)
    library.xmp_free_context(player)
    return frames.astype(float)


def write_mod(path: Path, patterns: Sequence[dict[tuple[int, int], Note]],
              title: bytes = b"test") -> Path:
    """Each pattern has notes by row and channel. Channels 0 and 3 are on the left.

    Sample 1 is a looped sine of 32 bytes, and sample 2 a pluck that dies away.
    """
    sine = np.sin(np.arange(4000) * 2 * np.pi / 32) * 100
    samples = [(sine[:64], 32), (sine * np.linspace(1, 0, 4000), 0)]
    data = title.ljust(20, b"\0")
    for pcm, loop in samples + [(sine[:0], 0)] * 29:
        data += struct.pack(">22xHBBHH", len(pcm) // 2, 0, 64, loop // 2, loop // 2 or 1)
    data += bytes([len(patterns), 127, *range(len(patterns))]).ljust(130, b"\0") + b"M.K."
    for pattern in patterns:
        for place in np.ndindex(64, 4):
            period, sample, effect = pattern.get(place, (0, 0, 0))
            data += struct.pack(">HH", period, sample << 12 | effect)
    path.write_bytes(data + b"".join(pcm.astype(np.int8).tobytes() for pcm, _ in samples))
    return path


def sines(seconds: float, hertz: int, *pitches: float, level: float = 12000) -> Frames:
    """A channel for each pitch."""
    return level * np.sin(2 * np.pi * np.outer(np.arange(round(seconds * hertz)) / hertz, pitches))


def resample(frames: Frames, hertz: int, new_hertz: int) -> Frames:
    times = np.arange(len(frames) * new_hertz // hertz) * hertz / new_hertz
    return np.stack([np.interp(times, np.arange(len(frames)), side) for side in frames.T], axis=1)


def correlation(first: Frames, second: Frames) -> float:
    """Over the length of the shorter."""
    count = min(len(first), len(second))
    a, b = first[:count].ravel(), second[:count].ravel()
    return float(a @ b / np.sqrt((a @ a) * (b @ b)))


def loudness(frames: Frames) -> float:
    return float(np.sqrt(np.mean(frames ** 2)))
