"""What each include of the GLSL library declares, and the pragmas, as lines of api.txt.

It has a small reader of its own, so that a fault in the engine's cannot hide a name.
"""

import re
from pathlib import Path

import microcosm64 as mc

LIBRARY = Path(mc.__file__).with_name("glsl")
PRAGMAS = (
    "hdr",
    "tweak(level, 0.5)",
    "tweak(level, 1.5, 1, 2)",
    "tweak(level, 3, 1, 9)",
    "tweak(level, vec3(1, 0.6, 0.2))",
    "rows_per_second(24)",
    "track(level)",
    'track(level, "camera:x")',
    *(f'channel{number} "grey.png"' for number in range(4)),
    *(f"channel0 buffer_{letter}" for letter in "abcd"),
    "channel0 cube_a",
    'channel0 "sky.png" cubemap',
    'channel0 "grey.bin"',
    'channel0 "grey.mp4"',
    'channel0 "tone.wav"',
    *(f"channel0 {device}" for device in ("music", "keyboard", "microphone", "webcam")),
    *(f'channel0 "corners.png" {option}' for option in ("nearest", "linear", "mipmap")),
    *(f'channel0 "corners.png" {option}' for option in ("clamp", "repeat", "noflip", "srgb")),
)
"""One of each form. Add a new pragma here."""


def expanded(file, seen):
    """A file's text with all that it includes, and without comments."""

    def included(match):
        other = (file.parent / match[1] if match[1] else LIBRARY / match[2]).resolve()
        return "" if other in seen else expanded(other, seen)

    seen.add(file.resolve())
    text = re.sub(r"//.*|/\*(?s:.*?)\*/", " ", file.read_text().replace("\\\n", ""))
    return re.sub(r'#\s*include\s*(?:"(.+?)"|<(.+?)>)', included, text)


def split(text, separators):
    """At each separator that is outside all brackets. A function's body ends a part too."""
    parts, depth = [""], 0
    for character in text:
        depth += (character in "([{") - (character in ")]}")
        if depth or character not in separators:
            parts[-1] += character
        ends_body = character == "}" and re.match(r"[^{=]*\)\s*{", parts[-1])
        if not depth and (character in separators or ends_body):
            parts.append("")
    return [" ".join(part.split()) for part in parts if part.strip()]


def variables(statement):
    """`uniform vec3 a, b[2] = ...` gives `uniform vec3 a` and `uniform vec3 b[2]`."""
    first, *rest = (split(each, "=")[0] for each in split(statement, ","))
    kind, name = re.fullmatch(r"(.*?) ?(\b\w+(?: ?\[[^]]*\])*)", first).groups()
    return [f"{kind} {each}" for each in (name, *rest)]


def parameter_type(parameter):
    words = re.sub(r"\b(in|const|highp|mediump|lowp) ", "", parameter)
    return re.sub(r"^((?:in)?out \S+|\S+)(?: \w+)?", r"\1", words)


def declarations(text):
    """Each global name. What is under an `#if` counts, whichever way that goes."""
    for name, parameters in re.findall(r"#\s*define\s+(\w+)(\([^)]*\))?", text):
        yield f"#define {name}{re.sub(r'[A-Za-z_][A-Za-z_0-9]*', '_', parameters)}"
    defined, promised = set(), set()
    for statement in split(re.sub(r"#.*", "", text), ";"):
        if function := re.fullmatch(r"([\w\[\] ]+ \w+) ?\(([^{]*)\) ?({.*})?", statement):
            types = [parameter_type(each) for each in split(function[2], ",") if each != "void"]
            (defined if function[3] else promised).add(f"{function[1]}({', '.join(types)})")
        elif block := re.fullmatch(r"([^{]*?) ?(\b\w+) ?{(.*)} ?(.*)", statement):
            kind, name, body, instances = block.groups()
            members = [each for member in split(body, ";") for each in variables(member)]
            if kind == "struct" or instances:
                yield f"{kind} {name} {{ {'; '.join(members)}; }}"
                yield from variables(f"{name} {instances}") if instances else ()
            else:  # its members are global
                yield f"{kind} {name} {{}}"
                yield from (f"member of {name}: {member}" for member in members)
        elif not re.match(r"precision |layout ?\(.*\) ?(in|out)$", statement):
            yield from variables(statement)
    yield from defined
    yield from (f"expects {each}" for each in promised - defined)


def name_of(declaration):
    declaration = re.sub(r"layout ?\(.*?\)|\[.*?\]", "", declaration)
    return re.search(r"(\w+) *(?:[({].*)?$", declaration)[1]


def glsl_lines():
    for file in sorted(LIBRARY.rglob("*.glsl")):
        found = set(declarations(expanded(file, set())))
        for each in sorted(found, key=lambda each: (name_of(each), each)):
            yield f"<{file.relative_to(LIBRARY).as_posix()}> {each}"


def pragma_lines():
    return [f"#pragma microcosm {form}" for form in PRAGMAS]
