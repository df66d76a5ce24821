"""The bounds on everything a GM can type, as types that msgspec enforces."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

MOST_COMBATANTS = 500
MOST_ICONS = 500
MOST_DECK = 6
MOST_DICE = 200
MOST_RATING = 99
MOST_COUNT = 999
MOST_MINUTES = 1_000_000
MOST_NUYEN = 999_999_999
MOST_OF_AN_ITEM = 99_999
MOST_FIGHTS, USUAL_FIGHTS = 1_000_000, 1000  # in a rehearsal
USUAL_METERS = 10  # the default distance between a rehearsal's sides
MOST_PER_COMBATANT = 200  # of someone's skills, spells, weapons, items, conditions and the like
MOST_LISTED = 2000  # in any other list or map
LONGEST_NAME = 80
LONGEST_NOTE = 2000

WITHHELD = -1  # in the players' view, stands for a figure that was rolled in secret

NO_CONTROLS = r"\A[^\x00-\x1f\x7f-\x9f]*\Z"

Label = Annotated[str, Meta(max_length=LONGEST_NAME, pattern=NO_CONTROLS)]
Name = Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME, pattern=NO_CONTROLS)]
Note = Annotated[str, Meta(max_length=LONGEST_NOTE)]
Rating = Annotated[int, Meta(ge=0, le=MOST_RATING)]
Positive = Annotated[int, Meta(ge=1, le=MOST_RATING)]
Signed = Annotated[int, Meta(ge=-MOST_RATING, le=MOST_RATING)]
UpToThree = Annotated[int, Meta(ge=0, le=3)]
DeckRating = Annotated[int, Meta(ge=0, le=MOST_DECK)]
Hits = Annotated[int, Meta(ge=0, le=MOST_DICE)]
Count = Annotated[int, Meta(ge=0, le=MOST_COUNT)]
Measure = Annotated[int, Meta(ge=0, le=MOST_MINUTES)]
Nuyen = Annotated[int, Meta(ge=-MOST_NUYEN, le=MOST_NUYEN)]
Price = Annotated[int, Meta(ge=0, le=MOST_NUYEN)]
ItemCount = Annotated[int, Meta(ge=1, le=MOST_OF_AN_ITEM)]
ItemChange = Annotated[int, Meta(ge=-MOST_OF_AN_ITEM, le=MOST_OF_AN_ITEM)]
# The tracker's own counts. Only a save edited by hand comes near the bound.
Tally = Annotated[int, Meta(ge=0, le=10**15)]
Balance = Annotated[int, Meta(ge=-(10**15), le=10**15)]
TimeOfDay = Annotated[int, Meta(ge=0, lt=86_400)]

DamageKind = Literal["physical", "stun"]
Harm = Literal["fire", "cold", "electricity", "acid", "toxins"]
Attribute = Literal["agility", "reaction", "intelligence", "charisma"]


class Value(Struct, frozen=True, forbid_unknown_fields=True):
    """Base of all game data. Unknown fields are refused, since dropping them would lose them."""
