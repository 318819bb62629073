"""A table of Tears in Rain with no server."""

from random import Random

from dreamtable.core.offers import Move
from dreamtable.games.tears.game import GAME
from dreamtable.packs import builtin
from dreamtable.protocol.messages import encode
from dreamtable.table.engine import Engine

NAMES = ("Ana", "Bo", "Cy", "Di", "Ed", "Flo")


class Dream:
    def __init__(self, players=3, seed=0, pack=None, **options):
        self.table, self.dice = Engine(GAME, pack or builtin(GAME.id)), Random(seed)
        self.records, self.present = [], ()
        self.adopt(self.table.open(NAMES[0], options))
        for name in NAMES[1:players]:
            self.join(name)

    @property
    def seats(self):
        return self.table.membership.sitting.seats

    def adopt(self, advance):
        while advance:
            self.records.append(advance.record)
            self.table.adopt(advance)
            advance = self.table.stand_in_move(self.dice)

    def join(self, name):
        seat = self.table.membership.next_seat
        self.adopt(self.table.join(name))
        return seat

    def view(self, seat=""):
        return self.table.views.view(seat)

    def offers(self, seat):
        return self.table.views.of(seat).offers

    def offer(self, seat, kind):
        return next((offer for offer in self.offers(seat) if offer.kind == kind), None)

    def due(self, seat):
        return [offer.kind for offer in self.offers(seat) if offer.group == "turn"]

    def lines(self, seat=""):
        return [str(line.text) for line in self.table.journal.whole(seat)]

    def shown(self, seat):
        """Every byte that this seat could be sent."""
        return encode([self.view(seat), self.offers(seat), self.table.journal.whole(seat)])

    def send(self, seat, offer, values):
        self.adopt(self.table.move(seat, Move(offer, values), self.dice, self.present))

    def do(self, seat, kind, /, **values):
        self.send(seat, self.offer(seat, kind).id, values)

    def started(self):
        self.do("s1", "start")
        self._everyone("choose_apparition")
        return self

    def alone(self, **values):
        self.do("s1", "add_stand_in")
        self.do("s1", "start", **values)
        return self

    def scene(self, effort, **prompts):
        self._first("frame_scene", **prompts)
        self._first("judge", effort=effort)
        self._first("extinguish")

    def _everyone(self, kind):
        while self._first(kind):
            pass

    def _first(self, kind, **values):
        seat = next((seat for seat in self.seats if self.offer(seat, kind)), None)
        if seat:
            self.do(seat, kind, **values)
        return seat
