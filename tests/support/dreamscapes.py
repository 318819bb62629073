"""A Dreamscapes table for tests, and a monkey to play at it."""

from random import Random

from dreamtable.core.offers import Move
from dreamtable.core.refusal import Refusal
from dreamtable.games.dreamscapes.game import GAME
from dreamtable.packs import builtin
from dreamtable.protocol.messages import encode
from dreamtable.table.engine import Engine

PACK = builtin("dreamscapes")
GM = "s1"


class Loaded(Random):
    """Dice that show the faces queued in `faces`, and are fair once those run out."""

    def __init__(self, seed):
        super().__init__(seed)
        self.faces = []

    def randint(self, low, high):
        return self.faces.pop(0) if self.faces else super().randint(low, high)


class Session:
    """The real table layer. The host is s1; each player who sits down is the next seat."""

    def __init__(self, seed=1, pack=PACK, **options):
        self.table, self.dice, self.records = Engine(GAME, pack), Loaded(seed), []
        self.adopt(self.table.open("Host", options))

    def adopt(self, advance):
        self.records.append(advance.record)
        self.table.adopt(advance)

    def sit(self, name):
        self.adopt(self.table.join(name))
        return self.records[-1].seat

    def recruit(self, name, playbook="security", seat=None, **values):
        """A player with an agent of 28, resting at 70, with 11 in each attribute."""
        seat = seat or self.sit(name)
        usual = {"resting": "70", "age": 28, "intelligence": 11, "willpower": 11, "charisma": 11}
        self.do(seat, "create_agent", name=name, **{"class": playbook, **usual, **values})
        return seat

    def offers(self, seat):
        return self.table.views.of(seat).game_offers

    def kinds(self, seat):
        return {offer.kind for offer in self.offers(seat)}

    def offer(self, seat, key):
        """By kind, by key, or by an ability's id."""
        offers = self.table.views.of(seat).offers
        found = [o for o in offers if key in (o.kind, o.key, o.subject.partition(":")[2])]
        assert found, f"{key} is not among {[offer.id for offer in offers]}"
        return found[0]

    def choices(self, seat, key, name):
        field = next(field for field in self.offer(seat, key).fields if field.name == name)
        return [option.value for option in field.choices]

    def send(self, seat, id, /, **values):
        self.adopt(self.table.move(seat, Move(id, values), self.dice))

    def do(self, seat, key, /, **values):
        self.send(seat, self.offer(seat, key).id, **values)

    def let_stand_ins_move(self):
        while advance := self.table.stand_in_move(self.dice):
            self.adopt(advance)

    def set(self, seat, **numbers):
        self.do(GM, f"correct:{self.agent(seat).id}", **numbers)

    @property
    def state(self):
        return self.table.position.play

    @property
    def view(self):
        return self.table.views.public

    def private(self, seat):
        return self.table.views.of(seat).private

    def agent(self, seat):
        return [agent for agent in self.view.agents if agent.seat == seat][-1]

    def journal(self, seat=""):
        return list(self.table.journal.whole(seat))

    def told(self, seat=""):
        return "\n".join(str(entry.text) for entry in self.journal(seat))

    def shown(self, seat):
        """All that a seat is ever sent, as JSON. The empty seat is a watcher."""
        views = self.table.views
        offers = views.of(seat).offers if seat else ()
        return encode([views.view(seat), offers, self.journal(seat)]).decode()


def mission_with(*playbooks, **options):
    """A started mission with a GM, and its players' seats."""
    session = Session(**options)
    seats = [session.recruit(f"Agent {n}", playbook) for n, playbook in enumerate(playbooks, 1)]
    session.do(GM, "start")
    return session, *seats


_TEXTS = {"expression": "2d6+1 for luck", "amount": "d4", "dice": ""}
_ENDS_THINGS = {"end_mission", "abandon", "eject", "retire_agent", "tick_clock", "set_clock"}


def any_values(offer, monkey, words="words"):
    """Values that the offer says are legal."""
    values = {}
    for field in offer.fields:
        if not field.required and monkey.random() < 0.5:
            continue
        if field.type == "choice":
            values[field.name] = monkey.choice(field.choices).value
        elif field.type == "integer":
            values[field.name] = monkey.randint(field.min, field.max)
        elif field.type == "boolean":
            values[field.name] = monkey.random() < 0.5
        else:
            values[field.name] = _TEXTS.get(field.name, words)
    return values


def monkey_moves(session, seed, moves):
    """Answer offers at random, yielding each (seat, offer, refusal or None)."""
    monkey = Random(seed)
    for _ in range(moves):
        open_now = [
            (seat, offer)
            for seat in session.table.membership.sitting.seats
            for offer in session.offers(seat)
            if offer.kind != "import_agent"
        ]
        weights = [
            0.1 if offer.kind in _ENDS_THINGS else 6 if offer.group == "turn" else 1
            for _, offer in open_now
        ]
        seat, offer = monkey.choices(open_now, weights)[0]
        try:
            session.send(seat, offer.id, **any_values(offer, monkey))
        except Refusal as refusal:
            yield seat, offer, refusal
        else:
            yield seat, offer, None
