"""From a file to TOML's plain tables and lists, within limits."""

import re
import tomllib
import unicodedata
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import Any

from dreamtable.core.pictures import PACK_PICTURE_BYTES
from dreamtable.core.text import printable, quoted
from dreamtable.packs.problems import BadPack, Problem

Document = dict[str, Any]

MOST_BYTES = 500_000
MOST_WITH_PICTURES = MOST_BYTES + PACK_PICTURE_BYTES * 4 // 3
DEEPEST = 16

_TOO_BIG = Problem(
    "",
    f"is larger than the limit of {MOST_BYTES // 1000} kB, "
    f"and {PACK_PICTURE_BYTES / 10**6} MB of pictures.",
)
_TOO_DEEP = Problem("", f"is nested more than {DEEPEST} levels deep.")

# tomllib's time and memory grow with the square of a dotted key's length, so look before it does.
_KEY_STEP = r"""\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_ENDLESS_KEY = re.compile(f"(?:{_KEY_STEP}){{{2 * DEEPEST}}}")

_IMAGE = re.compile(
    r"""(?<=data = ["'])[A-Za-z0-9+/=]{200,}+|(?<=data=["'])[A-Za-z0-9+/=]{200,}+"""
)

_PLACE = re.compile(r"(.*) \(at (?:line (\d+), column (\d+)|end of document)\)", re.DOTALL)
_QUOTES = 'Text goes between straight double quotes: "like this".'
_UNCLOSED = 'A closing " is missing. Text of several lines goes between """ and """.'
_UNFINISHED = "something is unfinished. Look for a missing value, ] or closing quotes."
_TWICE = "This key or [heading] is already in the file. Put the two together."
_NOT_A_LINE = 'Write key = "value" or a [heading], and start a comment with #.'
_ADVICE = {
    "Invalid value": _QUOTES,
    "Unclosed array": "A comma is missing before this, or a list lacks its closing ].",
    "Illegal character '\\n'": _UNCLOSED,
    "Unterminated string": _UNCLOSED,
    "Cannot overwrite": _TWICE,
    "Cannot declare": _TWICE,
    "Expected newline": 'Inside text, write a double quote as \\" or use curly ones.',
    "Expected '='": _NOT_A_LINE,
    "Invalid statement": _NOT_A_LINE,
    "Unescaped '\\'": "Write a backslash twice.",
}


def read_text(path: Path, encoding: str = "utf-8", advice: str = "Save it as UTF-8.") -> str:
    """A file's text. `advice` is for when it is in some other encoding."""
    try:
        with path.open("rb") as file:
            data = file.read(MOST_WITH_PICTURES + 1)
        if len(data) <= MOST_WITH_PICTURES:
            return data.decode(encoding)
        problem = _TOO_BIG
    except OSError as error:
        problem = Problem("", f"cannot be read: {error.strerror}.")
    except UnicodeError:
        problem = Problem("", f"is not {encoding.upper()} text. {advice}")
    except LookupError:
        problem = Problem("", f"cannot be read: there is no encoding {quoted(encoding)}.")
    raise BadPack(str(path), [problem])


def checked_text(text: str, filename: str) -> str:
    """`text` less its byte-order mark, if it is within the limit of size."""
    if len(text) > MOST_BYTES:
        raise BadPack(filename, [_TOO_BIG])
    # An accent can be saved in two ways, and entries are matched by their text.
    return unicodedata.normalize("NFC", text.removeprefix("\ufeff"))


def parse(text: str, filename: str) -> Document:
    """The TOML in `text`, with its strings trimmed and rid of control characters."""
    text, restored = _without_images(text, filename)
    # Text pasted from a web page or a word processor brings spaces and line ends that TOML bars.
    text = re.sub(r"\r\n?", "\n", checked_text(text, filename)).replace("\xa0", " ")
    if _ENDLESS_KEY.search(text):
        raise BadPack(filename, [_TOO_DEEP])
    try:
        document: Document = _cleaned(tomllib.loads(text), DEEPEST, restored)
        return document
    except tomllib.TOMLDecodeError as error:
        problem = _syntax_problem(str(error), text)
    except RecursionError:
        problem = _TOO_DEEP
    except (ValueError, OverflowError):
        problem = Problem("", "holds a number that is far too long.")
    raise BadPack(filename, [problem])


def _without_images(text: str, filename: str) -> tuple[str, Callable[[str], str]]:
    """The text with a short mark for each image, to spare tomllib, and a way to put them back."""
    if len(text) > MOST_WITH_PICTURES:
        raise BadPack(filename, [_TOO_BIG])
    images: list[str] = []
    mark = sha256(text.encode(errors="replace")).hexdigest()[:12]

    def marked(found: re.Match[str]) -> str:
        images.append(found[0])
        return f"{mark}{len(images) - 1}-"

    def restored(value: str) -> str:
        if mark not in value:
            return value
        return re.sub(rf"{mark}(\d+)-", lambda found: images[int(found[1])], value)

    return _IMAGE.sub(marked, text), restored


def _cleaned(value: object, levels: int, restored: Callable[[str], str]) -> Any:
    if levels < 0:
        raise RecursionError
    match value:
        case str():
            return restored(printable(value).strip())
        case list():
            return [_cleaned(item, levels - 1, restored) for item in value]
        case dict():
            return {
                printable(key): _cleaned(item, levels - 1, restored) for key, item in value.items()
            }
        case int() if value.bit_length() > 64:
            raise OverflowError
    return value


def _syntax_problem(message: str, text: str) -> Problem:
    place = _PLACE.fullmatch(message)
    assert place, "tomllib ends every message with a place"
    complaint, line, column = place.groups()
    advice = next((tip for start, tip in _ADVICE.items() if complaint.startswith(start)), None)
    advice = advice or f"{complaint[:100]}."
    if line is None:
        return Problem("at the end", advice if advice == _TWICE else _UNFINISHED)
    source = text.split("\n")[int(line) - 1]
    near = source[max(0, int(column) - 25) :]
    return Problem(f"line {line}", f"cannot read {quoted(near)}. {advice}")
