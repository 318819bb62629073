"""A page's modules as one script, and its styles as one sheet.

Over HTTP/1.1 a browser fetches six files at a time, so thirty modules cost a phone five round
trips. Only the plain forms are understood: `import { a, b as c } from "./x.js";`, `import(...)`,
`export { a, b };`, and `export` before a function, a class or one `const`. Modules that import each
other can share only functions. Only the entry can `await` at its top level.
"""

import re
from collections.abc import Callable, Sequence
from posixpath import dirname, normpath

Reader = Callable[[str], str]

_UNREAD = re.compile(r"/\*\*.*?\*/|^ *//[^\n]*", re.DOTALL | re.MULTILINE)
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "(\.[^"]+)";', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:async function|function\*?|class|const) (\w+))", re.MULTILINE)
_LISTED = re.compile(r"^export \{((?:\s*\w+,)*\s*\w*\s*)\};", re.MULTILINE)
_LATER = re.compile(r'\bimport\((?="(\.[^"]+)"|`)')
_UNKNOWN = re.compile(r"^(?:import|export)\b.*", re.MULTILINE)
_URL = re.compile(r'url\("(\.[^"]+)"\)')

_LOADER = """\
const $made = {};
const $use = (name) => {
  if (!(name in $made)) $makers[name]((exports) => ($made[name] = exports));
  return $made[name];
};
const $load = (from) => async (name) => $use(new URL(name, `file:///${from}`).pathname.slice(1));
"""


def script(read: Reader, entry: str, loaded_later: Sequence[str] = ()) -> str:
    """One module that runs `entry`. `loaded_later` are those whose names it works out itself."""
    names, makers = [entry, *loaded_later], []
    for name in names:
        body, needs = _module(name, read(name))
        names += [need for need in dict.fromkeys(needs) if need not in names]
        makers.append(f'"{name}": {"async " * (name == entry)}($share) => {{\n{body}}},\n')
    return f'{_LOADER}const $makers = {{\n{"".join(makers)}}};\n$use("{entry}");\n'


def sheet(read: Reader, names: Sequence[str]) -> str:
    """These styles, in order, for an address one folder below the files' root."""
    return "".join(_rebased(name, read(name)) for name in names)


def _module(name: str, source: str) -> tuple[str, list[str]]:
    """A module as the body of a function, and the modules that it needs."""
    code = _UNREAD.sub("", source)
    targets = [target for _, target in _IMPORT.findall(code)] + _LATER.findall(code)
    shared = _EXPORT.findall(code) + re.findall(r"\w+", " ".join(_LISTED.findall(code)))
    exports = ", ".join(f"get {each}() {{ return {each}; }}" for each in shared)
    code = _IMPORT.sub(
        lambda it: f'const {it[1].replace(" as ", ": ")} = $use("{_beside(name, it[2])}");', code
    )
    code = _LISTED.sub("", _EXPORT.sub("", _LATER.sub(f'$load("{name}")(', code)))
    if unknown := _UNKNOWN.search(code):
        raise ValueError(f"{name} cannot be bundled, because of: {unknown[0]}")
    return f"$share({{ {exports} }});\n{code}", [_beside(name, each) for each in targets if each]


def _rebased(name: str, styles: str) -> str:
    return _URL.sub(lambda it: f'url("../{_beside(name, it[1])}")', styles)


def _beside(name: str, relative: str) -> str:
    return normpath(f"{dirname(name)}/{relative}")
