"""Which of the pack's passages a stand-in says, given what has been said to it."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import get_args

from dreamtable.core.events import SeatId
from dreamtable.core.text import ERASED
from dreamtable.core.topics import clear_of
from dreamtable.games.tears import casting
from dreamtable.games.tears.candles import BEADS, FALLOUT, NEED, SOLUTION, Ending
from dreamtable.games.tears.script import Decision, Person, Stance, Tagged, Visit, text_of
from dreamtable.games.tears.speech import Paragraph
from dreamtable.games.tears.state import Scene, TearsSitting, TearsState

Pool = Sequence[str | Tagged]


class Story:
    """One visitor's scenes so far, and where they lead."""

    def __init__(self, state: TearsState, seat: SeatId, person: Person) -> None:
        self.seat, self.person = seat, person
        self.scenes = [scene for scene in casting.story(state, seat, person) if scene.effort]
        self.solution = next((scene for scene in self.scenes if scene.round > NEED), None)
        # Someone who joins the dream late has no Fallout until something has been decided.
        self.milestone = FALLOUT if self.solution else min(state.scene.round, SOLUTION)

    @property
    def decision(self) -> Decision | None:
        """What was decided. If nobody said, three beads mean the last choice, else the first."""
        decisions, scene = self.person.decisions, self.solution
        if not decisions or not scene:
            return None
        unsaid = decisions[-1 if scene.beads == BEADS["negative"] else 0]
        return next((each for each in decisions if each.choice == scene.decision), unsaid)

    @property
    def visit(self) -> Visit:
        """The visit that is due, or under way."""
        if self.milestone != FALLOUT:
            return self.person.need if self.milestone == NEED else self.person.solution
        fallout = self.decision.fallout if self.decision else self.person.fallout
        assert fallout
        return fallout

    @property
    def decisions(self) -> tuple[Decision, ...]:
        """What there is to decide in this visit."""
        return self.person.decisions if self.milestone == SOLUTION else ()

    def replies(self, sitting: TearsSitting) -> dict[Stance, Pool]:
        """What this visit has to say to each stance that it can answer."""
        listening, own = sitting.pack.stand_ins.listening, self.visit.replies
        general = listening.any_last_reply if self.milestone == FALLOUT else listening.any_reply
        pools: dict[Stance, Pool] = {
            stance: [own[stance]] if stance in own else allowed(general.get(stance, ()), sitting)
            for stance in get_args(Stance)
        }
        return {stance: pool for stance, pool in pools.items() if pool}


def story_of(state: TearsState, sitting: TearsSitting, seat: SeatId) -> Story | None:
    """The story that a stand-in is telling, if it has begun one."""
    person = casting.playing(state, sitting, seat) if seat in sitting.stand_ins else None
    return Story(state, seat, person) if person else None


def allowed(pool: Pool, sitting: TearsSitting) -> list[str]:
    """The passages that the table has not ruled out."""
    return [text_of(p) for p in pool if isinstance(p, str) or clear_of(p.topics, sitting.ruled_out)]


