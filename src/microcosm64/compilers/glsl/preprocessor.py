"""GLSL's preprocessor. It works on tokens, so `2.-N` with N as -1 can never become `2.--1`."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from microcosm64.compilers.glsl.stage_text import Line
from microcosm64.compilers.glsl.tokens import Token, fault, tokens_of

MAX_EXPANDED_TOKENS = 200_000
MAX_MACRO_DEPTH = 100


class Macro(NamedTuple):
    parameters: list[str] | None
    body: list[Token]


class _Branch(NamedTuple):
    line: Line
    is_live: bool
    is_decided: bool


class Preprocessor:
    def __init__(self, defines: Mapping[str, str]) -> None:
        self.directives: list[str] = []
        """Those that the driver must still see."""
        self.macros: dict[str, Macro] = {}
        self._defines = {"__VERSION__": "450", "__FILE__": "0", "GL_core_profile": "1", **defines}
        self._branches: list[_Branch] = []
        self._produced = 0

    def run(self, lines: Iterable[Line]) -> list[Token]:
        done: list[Token] = []
        waiting: list[Token] = []  # a macro's arguments may run over several lines
        for line in lines:
            while self._defines:
                name, text = self._defines.popitem()
                self.macros[name] = Macro(None, tokens_of(text, line))
            tokens = tokens_of(line.text, line)
            if tokens and tokens[0].text == "#":
                if tokens[1:] and tokens[1].text in ("define", "undef") and self._is_live():
                    done += self.expand(waiting)
                    waiting = []
                if tokens[1:]:
                    self._obey(tokens[1].text, tokens[2:], line)
            elif self._is_live():
                waiting += tokens
        if self._branches:
            raise fault(self._branches[-1].line, "this #if has no #endif")
        return done + self.expand(waiting)

    def expand(self, tokens: list[Token], depth: int = 0) -> list[Token]:
        done, left = [], tokens[::-1]
        while left:
            token = left.pop()
            macro = None if token.text in token.hidden else self.macros.get(token.text)
            if token.text == "__LINE__":
                done.append(token._replace(text=str(token.line.number), kind="number"))
            elif not macro or (
                macro.parameters is not None and not (left and left[-1].text == "(")
            ):
                done.append(token)
            else:
                if max(depth, len(token.hidden)) > MAX_MACRO_DEPTH:
                    raise fault(token.line, f"macros may nest only {MAX_MACRO_DEPTH} deep")
                left += reversed(self._replacement(token, macro, left, depth))
        return done

    def _is_live(self) -> bool:
        return all(branch.is_live for branch in self._branches)

    def _obey(self, word: str, rest: list[Token], line: Line) -> None:
        if word in ("if", "ifdef", "ifndef"):
            is_reached = self._is_live()
            holds = is_reached and self._holds(word, rest, line)
            self._branches.append(_Branch(line, holds, holds or not is_reached))
        elif word in ("elif", "else", "endif"):
            if not self._branches:
                raise fault(line, f"this #{word} has no #if")
            branch = self._branches.pop()
            if word != "endif":
                holds = not branch.is_decided and (word == "else" or self._holds("if", rest, line))
                self._branches.append(_Branch(branch.line, holds, holds or branch.is_decided))
        elif not self._is_live():
            pass
        elif word in ("version", "extension", "pragma"):
            self.directives.append(" ".join(line.text.replace("#", "", 1).split()))
            if word == "version":
                self.macros["__VERSION__"] = Macro(None, rest[:1])
                if rest[1:] and rest[1].text == "es":
                    self.macros["GL_ES"] = Macro(None, tokens_of("1", line))
        elif word == "define" and rest and rest[0].kind == "name":
            self.macros[rest[0].text] = _macro(rest[1:], line)
        elif word == "undef" and rest:
            self.macros.pop(rest[0].text, None)
        else:
            raise fault(line, line.text.strip() if word == "error" else f"cannot read this #{word}")

    def _holds(self, word: str, rest: list[Token], line: Line) -> bool:
        if not rest:
            raise fault(line, f"this #{word} has no condition")
        if word != "if":
            return (rest[0].text in self.macros) == (word == "ifdef")
        from microcosm64.compilers.glsl.if_directive import is_true  # the parser is slow to import

        tokens, left = [], rest[::-1]
        while left:
            token = left.pop()
            if token.text == "defined" and left:
                name = left.pop()
                if name.text == "(" and len(left) > 1:
                    name, _ = left.pop(), left.pop()
                token = token._replace(text=str(int(name.text in self.macros)), kind="number")
            tokens.append(token)
        return is_true(self.expand(tokens), line)

    def _replacement(self, call: Token, macro: Macro, left: list[Token], depth: int) -> list[Token]:
        given: dict[str, list[Token]] = {}
        hidden = call.hidden
        if macro.parameters is not None:
            arguments, closing = _take_arguments(call, left)
            if len(arguments) != max(len(macro.parameters), 1):
                raise fault(call.line, f"{call.text} takes {len(macro.parameters)} argument(s)")
            given, hidden = (
                dict(zip(macro.parameters, arguments, strict=False)),
                hidden & closing.hidden,
            )
        hidden |= {call.text}
        result: list[Token] = []
        words = ["", *(token.text for token in macro.body), ""]
        joins_from = 0
        for token, before, after in zip(macro.body, words, words[2:], strict=False):
            if token.text == "##":
                continue
            piece = given.get(token.text, [token._replace(line=call.line)])
            if token.text in given and "##" not in (before, after):
                piece = self.expand(piece, depth + 1)
            if before != "##":
                joins_from = len(result)
            elif piece and len(result) > joins_from:
                piece = tokens_of(result.pop().text + piece[0].text, call.line) + piece[1:]
            result += piece
            self._produced += len(piece)
            if self._produced > MAX_EXPANDED_TOKENS:
                raise fault(call.line, f"macros may expand to only {MAX_EXPANDED_TOKENS:,} tokens")
        return [token._replace(hidden=token.hidden | hidden) for token in result]


def _macro(rest: list[Token], line: Line) -> Macro:
    if not rest or rest[0].text != "(" or rest[0].follows_space:
        return Macro(None, rest)
    words = [token.text for token in rest]
    if ")" not in words:
        raise fault(line, "this macro's parameters are never closed")
    end = words.index(")")
    if any(token.kind != "name" and token.text != "," for token in rest[1:end]):
        return Macro(None, rest)  # as NVIDIA's compiler takes it
    return Macro([word for word in words[1:end] if word != ","], rest[end + 1 :])


def _take_arguments(call: Token, left: list[Token]) -> tuple[list[list[Token]], Token]:
    """Take a call's brackets off `left`. Gives its arguments, and its closing bracket."""
    left.pop()
    arguments: list[list[Token]] = [[]]
    depth = 0
    while left:
        token = left.pop()
        depth += (token.text == "(") - (token.text == ")")
        if depth < 0:
            return arguments, token
        if token.text == "," and not depth:
            arguments.append([])
        else:
            arguments[-1].append(token)
    raise fault(call.line, f"the arguments of {call.text} are never closed")
