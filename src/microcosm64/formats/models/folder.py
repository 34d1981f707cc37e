"""A model's folder, which is all that the model may read."""

import os
import re
from pathlib import Path

from microcosm64.files import reads
from microcosm64.formats.models.description import MAX_BYTES, ModelError, require_at_most
from microcosm64.paths import why_missing


class MissingFileError(ModelError):
    pass


class Folder:
    """It also keeps what one reading has met: the files, and what was left out."""

    def __init__(self, model: Path) -> None:
        self.model = model
        self.stamps: dict[Path, reads.Stamp] = {}
        self.left_out: dict[str, None] = {}
        self._contents: dict[Path, bytes] = {}
        self._bytes_read = 0

    def leave_out(self, what: str) -> None:
        self.left_out[what] = None

    def read_model(self) -> bytes:
        return self._read(self.model, "")

    def read(self, name: str) -> bytes:
        """A file that the model names. The name may come from Windows."""
        if not name.isprintable() or len(name.encode()) > 255:
            raise ModelError(f"{name[:60]!r} is not a file's name")
        root = self.model.parent
        file = Path(os.path.abspath(root / name.replace("\\", "/")))
        # The name is judged before the disk is asked, which on Windows could reach a server.
        is_outside = re.match(r"[/\\]|[\w+.-]+:", name) or not file.is_relative_to(root)
        if not is_outside and not os.path.lexists(file):
            file = reads.file_called(file.name, file.parent) or file
        if is_outside or not Path(os.path.realpath(file)).is_relative_to(os.path.realpath(root)):
            way = "put that file beside the model, and name it by a relative path"
            raise ModelError(f"{name!r} leads out of the model's folder: {way}")
        return self._read(file, f"it needs {name!r}: ")

    def _read(self, file: Path, context: str) -> bytes:
        if file not in self._contents:
            reads.note(file)
            self.stamps[file] = reads.stamp(file)
            if not os.path.isfile(file):
                raise MissingFileError(context + why_missing(file))
            self._bytes_read += file.stat().st_size
            require_at_most(self._bytes_read, MAX_BYTES, "bytes")
            try:
                self._contents[file] = file.read_bytes()
            except OSError as error:
                raise ModelError(f"{context}{error.strerror}") from None
        return self._contents[file]


def text_of(data: bytes) -> str:
    if b"\0" in data[:256]:
        raise ModelError("it is not UTF-8 text: if it is UTF-16, save it as UTF-8")
    return data.decode("utf-8-sig", "replace")
