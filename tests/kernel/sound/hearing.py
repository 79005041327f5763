"""Recording what an emulated sound card or speaker plays, and finding things in that."""

import wave

import numpy as np

from harness import audio

HERTZ = 48000
CARDS = {
    "HD Audio": "-device intel-hda -device hda-output,audiodev=a",
    "AC'97": "-device AC97,audiodev=a",
    "Sound Blaster 16": "-device sb16,audiodev=a",
    "Sound Blaster 2.0": "-device sb16,audiodev=a,version=0x0201,iobase=0x240,dma=3",
    "PC speaker": "-M pcspk-audiodev=a",
}


def recorded_on(card, path, shift=5):
    """By default QEMU's Sound Blaster fetches up to 30 ms at once, which no real one does."""
    period = 2000 if "Blaster" in card else 10000
    return ["-audiodev", f"wav,id=a,path={path},out.frequency={HERTZ},timer-period={period}",
            *CARDS[card].split(), "-icount", f"shift={shift},sleep=off"]


def recording(path):
    values = np.fromfile(path, "<i2", offset=44)
    return values[:len(values) // 2 * 2].reshape(-1, 2).astype(np.float32)


def stop_at_end(pc, timeout=60):
    """A 486 cannot switch itself off, and its recording would grow without end."""
    pc.wait_for("power: off", timeout)
    pc.process.terminate()
    pc.process.wait()


def find(heard, expected):
    """The frame at which `expected` fits best, and how well the worse side fits there."""
    size = len(heard) + len(expected)
    spectrum = np.fft.rfft(heard, size, axis=0) * np.fft.rfft(expected, size, axis=0).conj()
    onset = int(np.fft.irfft(spectrum.sum(axis=1), size)[:len(heard) - len(expected)].argmax())
    return onset, min(audio.correlation(heard[onset:, side], expected[:, side]) for side in (0, 1))


# Of the trial "sounds".
TONES = [(440, 0.5), (880, 0.5), (440, 0.2), (2000, 0.2), (440, 0.1), (880, 0.3), (659.3, 0.375),
         (659.3, 0.375), (1500, 0.5)]


def tones(path):
    """(hertz, seconds) for each steady tone of a square wave."""
    with wave.open(str(path)) as file:
        rate = file.getframerate()
    samples = np.fromfile(path, "<i2", offset=44)[::2]
    periods = np.diff(np.flatnonzero((samples[:-1] <= 0) & (samples[1:] > 0)))
    jumps = np.flatnonzero(abs(np.diff(periods)) > 4) + 1
    runs = [run for run in np.split(periods, jumps) if len(run) > 20]
    return [(rate / run.mean(), run.sum() / rate) for run in runs]
