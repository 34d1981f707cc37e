"""Audio files, through PyAV."""

from itertools import chain
from pathlib import Path

from microcosm64.errors import SourceError
from microcosm64.formats.timecode import format_time
from microcosm64.paths import shown

# A playlist could name any file or address, so only these are read, whatever a file is called.
_FORMATS = "wav,w64,aiff,flac,mp3,ogg,mov,aac,matroska"
_MISSING_S = 0.25
"""A file that is this much shorter than its header says has been cut off."""


def decode_audio(file: Path, sample_rate: int, longest_s: float) -> bytearray:
    """Stereo float32 samples, left and right in turn."""
    import av
    import numpy as np

    def fault(problem: object) -> SourceError:
        return SourceError(f"cannot play {shown(file)}: {problem}")

    limit = f"{longest_s / 3600:g} hours" if longest_s >= 3600 else f"{longest_s:g} s"
    too_long = fault(f"it may last only {limit}")
    samples = bytearray()
    options = {"format_whitelist": _FORMATS, "protocol_whitelist": "file"}
    try:
        with av.open(f"file:{file}", options=options, metadata_errors="ignore") as container:
            if not container.streams.audio:
                raise fault("it has no sound")
            stream = container.streams.audio[0]
            stated_s = float((stream.duration or 0) * (stream.time_base or 0))
            if stated_s > longest_s:
                raise too_long
            is_mono = stream.channels == 1  # which the resampler would make 3 dB quieter
            resampler = av.AudioResampler("flt", "mono" if is_mono else "stereo", sample_rate)
            for frame in chain(container.decode(stream), [None]):
                for each in resampler.resample(frame):
                    block = np.nan_to_num(each.to_ndarray()).clip(-1, 1)
                    samples += np.repeat(block, 1 + is_mono).tobytes()
                if len(samples) > 8 * sample_rate * longest_s:
                    raise too_long
            is_estimate = container.format.name in ("mp3", "aac")
    except (av.FFmpegError, ValueError) as error:
        place = format_time(len(samples) / 8 / sample_rate)
        reason = getattr(error, "strerror", error)
        raise fault(f"it is damaged at {place}, or is not audio ({reason})") from None
    length_s = len(samples) / 8 / sample_rate
    if not samples or (length_s < stated_s - _MISSING_S and not is_estimate):
        raise fault(f"it is cut off at {format_time(length_s)}")
    return samples
