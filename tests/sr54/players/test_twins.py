"""Two fights that differ only in a secret give the players the same bytes, everywhere."""

from contextlib import suppress

import pytest
from msgspec.structs import replace

from core.model import visibility
from core.secrecy import building, known_encounter, masks, players_log
from tests.sr54.players import twins as secrets
from tests.sr54.players.twins import OURS, Twins

STEPS = 36
STEPS_IN_SECRET = {
    "hidden people and icons": secrets.hidden_things,
    "astral foes": secrets.astral_foes,
    "foes' figures": secrets.foes_figures,
}
KINDS = [*STEPS_IN_SECRET, "secret rolls", "preparing"]


def shows_a_secret(kind, command):
    """Some public steps would rightly show one, or copy it."""
    if command["do"] in ("bring", "clone", "recount"):
        return True
    if kind == "astral foes":
        return command.get("to") in ("perceiving", "projecting")
    return command.get("side") == OURS and command["do"] == "edit"


def play_a_secret(twins, kind):
    with suppress(IndexError):  # there was nothing to pick from
        if kind in STEPS_IN_SECRET:
            twins.play_in_secret(STEPS_IN_SECRET[kind](twins))
        elif kind == "secret rolls":
            twins.secrets_played += twins.play_in_both(*secrets.secret_roll(twins))


def play_twins(kind, seed):
    twins = Twins(seed)
    if kind == "preparing":
        secrets.try_things_out(twins)
    assert twins.play_in_both({"do": "start"})
    for step in range(STEPS):
        if step == STEPS // 4:  # until then, the Matrix may be a secret too
            twins.play_in_both({"do": "network", **twins.fight.do_network(), "hidden": False})
            twins.play_in_both({"do": "hack", "who": "ni", "action": "silence", "hits": 1})
        play_a_secret(twins, kind)
        twins.compare_pages()
        command = twins.fight.command()
        if not shows_a_secret(kind, command):
            twins.play_in_both(command)
        if step % 9 == 4:
            twins.compare_everything()
    twins.play_in_both({"do": "end"})
    twins.compare_everything()
    return twins


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.sampled(one_in=3)
def test_twins_give_the_same_bytes(kind, seed):
    twins = play_twins(kind, seed)
    assert twins.secrets_played >= 5
    assert twins.steps_played >= STEPS // 3


@pytest.mark.parametrize(
    ("kind", "owner", "mask", "without_it"),
    [
        ("hidden people and icons", masks.Masks, "is_secret", lambda *_: False),
        ("hidden people and icons", visibility._Icons, "_weapon_is_found", lambda *_: True),
        (
            "hidden people and icons",
            visibility._Icons,
            "_is_icon_unseen",
            lambda _self, icon: icon.hidden,
        ),
        ("hidden people and icons", building, "uses_a_deck", lambda *_: True),
        (
            "astral foes",
            visibility,
            "_people_out_of_sight",
            lambda fight, _: {c.id for c in fight.everyone() if c.who.hidden},
        ),
        ("foes' figures", known_encounter, "_own_lore", lambda lore, *_: lore),
        ("foes' figures", known_encounter, "_own_persona", lambda persona: persona),
        ("secret rolls", known_encounter, "_condition", lambda held: replace(held, until=None)),
        ("secret rolls", players_log, "WITHOUT_FIGURES", {}),
        ("preparing", players_log._Telling, "_in_the_open", lambda self: self._entry.events),
    ],
)
def test_and_they_differ_once_a_mask_is_taken_out(monkeypatch, kind, owner, mask, without_it):
    monkeypatch.setattr(owner, mask, without_it)
    with pytest.raises(AssertionError):
        for seed in range(3):
            play_twins(kind, seed)
