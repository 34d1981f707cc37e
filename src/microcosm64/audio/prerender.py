"""Music rendered ahead into memory, so that a seek finds its tails and held notes in place."""

import mmap
import sys
from array import array
from threading import Thread
from time import sleep

from microcosm64.audio.music import Callback, Music
from microcosm64.gl.context import Closing
from microcosm64.packing import authoring_only
from microcosm64.platform.sink import SAMPLE_RATE, Samples

TAIL_S = 30
"""How long the music may ring on in a show that outlasts it."""
PRE_ROLL_S = 3
_STEP = 8192
_SWITCH_S = 2e-4
"""After each kernel the synth must win back the GIL, and Python's usual wait for that is 5 ms."""


class Prerender(Closing):
    """Renders from the start on a thread of its own. Places on it count samples, two to a frame."""

    def __init__(self, music: Music, duration: float | None) -> None:
        self._music = music
        length = 2 * round(min(duration or music.duration, music.duration + TAIL_S) * SAMPLE_RATE)
        self._samples = memoryview(mmap.mmap(-1, 4 * length or 8)).cast("f")
        self.ready = 0
        self._is_open = True
        self.is_patient = True
        """While it is False, `read` gives up on samples that are not there yet."""
        self._error: BaseException | None = None
        self._thread = Thread(
            target=self._record, args=[music.stream()], name="prerender", daemon=True
        )
        self._thread.start()

    def read(self, place: int, out: Samples) -> None:
        """The exact samples from `place`, once they are there. Past the end `out` is left alone."""
        wanted = self._samples[place : place + len(out)]
        while wanted and self.ready < place + len(wanted):
            if self._error:
                raise self._error
            if not self.is_patient:
                return
            sleep(0.002)
        out[: len(wanted)] = wanted

    def reader(self, place: int, loop_length: int) -> Callback:
        """Plays from `place`, going round at `loop_length` unless that is 0."""
        preview = self._preview(place)
        if preview or loop_length:
            return self._general_reader(place, loop_length, preview)

        def pull(block: Samples) -> None:
            nonlocal place
            self.read(place, memoryview(block))
            place += len(block)

        return pull

    def _general_reader(self, place: int, loop_length: int, preview: Callback | None) -> Callback:
        def pull(block: Samples) -> None:
            nonlocal place, preview
            out = memoryview(block)
            while out:
                part = out[: loop_length - place] if loop_length else out
                if preview:
                    preview = self._play_preview(preview, place, part)
                else:
                    self.read(place, part)
                place, out = place + len(part), out[len(part) :]
                if place == loop_length:
                    place, preview = 0, None

        return pull

    def close(self) -> None:
        self._is_open = False
        self._thread.join()

    def _record(self, stream: Callback) -> None:
        usual_s = sys.getswitchinterval()
        sys.setswitchinterval(_SWITCH_S)
        try:
            while self._is_open and self.ready < len(self._samples):
                stream(self._samples[self.ready : self.ready + _STEP])
                self.ready += _STEP
        except BaseException as error:
            self._error = error
        if __debug__ and usual_s > _SWITCH_S:  # or else another render has it in hand
            sys.setswitchinterval(usual_s)

    @authoring_only  # as seeking is
    def _preview(self, place: int) -> Callback | None:
        """A stand-in from `place`, if the exact render is further off than its pre-roll is long."""
        pre_roll = 2 * PRE_ROLL_S * SAMPLE_RATE
        if not self.ready + pre_roll < place < len(self._samples):
            return None
        stream = self._music.stream((place - pre_roll) / 2 / SAMPLE_RATE)
        stream(array("f", bytes(4 * pre_roll)))
        return stream

    def _play_preview(self, preview: Callback, place: int, out: Samples) -> Callback | None:
        """Once the exact render has caught up, fade into it across `out`, and give None."""
        preview(out)
        if self.ready < min(place + len(out), len(self._samples)) and not self._error:
            return preview
        exact = array("f", bytes(4 * len(out)))
        self.read(place, memoryview(exact))
        for index, sample in enumerate(exact):
            out[index] += (sample - out[index]) * index / len(out)
        return None
