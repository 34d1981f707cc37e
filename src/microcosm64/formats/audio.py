"""Music from an audio or MIDI file."""

import os
from itertools import chain
from pathlib import Path

from microcosm64.audio.music import MAX_MUSIC_S, Music, Recording
from microcosm64.errors import SourceError
from microcosm64.files.reads import kept_until_saved, note
from microcosm64.paths import StrPath, beside, caller_file, shown, why_missing
from microcosm64.platform.sink import SAMPLE_RATE
from microcosm64.tools.notation import format_time

# A playlist could name any file or address, so only these are read, whatever a file is called.
_FORMATS = "wav,w64,aiff,flac,mp3,ogg,mov,aac,matroska"
_MISSING_S = 0.25
"""A file that is this much shorter than its header says has been cut off."""


def read_music(path: StrPath) -> Music:
    """A wav, flac, mp3 or ogg file, decoded whole; or a MIDI file, on ready-made instruments.

    It is looked for beside the file that names it, and then in the working directory.
    """
    near, here = (
        Path(os.path.abspath(each))
        for each in (beside(caller_file(), path), os.path.expanduser(path))
    )
    note(near)  # it may yet be made
    file = near if near.is_file() else here
    if not file.is_file():
        other = "" if near == here else f"; nor {shown(here)}: {why_missing(here)}"
        raise SourceError(f"cannot open {shown(near)}: {why_missing(near)}{other}")
    if file.suffix.lower() in (".mid", ".midi"):
        from microcosm64.formats.midi import orchestrated

        return orchestrated(file)
    return Recording(_decoded(file))


@kept_until_saved
def _decoded(file: Path) -> bytearray:
    import av
    import numpy as np

    def fault(problem: object) -> SourceError:
        return SourceError(f"cannot play {shown(file)}: {problem}")

    too_long = fault(f"music may last only {MAX_MUSIC_S / 3600:g} hours")
    samples = bytearray()
    options = {"format_whitelist": _FORMATS, "protocol_whitelist": "file"}
    try:
        with av.open(f"file:{file}", options=options, metadata_errors="ignore") as container:
            if not container.streams.audio:
                raise fault("it has no sound")
            stream = container.streams.audio[0]
            stated_s = float((stream.duration or 0) * (stream.time_base or 0))
            if stated_s > MAX_MUSIC_S:
                raise too_long
            is_mono = stream.channels == 1  # which the resampler would make 3 dB quieter
            resampler = av.AudioResampler("flt", "mono" if is_mono else "stereo", SAMPLE_RATE)
            for frame in chain(container.decode(stream), [None]):
                for each in resampler.resample(frame):
                    block = np.nan_to_num(each.to_ndarray()).clip(-1, 1)
                    samples += np.repeat(block, 1 + is_mono).tobytes()
                if len(samples) > 8 * SAMPLE_RATE * MAX_MUSIC_S:
                    raise too_long
            is_estimate = container.format.name in ("mp3", "aac")
    except (av.FFmpegError, ValueError) as error:
        place = format_time(len(samples) / 8 / SAMPLE_RATE)
        reason = getattr(error, "strerror", error)
        raise fault(f"it is damaged at {place}, or is not audio ({reason})") from None
    length_s = len(samples) / 8 / SAMPLE_RATE
    if not samples or (length_s < stated_s - _MISSING_S and not is_estimate):
        raise fault(f"it is cut off at {format_time(length_s)}")
    return samples
