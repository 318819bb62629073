"""The words after the dice. They must never swallow something that was meant to count."""

import re

from dreamtable.core.dice.scanner import Scanner

_MARKED = re.compile(r" ?(?:# ?(.*)|\[([^\[\]]*)\])$")
_WORDS = re.compile(
    r"(?:[:,]? )(?=[^\W\d_]|[0-9]+(?:st|nd|rd|th)\b|[\"'“‘¿¡\u2600-\U0001faff]|\([^\W\d_]{2})"
)
_FOREIGN = re.compile(
    r" ?(?:(?:r[aor]?|mi|ma|min|max|c[sf]|[eftp]) ?[<>=]* ?[0-9]+\b|[<>=!]|(?:k[hl]?|d[hl])[0-9])"
    r"| ?(?:keep|drop) ?(?:[0-9]|(?:high|low)(?:est)?\b)"
)
_DIVISION = re.compile(" ?[/÷]")
_MORE_DICE = re.compile(r"(?:\+|(?<= )[-*]) ?\(?d?[0-9%]|\b[0-9]*d(?:[0-9]+|%)")
_OPERAND = re.compile(r" ?[0-9(]| ?d ?[0-9%]")


def read_label(scanner: Scanner) -> str:
    """All that is left once the dice have been read."""
    if scanner.place == len(scanner.typed):
        return ""
    if marked := scanner.take(_MARKED):
        return scanner.typed[slice(*marked.span(marked.lastindex or 0))].strip()
    if scanner.sees(_DIVISION):
        raise scanner.refusal("Dice can be added, taken away and multiplied, but not divided.")
    if scanner.sees(_FOREIGN) or not scanner.take(_WORDS):
        if scanner.sees(_OPERAND):
            raise scanner.refusal("Put +, - or * between the parts, or # before a label.")
        raise scanner.refusal(
            "This part cannot be read. Dice take k, kh, kl, dh, dl, !, adv and dis,"
            " and a label goes after a space or #."
        )
    if stray := _MORE_DICE.search(scanner.plain, scanner.place):
        raise scanner.refusal(
            "This would not be counted. Join it to the dice with +, - or *, before the label,"
            " or start the label with #.",
            stray.start(),
        )
    return scanner.typed[scanner.place :]
