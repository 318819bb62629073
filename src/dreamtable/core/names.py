"""Names that can be seen, and told apart."""

import re
import unicodedata

# Unicode's default-ignorable code points, and the few others that are drawn as nothing.
_INVISIBLE = re.compile(
    "[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e"
    "\u2060-\u206f\u2800\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufffc"
    "\U00013430-\U00013442\U00016fe4\U0001bca0-\U0001bca3\U0001d159\U0001d173-\U0001d17a"
    "\U000e0000-\U000e0fff]"
)

_PICTURE = (
    "[\u00a9\u00ae\u203c\u2049\u2122\u2139\u2190-\u27bf\u2934\u2935\u2b00-\u2bff"
    "\u3030\u303d\u3297\u3299\U0001f000-\U0001faff]"
)
_RIGHT_TO_LEFT = "[\u0590-\u061b\u061d-\u08ff]"
# Arabic and its neighbours, the scripts of South and South-East Asia, Mongolian, Tifinagh, Adlam.
_SHAPED = (
    "[\u0620-\u109f\u1700-\u17b3\u17b6-\u17ff\u1820-\u1cff\u2d30-\u2d7f\ua800-\uaaff\uabc0-\uabff"
    "\U00010ac0-\U00010fff\U00011000-\U00011fff\U0001e900-\U0001e95f]"
)
_UNSPACED = "[\u0e00-\u0fff\u1000-\u109f\u1780-\u17b3\u17b6-\u17ff]"
_MONGOLIAN = "[\u1820-\u18aa]"
_IDEOGRAPH = "[\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]"

# The places where an invisible character changes how its neighbours are drawn or read.
_NEEDED = (
    f"(?<={_PICTURE})(?:\ufe0f?\u200d(?={_PICTURE})|[\ufe0e\ufe0f])"
    "|(?<=[0-9#*])\ufe0f(?=\u20e3)"
    "|(?<=\U0001f3f4)[\U000e0030-\U000e007a]{3,7}\U000e007f"
    f"|(?<={_SHAPED})(?:[\u200c\u200d]|[\ufe00-\ufe02])"
    f"|(?<={_UNSPACED})\u200b(?={_UNSPACED})"
    f"|(?<={_MONGOLIAN})(?:[\u180b-\u180d\u180f]\u180e?|\u180e)"
    f"|(?<={_IDEOGRAPH})[\ufe00-\ufe02\U000e0100-\U000e01ef]"
    f"|(?<={_RIGHT_TO_LEFT})[\u061c\u200e\u200f]|[\u061c\u200e\u200f](?={_RIGHT_TO_LEFT})"
)


def shows(text: str) -> bool:
    """Whether there is anything to see in it. Accents with no letter under them do not count."""
    return any(unicodedata.category(each)[0] not in "MZ" for each in _INVISIBLE.sub("", text))


def stray_invisible(name: str) -> str | None:
    """The first invisible character that no emoji or script in the name has a use for."""
    if not _INVISIBLE.search(name):
        return None
    found = _INVISIBLE.search(re.sub(_NEEDED, "", name))
    return found[0] if found else None


def key(name: str) -> str:
    """The same for names that differ only in case, in encoding or by what cannot be seen."""
    plain = unicodedata.normalize("NFKC", _INVISIBLE.sub("", name))
    return " ".join(unicodedata.normalize("NFKC", plain.casefold()).split())
