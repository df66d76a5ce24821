"""What a form asks of the rules."""

from saves.timeline import history
from tests.tui.gm import GM, demo_file
from tests.tui.scenes import ELSA


def test_a_form_and_its_dice_resolve_one_command_once(monkeypatch):
    gm, played = GM(demo_file(*ELSA)).type("c m⏎ h"), []
    real = history.resolve
    monkeypatch.setattr(history, "resolve", lambda *a: played.append(a[1]) or real(*a))
    gm.type("⏎ 4")
    assert "Hex" in gm.screen
    assert played
    assert [one for at, one in enumerate(played) if one in played[at + 1 : at + 2]] == []
