"""The words after the dice. They must never swallow something that was meant to count."""

import re

from dreamtable.core.dice.pool import MANNERS
from dreamtable.core.dice.scanner import Scanner
from dreamtable.core.message import msg

# Most rolls have no label, so these are compiled only when one is met.
_MARKED = r" ?(?:# ?(.*)|\[([^\[\]]*)\])$"
_LETTER = r"[^\W\d_]"
_WORDS = rf"[:,]? (?={_LETTER}|[0-9]+(?:st|nd|rd|th)\b|[\"'@]|[^\x00-\x7f\d≤≥≠±]|[(<]{_LETTER}\D)"
_OTHER_NOTATION = (
    r" ?(?:r[aor]?|mi|ma|min|max|c[sf]|[eftp]) ?[<>=]* ?[0-9]+\b"
    r"| ?(?:keep|drop) ?(?:[0-9]|(?:high|low)(?:est)?\b)"
    r"| ?(?:k[hl]?|d[hl]?) ?[0-9%]"
)
_OPERAND = r" ?[0-9(]| d ?[0-9%]"
_UNCOUNTED = rf"(?:\+|(?<= )[-*]) ?\(?[0-9]|\b[0-9]*d[0-9%]|\b(?:{'|'.join(MANNERS)})$"


def read_label(scanner: Scanner) -> str:
    """All that is left once the dice have been read."""
    if scanner.place == len(scanner.typed):
        return ""
    if marked := scanner.take(re.compile(_MARKED)):
        return scanner.typed[slice(*marked.span(marked.lastindex or 0))].strip()
    if scanner.sees(re.compile(" ?[/÷]")):
        raise scanner.refusal(msg("Dice can be added, taken away and multiplied, but not divided."))
    if scanner.sees(re.compile(_OTHER_NOTATION)) or not scanner.take(re.compile(_WORDS)):
        if scanner.sees(re.compile(_OPERAND)):
            raise scanner.refusal(msg("Put +, - or * between the parts, or # before a label."))
        raise scanner.refusal(
            msg(
                "This part cannot be read. Dice take k, kh, kl, dh, dl, !, adv and dis,"
                " and a label goes after a space or #."
            )
        )
    if stray := re.compile(_UNCOUNTED).search(scanner.plain, scanner.place):
        raise scanner.refusal(
            msg(
                "This would not be counted. Put it with the dice, before the label,"
                " or start the label with #."
            ),
            stray.start(),
        )
    return scanner.typed[scanner.place :]
