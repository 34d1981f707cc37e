"""A short recording, in a form that compresses well."""

from pathlib import Path

from microcosm64.errors import SourceError
from microcosm64.files.reads import note
from microcosm64.formats.audio import decode_audio
from microcosm64.paths import shown, why_missing


def encoded(file: Path, rate: int, bits: int, longest_s: float) -> tuple[int, float, bytes]:
    """Its number of channels, a scale, and each code's difference from the last as 16 bits.

    A sample is `code * abs(code) * scale`, so quiet passages get the finer steps. The right
    channel follows the whole of the left, and is left out if it is the same.
    """
    import numpy as np

    note(file)
    if not file.is_file():
        raise SourceError(f"cannot open {shown(file)}: {why_missing(file)}")
    frames = np.frombuffer(decode_audio(file, rate, longest_s), "f4").reshape(-1, 2).astype(float)
    scale = float(abs(frames).max() or 1) / (2 ** (bits - 1) - 1) ** 2
    left, right = codes = (np.sign(frames) * np.sqrt(abs(frames) / scale)).round().astype(int).T
    channels = 1 if np.array_equal(left, right) else 2
    return channels, scale, np.diff(codes[:channels].ravel(), prepend=0).astype("<i2").tobytes()
