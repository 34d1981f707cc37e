"""The production that `microcosm new` starts from."""

import shutil
from pathlib import Path

from microcosm64.errors import OutputError
from microcosm64.paths import shown

TEMPLATE = Path(__file__).parents[2] / "demos" / "template"


def copy_template(folder: Path) -> None:
    """The folder may be there already, as long as it has none of the template's files."""
    files = sorted(each for each in TEMPLATE.iterdir() if each.is_file())
    try:
        folder.mkdir(parents=True, exist_ok=True)
        taken = {each.name.casefold() for each in folder.iterdir()}
        if clash := next((each.name for each in files if each.name in taken), None):
            raise OutputError(f"{shown(folder)} has a {clash} already: name another folder")
        for file in files:
            shutil.copyfile(file, folder / file.name)
    except OSError as error:
        raise OutputError(f"cannot make {shown(folder)}: {error.strerror}") from None
