"""For MkDocs: the README is the first page, and a link out of docs/ leads to a copy."""

import re
from pathlib import Path

from mkdocs.structure.files import File

DOCS = Path(__file__).parent
ROOT = DOCS.parent
LINK = r"\]\((?!#)([^)#]+)"


def place_of(link, page):
    file = (page.parent / link).resolve()
    if file.is_relative_to(DOCS):
        return file.relative_to(DOCS).as_posix()
    return "index.md" if file.name == "README.md" else f"source/{file.relative_to(ROOT)}.txt"


def on_files(files, config):
    files.append(File.generated(config, "index.md", content=(ROOT / "README.md").read_text()))
    for page in ROOT / "README.md", *DOCS.glob("*.md"):
        for link in re.findall(LINK, page.read_text()):
            place, file = place_of(link, page), page.parent / link
            # MkDocs itself reports a link to a file that is missing, and names the page.
            if file.is_file() and not files.get_file_from_path(place):
                files.append(File.generated(config, place, content=file.read_text()))


def on_page_markdown(markdown, page, **others):
    file = ROOT / "README.md" if page.file.src_uri == "index.md" else DOCS / page.file.src_uri
    return re.sub(LINK, lambda link: "](" + place_of(link[1], file), markdown)
