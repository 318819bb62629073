"""Filling in an offer, one blank at a time."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from unicodedata import combining, normalize

from rich.console import Group, RenderableType

from dreamtable.core.fields import Choice, Field, Value, boolean, choice, read_value
from dreamtable.core.message import Text, joined, msg, msg_as
from dreamtable.core.offers import Offer
from dreamtable.core.refusal import Refusal
from dreamtable.core.text import quoted
from dreamtable.terminal.checklist import is_checklist, tick
from dreamtable.terminal.keyboard import Back, Keyboard
from dreamtable.terminal.layout import ALARM, QUIET, Listed, Packed, Row, heading, styled
from dreamtable.terminal.odds import odds_words

REAL_DICE = "dice"
"""The field for the faces of real dice, which is only asked of those who are using them."""

YES = msg_as("the key for yes", "y")
_NO = msg_as("the key for no", "n")
_MOST_IN_A_COLUMN = 8


def fill(
    keyboard: Keyboard, game: str, offer: Offer, first: str, drafts: dict[str, str], real_dice: bool
) -> dict[str, Value]:
    """An offer's values. Given a `first` answer, only what cannot be left out is asked.

    Text that is typed is kept in `drafts`, and comes back if the move has to be made again.
    """
    if is_checklist(offer):
        if ticked := tick(keyboard, offer, first):
            return ticked
        raise Back
    values: dict[str, Value] = {}
    blanks = [field for field in offer.fields if not field.remembered]
    for field in offer.fields:
        if len(field.choices) == 1 and (field.required or field.default):
            values[field.name] = field.choices[0].value
            blanks.remove(field)
    if first and not blanks:
        raise Refusal("bad_value", msg("“{offer}” takes nothing after it.", offer=offer.label))
    if first:
        blanks.remove(field := next((each for each in blanks if each.required), blanks[0]))
        if (value := read_typed(field, first)) is not None:
            values[field.name] = value
    for field in blanks:
        wanted = real_dice if field.name == REAL_DICE else not first
        if field.required or wanted:
            answer = _ask_blank(keyboard, game, offer, field, values, drafts)
            values |= {} if answer is None else {field.name: answer}
    unasked = not offer.fields and offer.hint and offer.group != "turn"
    # A script means what it types.
    final = offer.final and keyboard.edits
    if (unasked or final) and not confirm(keyboard, offer.label, offer.hint):
        raise Back
    return values


def ask(
    keyboard: Keyboard,
    title: Text,
    field: Field,
    *,
    about: Text = "",
    draft: str = "",
    odds: Callable[[str], Text] = lambda _: "",
) -> Value | None:
    """One value, asked for until it is a legal one. `odds` words the chances of each choice."""
    complaint: Text = ""
    while True:
        typed = keyboard.ask(partial(_panel, keyboard, title, field, about, odds, complaint), draft)
        try:
            return read_typed(field, typed)
        except Refusal as refusal:
            complaint, draft = refusal.text, typed if field.type == "text" else ""


def pick(keyboard: Keyboard, title: Text, label: Text, choices: Sequence[Choice]) -> str:
    """One of some choices. Enter takes the first."""
    return str(ask(keyboard, title, choice("", label, choices, default=choices[0].value)))


def confirm(keyboard: Keyboard, title: Text, about: Text) -> bool:
    """A yes or no. Enter is no."""
    return bool(ask(keyboard, title, boolean("", msg("Go ahead?")), about=about))


def read_typed(field: Field, typed: str) -> Value | None:
    """What was typed as a checked value, or the field's default if nothing was."""
    if not typed:
        if field.required:
            raise Refusal("bad_value", msg("This one cannot be left blank."))
        return field.default
    if field.type == "choice":
        return _chosen(field.choices, typed)
    if field.type == "boolean":
        if (answer := yes_or_no(typed)) is None:
            raise Refusal("bad_value", msg("Type {yes} or {no}.", yes=YES, no=_NO))
        return answer
    whole = field.type == "integer" and typed.removeprefix("-").isdecimal() and len(typed) < 12
    return read_value(field, int(typed) if whole else typed)


def yes_or_no(typed: str) -> bool | None:
    """The reader's own word or key, with or without its accents, or else the English one."""
    own = {YES: True, msg("yes"): True, _NO: False, msg("no"): False}
    answers = {"y": True, "yes": True, "n": False, "no": False}
    answers |= {_bare(str(word)): answer for word, answer in own.items()}
    return answers.get(_bare(typed))


def _bare(word: str) -> str:
    return "".join(each for each in normalize("NFD", word.casefold()) if not combining(each))


def _chosen(choices: Sequence[Choice], typed: str) -> str:
    wanted = typed.casefold()
    for found in (
        [each for n, each in enumerate(choices, 1) if wanted == str(n)],
        [each for each in choices if wanted in (each.value.casefold(), str(each.label).casefold())],
        [
            each
            for each in choices
            if not wanted.isdecimal() and wanted in str(each.label).casefold()
        ],
    ):
        if len(found) == 1:
            return found[0].value
    raise Refusal(
        "bad_value",
        msg(
            "{typed} does not pick one. Type a number from 1 to {last}.",
            typed=quoted(typed),
            last=len(choices),
        ),
    )


def _ask_blank(
    keyboard: Keyboard,
    game: str,
    offer: Offer,
    field: Field,
    values: Mapping[str, Value],
    drafts: dict[str, str],
) -> Value | None:
    def odds(value: str) -> Text:
        return odds_words(game, offer, {**values, field.name: value})

    draft = drafts.get(field.name, str(field.default or "") if field.multiline else "")
    value = ask(keyboard, offer.label, field, about=offer.hint, draft=draft, odds=odds)
    if field.type == "text" and field.name != REAL_DICE:
        drafts[field.name] = str(value or "")
    return value


def _panel(
    keyboard: Keyboard,
    title: Text,
    field: Field,
    about: Text,
    odds: Callable[[str], Text],
    complaint: Text,
) -> Group:
    label = styled(field.label, "bold")
    label.append_text(styled(joined(" ", field.hint), f"not bold {QUIET}"))
    parts: list[RenderableType] = ["", heading(title), *([styled(about)] if about else []), label]
    rows = [
        Row(str(n), each.label, odds(each.value), each.hint)
        for n, each in enumerate(field.choices, 1)
    ]
    plain = not any(row.odds or row.hint for row in rows)
    if rows:
        parts.append(Packed(rows) if plain and len(rows) > _MOST_IN_A_COLUMN else Listed(rows))
    keys = [*_what_to_type(field), msg("{key} goes back", key=keyboard.back_key)]
    parts.append(styled(joined(*keys, between=" · "), QUIET))
    return Group(*parts, *([styled(complaint, ALARM)] if complaint else []))


def _what_to_type(field: Field) -> Iterator[Text]:
    labels: dict[object, Text] = {each.value: each.label for each in field.choices}
    if field.type == "integer":
        yield msg("{low} to {high}", low=field.min, high=field.max)
    elif field.type == "boolean":
        yield msg("{yes} or {no}", yes=YES, no=_NO)
        labels = {True: msg("yes"), False: msg("no")}
    if field.default is not None:
        yield msg("Enter: {choice}", choice=labels.get(field.default, field.default))
    elif not field.required:
        yield msg("Enter skips")
