"""What follows, for a stand-in's apparition, from each moment of a scene and from the ending."""

from collections.abc import Iterator
from functools import reduce
from random import Random
from typing import cast

from dreamtable.core.events import Event, SeatId
from dreamtable.core.offers import Command
from dreamtable.games.tears import casting
from dreamtable.games.tears import events as happened
from dreamtable.games.tears.candles import Ending
from dreamtable.games.tears.script import Stance
from dreamtable.games.tears.state import TearsSitting, TearsState, evolve
from dreamtable.games.tears.voice import Pool, Story, Voice, story_of


def open_scene(state: TearsState, sitting: TearsSitting, dice: Random) -> Iterator[Event]:
    """A stand-in says where the dreamer is, and who has come. The prompts have been taken."""
    seat, script = state.scene.apparition, sitting.pack.stand_ins
    person = casting.playing(state, sitting, seat) or casting.cast(state, sitting, seat, dice)
    if person:
        yield happened.VisitorCame(seat, person.key, person.called or script.any_name)
    story = Story(state, seat, person) if person else None
    if paragraphs := Voice(state, sitting, dice).opening(story):
        yield happened.Spoke("opening", paragraphs)


def listener(state: TearsState, sitting: TearsSitting) -> Story | None:
    """The story of the visitor who is waiting for a person's answer, and has a reply for it."""
    scene = state.scene
    if state.phase != "scene" or not scene.visitor or scene.reply or scene.answer:
        return None
    if scene.apparition not in state.visitors:
        return None
    story = story_of(state, sitting, scene.apparition)
    return story if story and (story.decisions or story.replies(sitting)) else None


def answer(
    state: TearsState, sitting: TearsSitting, command: Command, dice: Random
) -> Iterator[Event]:
    """The dreamer answers. A visitor replies to what a person is doing."""
    voice = Voice(state, sitting, dice)
    if state.scene.crewmember in sitting.stand_ins:
        yield happened.Spoke("answer", voice.answer())
        return
    if words := command.words("answer"):
        yield happened.Answered(words)
    if not (story := listener(state, sitting)):
        return
    if name := command.words("name"):
        yield happened.Named(story.seat, name)
    replies: Pool
    if story.decisions:
        decision = story.decisions[int(command.text("doing")) - 1]
        replies = [decision.reply]
        yield happened.Decided(decision.choice)
    else:
        stance = cast(Stance, command.text("doing"))
        replies = story.replies(sitting)[stance]
        yield happened.StanceTaken(stance)
    yield happened.Spoke("reply", voice.reply(story, replies, named=bool(name)))


def gather(
    state: TearsState, sitting: TearsSitting, ending: Ending, dice: Random
) -> Iterator[Event]:
    """Everyone who has visited comes back at the end."""
    told = (story_of(state, sitting, seat) for seat in state.visitors if seat in sitting.seats)
    stories = [story for story in told if story and story.scenes]
    if stories and (paragraphs := Voice(state, sitting, dice).gathering(ending, stories)):
        yield happened.Gathered(paragraphs)


def turn_over(
    state: TearsState, sitting: TearsSitting, seat: SeatId, command: Command, dice: Random
) -> Iterator[Event]:
    """A person turns over a stand-in's card, having said who they think it was, or not."""
    holder, guess = command.subject, command.text("guess")
    events: list[Event] = [happened.Guessed(seat, holder, guess)] if guess else []
    events.append(happened.Revealed(holder, state.cards[holder]))
    yield from events
    if guess and holder in state.visitors:
        voice = Voice(reduce(evolve, events, state), sitting, dice)
        if paragraphs := voice.recognition(holder, guess == state.cards[holder]):
            yield happened.Recognised(holder, paragraphs)
