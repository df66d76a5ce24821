"""A whole evening by keyboard: preparation, an ambush, a second fight, and the week after."""

import pytest

from tests.saves.campaign.web_sheets import TROLL
from tests.tui.gm import GM


@pytest.mark.long
def test_an_evening(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("secrets.randbits", lambda _: 54)  # the seed of new encounters
    (tmp_path / "noel.json").write_text(TROLL, "utf-8")
    gm = GM(size=(80, 23))

    def play(script, *expected):
        gm.hurry(script)
        assert not gm.in_modal, gm.screen
        for words in expected:
            assert words in gm.last_line

    # The second fight is prepared in a file of its own.
    play("n Warehouse⏎ i sec⏎3⏎ i snip⏎⏎ pr", "Sniper, In reserve: no → yes.")
    # Five characters who roll their own dice, six gangers, and a hidden mage with a spirit
    play("Fo n Ambush⏎ i els⏎ i paul⏎ i ni⏎ pw noel.json⏎ 2⏎", "Gros Noël joins.")
    play("pn Zed⏎␣ 5⏎ pis4⏎ ⏎", "Zed joins.")
    play("i gang⏎6⏎ i combat⏎ h␣⏎ sn f⏎ 4⏎ 2⏎", "Fire spirit 4 arrives")
    assert [c.sheet.player for c in gm.saved.state.everyone()] == [True] * 5 + [False] * 8
    assert gm.row("fire")["hidden"]
    play("bs run⏎ n", "Round 1. Ni has the turn.")

    gm.press("a⏎")
    assert "Ni is surprised, and cannot attack." in gm.screen
    play("⎋ n v a ni⏎ 0 ↑2⏎", "Fire spirit 4 attacks Ni", "Ni takes 5 physical")
    play("n n v c f⏎ p␣ z⏎ 2 →⏎", "Paul Miller takes 3 physical", "Zed takes 5 physical")
    play("n f 1 p2 z1⏎", "Elsamilie protects Zed with 1 die.")
    play("nnn a p⏎ ↑1⏎", "Ganger 1 attacks Paul Miller (Light pistol).")
    for number in range(2, 7):
        play("A ↑0⏎", f"Ganger {number} attacks Paul Miller")
    play("n", "Round 2.", "“surprised” ends")

    play("a g1⏎ 5↓0⏎", "Ganger 1 takes 8 physical")
    play("n w", "Paul Miller has the turn.")
    play("a g1⏎ e⏎ 6↓0⏎", "Paul Miller spends Edge (6 left).", "Ganger 1 dies.")
    play("n c m⏎ ni⏎ x⏎ 1⏎ 3⏎", "Elsamilie counters")
    play("n sb⏎ 4↓1⏎", "Fire spirit 4 is banished")
    play("⎋ e 1⏎ u U", "Elsamilie, Physical: 0 → 1.")
    play("c inv⏎ z⏎ 3⏎", "Invisibility 3 on Zed")
    play("L The␣gang␣runs⏎ Fe⏎⎋", "The party is back from “Ambush”")
    assert len(gm.saved.state.combatants) == 5

    play("t 2h⏎⏎ Fr⏎⏎⏎␣⏎", "Paul Miller has 7 Edge again.")
    wounds = {id: gm.row(id)["physical"] for id in gm.saved.state.combatants}
    assert wounds == {"elsamilie": 1, "paul-miller": 4, "ni": 5, "gros-noël": 0, "zed": 5}
    play("n ware⏎ n", "Round 1.")
    play("↑ pr n", "has the turn.")
    gm.press("q")

    next_week = GM(size=(80, 23))
    next_week.press("⏎")
    assert "Warehouse" in next_week.screen
    assert "Round 1 · day 2, 00:00:03" in next_week.screen
    assert "Invisibility 3 on Zed (by Elsamilie)" in next_week.screen
    assert {id: next_week.row(id)["physical"] for id in wounds} == wounds
    next_week.press("uuuu")
    assert len(next_week.saved.state.combatants) == 4
