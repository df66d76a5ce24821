"""The base classes of all commands."""

from core.dice.rolls import Choice
from core.model.limits import Hits, Signed, Value
from core.play.play import Play


class Command(Value, frozen=True, kw_only=True, tag_field="do"):
    """One thing that the GM does, as data. Its `apply` holds the rule."""

    @property
    def do(self) -> str:
        """The name of its kind, as JSON gives it."""
        return str(self.__struct_config__.tag)

    def apply(self, play: "Play") -> None:
        """Carry out the command by changing `play`, or raise `Refused`."""
        raise NotImplementedError(f"{type(self).__name__} is played on a history, not resolved")


class Rolled(Command, frozen=True, kw_only=True):
    """A command with dice. `rolls` holds choices for any of its rolls, by `Roll.key`.

    If it is `secret`, the players are told none of its hits.
    """

    hits: Hits | None = None
    modifier: Signed = 0
    rolls: dict[str, Choice] = {}
    secret: bool = False
