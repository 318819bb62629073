"""Join codes that can be said across a room: three words and a number."""

import re
from secrets import choice

_WORDS = """
acorn amber anchor apple apron arrow attic autumn badger bamboo banjo barrel basket beacon
beetle bishop blanket bonnet bottle bracket bridge bronze bucket bundle butter button cabin
cactus camel candle canyon carpet castle cello chalk cherry chimney circus clover cobalt
coffee comet copper cotton cradle crayon cricket crystal curtain daisy denim desert diamond
dolphin donkey dragon drum eagle echo elbow ember engine falcon feather fiddle finger flannel
forest fossil fountain fox garden garlic ginger glacier glove goblet granite grape gravel
guitar hammer harvest hazel helmet heron honey hotel igloo iron island ivory jacket jasmine
jelly jigsaw jungle kettle kitten ladder lagoon lantern laurel lemon letter lilac linen lion
lizard lobster locket magnet mango maple marble meadow melon mirror mitten monkey moth muffin
mustard napkin needle nickel nutmeg oasis ocean olive onion opal orange orbit orchard otter
oyster paddle palace panda paper parcel parrot peach pebble pencil penguin pepper piano pickle
pigeon pillow pilot planet plum pocket pony poppy potato pumpkin puppet puzzle quilt rabbit
radio raven ribbon river robin rocket ruby saddle sandal satin scarlet shadow silver sparrow
spider spoon sugar summer swan temple thimble thistle thunder ticket tiger timber tomato torch
tower tractor trumpet tulip tunnel turnip turtle umbrella valley velvet violet violin volcano
wagon walnut walrus willow window winter wizard yellow zebra zipper
"""
WORDS = tuple(_WORDS.split())
DIGITS = "0123456789abcdef"
_NUMBERS = range(100_000, 1_000_000)
CODES = len(WORDS) ** 3 * len(_NUMBERS)


def new_code(table: str) -> str:
    """Such as "amber-moth-lantern-482193". Its number tells which process holds the table."""
    number = choice(_NUMBERS[DIGITS.index(table[0]) :: len(DIGITS)])
    return "-".join([choice(WORDS), choice(WORDS), choice(WORDS), str(number)])


def first_digit(code: str) -> str:
    """How the id starts of any table that has this code, as `read_code` gives it."""
    number = int(code.rpartition("-")[2] or 0)
    return DIGITS[(number - _NUMBERS.start) % len(DIGITS)]


def read_code(typed: str) -> str:
    """A code in any case, with any spacing or punctuation, as it is stored."""
    words, digits = re.findall("[a-z]+", typed.lower()), re.findall("[0-9]", typed)
    return "-".join([*words, "".join(digits)])