class Voice:
    """Picks passages for one move. It repeats none in a game while it has another."""

    def __init__(self, state: TearsState, sitting: TearsSitting, dice: Random) -> None:
        self._state, self._sitting, self._dice = state, sitting, dice
        self._script, self._heard = sitting.pack.stand_ins, set(state.heard)

    def opening(self, story: Story | None) -> tuple[Paragraph, ...]:
        """A place and the phrase, then the person, then their question."""
        script, scene = self._script, self._state.scene
        assert scene.trigger and scene.key_phrase
        place = self._pick(script.places.get(scene.trigger, ()), script.any_place)
        phrase = self._pick(script.phrases.get(scene.key_phrase, ()), script.any_phrase)
        return _said(_paragraph(place, phrase), *(self._visit(story) if story else ()))

    def reply(self, story: Story, pool: Pool, named: bool) -> tuple[Paragraph, ...]:
        """What comes of an answer, and of being given a name."""
        naming = self._pick(self._script.listening.named) if named else None
        replying = self._pick(pool)
        return _said(_paragraph(naming, about=story.seat), _paragraph(replying, about=story.seat))

    def answer(self) -> tuple[Paragraph, ...]:
        """What a stand-in dreamer says, for someone to play against and judge."""
        replies = self._script.replies
        answers = (replies.need, replies.solution, replies.fallout)[self._state.scene.round - 1]
        return _said(_paragraph(self._pick(replies.reactions), self._pick(answers)))

    def gathering(self, ending: Ending, stories: Sequence[Story]) -> tuple[Paragraph, ...]:
        """Every visitor once more, as the dreamer left them, and one thing that was said."""
        gathering = self._script.gathering
        arriving = self._pick(gathering.death if ending == "death" else gathering.slumber)
        if not arriving:
            return ()
        partings = [_paragraph(self._parting(story), about=story.seat) for story in stories]
        written = [scene for story in stories for scene in story.scenes if _quotable(scene)]
        kept = min(written, key=_worth_keeping, default=None)
        said = [_paragraph(arriving), *partings]
        if kept:
            words = self._pick(gathering.words)
            said.append(_paragraph(words, about=kept.apparition, quoting=kept.number))
        return _said(*said)

    def recognition(self, seat: SeatId, right: bool) -> tuple[Paragraph, ...]:
        """What follows a guess at a card."""
        gathering = self._script.gathering
        pool = gathering.right if right else gathering.wrong
        return _said(_paragraph(self._pick(pool), about=seat))

    def _visit(self, story: Story) -> Iterator[Paragraph]:
        if story.milestone == SOLUTION and story.scenes:
            yield self._since(story.scenes[-1])
        elif story.milestone == SOLUTION:
            yield _paragraph(story.person.need.scene, about=story.seat)
        yield _paragraph(story.visit.scene, self._cost(story), about=story.seat)
        yield _paragraph(story.visit.question, about=story.seat)

    def _since(self, need: Scene) -> Paragraph:
        pool = allowed(self._script.listening.since.get(need.stance or "any", ()), self._sitting)
        plain = [passage for passage in pool if "{words}" not in passage]
        if not _quotable(need):
            return _paragraph(self._pick(plain), about=need.apparition)
        passage = self._pick([passage for passage in pool if passage not in plain], plain)
        return _paragraph(passage, about=need.apparition, quoting=need.number)

    def _cost(self, story: Story) -> str | None:
        if not story.solution or story.solution.effort == "neutral":
            return None
        key = "well" if story.solution.effort == "positive" else "badly"
        own: str | None = getattr(story.decision, key, None)
        return own or self._pick(getattr(self._script.listening, key))

    def _parting(self, story: Story) -> str | None:
        gathering = self._script.gathering
        if not story.solution:
            return self._pick(gathering.unfinished)
        return (story.decision and story.decision.parting) or self._pick(gathering.any_parting)

    def _pick(self, *pools: Pool) -> str | None:
        """A passage from the first pool that has an unheard one, or else that has any."""
        open_pools = [allowed(pool, self._sitting) for pool in pools]
        unheard = [
            [passage for passage in pool if passage not in self._heard] for pool in open_pools
        ]
        pool = next(filter(None, (*unheard, *open_pools)), None)
        if not pool:
            return None
        self._heard.add(passage := self._dice.choice(pool))
        return passage


def _worth_keeping(scene: Scene) -> tuple[bool, bool, int, int]:
    """Lowest for the best faced and latest answer that has not been said back already."""
    return scene.round == NEED, scene.stance in ("deny", "turn_away"), scene.beads, -scene.number


def _quotable(scene: Scene) -> bool:
    return isinstance(scene.answer, str) and scene.answer != ERASED


def _paragraph(*passages: str | None, about: SeatId | None = None, quoting: int = 0) -> Paragraph:
    return Paragraph(tuple(filter(None, passages)), about, quoting)


def _said(*paragraphs: Paragraph) -> tuple[Paragraph, ...]:
    return tuple(paragraph for paragraph in paragraphs if paragraph.passages)
