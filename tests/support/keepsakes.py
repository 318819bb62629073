"""Played games to make keepsakes of, and ways to read the keepsakes back."""

from collections.abc import Sequence
from html.parser import HTMLParser
from io import BytesIO
from random import Random

from markdown_it import MarkdownIt
from pypdf import PdfReader

from dreamtable.catalogue import game_named
from dreamtable.core.offers import Move
from dreamtable.packs import builtin
from dreamtable.printing.keepsakes import export
from dreamtable.table.engine import Engine

ODD_NAMES = ("O'Brien", "Zoë", "Милан", "李", "<b>Al</b>", "#set page")
MARKUP = (
    "#set page(width: 1cm) #panic() $x^2$ @ref <label> // note /* more */ \\u{41} -- ... ~",
    "**bold** _it_ `code` [link](http://example.org) ![](x.png) ~~gone~~ a|b \\* &amp; &#60;",
    '<script>alert("1")</script> <!-- </style> </p> <img src=x onerror=y>',
)
MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


class Tears:
    """A table of Tears in Rain. The seats are s1, s2 and so on."""

    def __init__(self, names=("Ana", "Bo", "Cy"), pack=None, game=None):
        self.table = Engine(game or game_named("tears-in-rain"), pack or builtin("tears-in-rain"))
        self.dice = Random(1)
        self.table.adopt(self.table.open(names[0], {}))
        for name in names[1:]:
            self.table.adopt(self.table.join(name))

    def do(self, kind, seat=None, /, **values):
        """By `seat`, or by the first who may. Gives the seat, or None if nobody may."""
        for each in [seat] if seat else self.table.membership.sitting.seats:
            for offer in self.table.views.of(each).offers:
                if offer.kind == kind:
                    self.table.adopt(self.table.move(each, Move(offer.id, values), self.dice))
                    return each
        assert not seat, f"{kind} is not on offer to {seat}"
        return None

    def play(self, *efforts):
        self.do("start")
        for seat in self.table.membership.sitting.seats:
            self.do("choose_apparition", seat)
        for effort in efforts:
            assert self.do("frame_scene") and self.do("judge", effort=effort)
            self.do("extinguish")
        return self


def keepsake(table, seat, format, paper="a4"):
    return export(table.views.view(seat), table.journal.whole(seat), format, paper)


class Pages(Sequence):
    """Each page's text, read when first asked for. `sizes` gathers the fonts that were met."""

    def __init__(self, pdf):
        self.pages, self.sizes, self._read = PdfReader(BytesIO(pdf)).pages, set(), {}

    def __len__(self):
        return len(self.pages)

    def __getitem__(self, index):
        if isinstance(index, slice):
            return [self[n] for n in range(len(self))[index]]
        n = range(len(self))[index]
        if n not in self._read:
            self._read[n] = squeezed(self.pages[n].extract_text(visitor_text=self._note))
        return self._read[n]

    def _note(self, text, outer, inner, font, size):
        if text.strip():
            self.sizes.add((font["/BaseFont"], round(size * abs(outer[3] * inner[3]), 2)))


def squeezed(text):
    """Without white space, since lines break anywhere."""
    return "".join(text.split())


class Page(HTMLParser):
    """The text that a browser would show, and the tags that it would find."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.text, self.struck, self._inside = [], "", "", set()
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))
        self._inside.add(tag)

    def handle_endtag(self, tag):
        self._inside.discard(tag)

    def handle_data(self, data):
        if not self._inside & {"style", "title", "svg"}:
            self.text += data
        if self._inside & {"del", "s"}:
            self.struck += data


def page_of(made, format):
    return Page(MARKDOWN.render(made.decode()) if format == "md" else made.decode())


def shown(made, format):
    """What a reader of a keepsake sees, squeezed."""
    return "".join(Pages(made)) if format == "pdf" else squeezed(page_of(made, format).text)


async def download(api, path, token=None):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    async with api.session.get(api.url + path, headers=headers) as reply:
        assert reply.status == 200, await reply.text()
        return await reply.read(), reply


async def file_of(seat, path):
    return (await download(seat.api, seat.path + path, seat.token))[0]
