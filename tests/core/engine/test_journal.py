"""What a line of the log remembers, and how long the dying have."""

from core.mechanics.fight.clock import rounds_to_live
from core.play.journal import Gauge
from saves.timeline.log_lines import read_entry
from tests.core.table import Table, at


def test_a_line_keeps_the_monitors_that_it_left():
    table = Table("elsa", "dummy", "paul")
    table.cast("fireball", at("dummy"), at("paul", 9), caster="elsa", hits=2)
    table.hurt("dummy", 1)
    assert read_entry(table.history.log[-2]).gauges == (
        Gauge("dummy", physical=6, drain=0, size=10, stun=0, stun_size=10, modifier=-2),
        Gauge("elsa", physical=0, drain=0, size=10, stun=4, stun_size=10, modifier=-1),
    )


def test_the_dying_live_through_as_many_rounds_as_they_are_given():
    table = Table("dummy", "paul")
    table.house(round_seconds=25)
    table.do("start")
    table.hurt("dummy", 12)
    given = rounds_to_live(table.state, table.state.combatants["dummy"])
    assert given == 5  # overflow 2 of 4, so two minutes
    table.until(given, "paul")
    assert table["dummy"].state == "dying"
    table.do("next")
    assert table["dummy"].state == "dead"
