"""The phone offers nothing that is refused, and the GM can open whatever it accepts."""

import pytest
from msgspec import to_builtins

from core.engine.rulebook import all_commands
from saves.timeline.log_lines import command_of, read_entry
from sr54.phones.table.moves.catalog import FOR_THE_GM_ALONE, MOVES
from sr54.players.handout import Rejected
from tests.sr54.phones.at_table import AtTable, Filled
from tests.sr54.phones.casts import CASTS, FOES_SPIRIT, SAM, SHOT, SHOWN_FILE, fight_of
from tests.tui.gm import lab_file
from tests.tui.scenes import ELSA, IDLE, JUMPED_IN, PROJECTING, turn


def seated(cast):
    name, file = fight_of(cast)
    gm = AtTable(file=file)
    return gm, gm.sit(name)


def page_of(cast):
    gm, phone = seated(cast)
    page = phone.page
    gm.table.seats.free(phone.seat)
    gm.tracker.stop()
    return page


def test_every_command_is_offered_to_the_players_or_is_the_gms_alone():
    commands = sorted(command.__struct_config__.tag for command in all_commands())
    assert sorted((*MOVES, *FOR_THE_GM_ALONE)) == commands


def test_the_casts_are_offered_every_move_between_them():
    assert {do for cast in CASTS for do in page_of(cast).moves} == MOVES.keys()


def with_a_target(filled):
    """Pick the first target, unless one is picked, and give a ward a die."""
    for at, field in filled.shown().items():
        offered = filled.choices(field.label) if field.kind == "targets" else ()
        if offered and not any(one in offered for one in filled.picked[at]):
            filled.take(offered[0])
    move = filled.move
    return move | {"dice": {next(iter(move["dice"])): 1}} if "dice" in move else move


def variants(form):
    """Yield the moves that a form gives: each choice in turn, under each of the first field's."""
    leads = form.fields[0].choices if form.fields and form.fields[0].kind == "one" else ()
    for lead in leads or [None]:

        def fresh(lead=lead):
            return Filled(form).take(lead) if lead else Filled(form)

        yield with_a_target(fresh())
        for choice in fresh().choices():
            if not any(choice is other for other in leads):
                yield with_a_target(fresh().take(choice))


@pytest.mark.parametrize("cast", CASTS)
@pytest.mark.sampled(one_in=3)
def test_every_choice_of_every_form_is_accepted(cast):
    _gm, phone = seated(cast)
    refused = []
    for move in (move for do in phone.page.moves for move in variants(phone.form(do))):
        try:
            phone.preview(move)
        except Rejected as refusal:
            refused.append((move, str(refusal)))
    assert refused == []


def play_as_the_gm(gm, phone):
    gm.type("y")
    if "Place and offering ready" in gm.top_view:
        gm.type("␣")
    gm.type("⏎")
    for _ in range(3):
        for roll in phone.page.asked:
            if roll.hits is None:
                phone.answer(id=roll.id, hits=min(1, roll.most), final=True)
    if gm.in_modal:
        gm.type("r⏎" if gm.tracker.open_dice() and gm.tracker.open_dice().awaited() else "⏎")


@pytest.mark.parametrize("cast", CASTS)
@pytest.mark.sampled(one_in=3)
def test_every_move_opens_and_becomes_a_step_of_its_name(cast):
    gm, phone = seated(cast)
    has_the_turn = phone.page.turn == phone.page.you.id
    for do in phone.page.moves:
        if MOVES[do].PLACE == "end" and not has_the_turn:
            continue
        before = gm.saved
        phone.propose_parts(next(variants(phone.form(do))))
        play_as_the_gm(gm, phone)
        assert not gm.in_modal, (do, gm.screen)
        assert (phone.page.proposal, phone.page.reply.state) == (None, "applied"), do
        [step] = gm.saved.log[len(before.log) :]
        has_none = do == "dispel" and "a spell of Warden: nothing comes of it" in gm.last_line
        assert command_of(read_entry(step)).do == do or has_none, gm.last_line
        assert gm.type("u").saved.state == before.state


def test_a_body_in_vr_is_offered_no_pistol_and_no_cover():
    assert not {"attack", "reload", "condition", "hide"} & {*page_of("in a host").moves}
    _gm, dash = seated("jumped in")
    assert dash.labels("attack", "Weapon") == ["Gun drone: Assault rifle"]


def test_astral_combat_is_not_offered_on_a_drone():
    elsa = AtTable(file=lab_file(*PROJECTING)).sit("Elsamilie")
    assert {"Gun drone", "Air spirit"} & {*elsa.labels("attack", "Target")} == {"Air spirit"}


def test_an_action_that_has_no_target_is_not_offered():
    gm = AtTable(file=lab_file())
    ni = gm.sit("Ni")
    assert "Edit" not in ni.labels("hack", "Action")
    gm.outside(SHOWN_FILE)
    assert "Edit" in ni.labels("hack", "Action")


def test_a_missing_target_is_named_as_such():
    with pytest.raises(Rejected, match=r"^Pick a target\.$"):
        AtTable(*SAM).sit("Sam").propose("attack")


def test_a_hack_of_someone_with_no_deck_opens_and_comes_to_nothing():
    gm = AtTable(file=lab_file({"do": "extra", "name": "Dog", "pool": 4, "initiative": 1}))
    ni = gm.sit("Ni")
    ni.propose_parts(ni.filled("hack", "Access", "Dog"), {"do": "next"})
    assert "Dog has neither a deck nor a commlink" in gm.type("y").top_view
    gm.type("⏎")
    assert ni.page.reply.text == "Access (guest): Dog: nothing comes of it · End the turn"
    assert gm.saved.state.turn != "ni"


@pytest.mark.parametrize(
    ("hits", "told"), [(2, "Ni spots Records."), (1, "Ni finds no hidden icon.")]
)
def test_looking_for_hidden_icons_finds_those_whose_signature_is_reached(hits, told):
    gm = AtTable(file=lab_file())
    ni = gm.sit("Ni")
    ni.propose_parts(ni.filled("hack", "Look for hidden icons"))
    gm.type("y⏎")
    ni.answer(hits=hits)
    gm.type("⏎")
    assert told in [line.text for line in ni.page.results[0].outcomes]
    assert ("Records" in [icon.name for icon in ni.page.matrix]) == (hits == 2)


def test_a_drone_is_fired_from_afar_and_then_the_forms_start_on_it():
    gm = AtTable(file=lab_file(turn("dash")))
    dash = gm.sit("Dash")
    dash.propose_parts(dash.filled("attack", "Gun drone:", "Warden", "250 m", "100 m, or"))
    gm.type("y⏎")
    assert all(part in dash.page.asked[0].why for part in ("− range 4", "− noise 2"))
    dash.answer(hits=0)
    assert "Gun drone attacks Warden" in gm.type("⏎").last_line
    again = dash.filled("attack")
    assert (again["weapon"], again["range"], again["distance"]) == ("assault_rifle", 250, 100)
    dash.propose("attack", targets=dash.aims("Warden"))
    assert gm.type("y").tracker.views[-1].command().through == "gun_drone"
    assert gm.type("⎋ a").tracker.views[-1].command().through == "gun_drone"


def test_a_summoning_opens_with_its_offering_for_the_gm_to_tick():
    gm = AtTable(*ELSA)
    elsa = gm.sit("Elsamilie")
    elsa.propose("summon", type="water", force=2)
    assert not gm.type("y").tracker.views[-1].command().prepared
    gm.type("␣⏎")
    assert elsa.page.asked[0].about == "Elsamilie summons Water spirit 2."


def test_the_form_shows_the_true_pool_with_its_reasons():
    secret = {"do": "condition", "targets": ["sam"], "name": "cursed", "modifier": -1}
    cover = {"do": "condition", "targets": ["hex"], "name": "heavy_cover"}
    gm = AtTable(*SAM, secret, cover)
    sam = gm.sit("Sam")
    shot = sam.filled("attack", "Hex", "50 m")
    plain = sam.preview(shot)
    assert (plain.pool, plain.why) == (
        7,
        "Agility 5 + Pistols 4 − range 2 + semi-auto 1 − cause unknown 1",
    )
    assert sam.preview({"do": "point", "use": "zen"}, shot).pool == 9


def test_the_likeliest_moves_come_first():
    assert page_of("mage").likely[0] == "cast"
    assert page_of("hacker").likely[:2] == ("hack", "cybercombat")
    assert page_of("samurai").likely[:2] == ("first_aid", "attack")
    assert page_of("dying").likely == ("edge",)


def test_again_repeats_the_last_action_even_if_the_gm_typed_it():
    gm = AtTable(*SAM, SHOT | {"mode": "single", "range": 40})
    sam = gm.sit("Sam")
    assert sam.page.again.text == "Attack Brick (Heavy pistol, single shot, 50 m) · End the turn"
    sam.propose_parts(*sam.page.again.parts)
    assert sam.page.proposal.text == sam.page.again.text
    gm.outside({"do": "damage", "target": "brick", "boxes": 14})
    assert sam.page.again is None


def test_a_spirit_on_call_can_be_called_back():
    gm = AtTable(*ELSA, *IDLE, {"do": "on_call", "spirit": "fire"}, FOES_SPIRIT)
    elsa = gm.sit("Elsamilie")
    assert "Fire spirit 4" not in [row.name for row in elsa.page.order]
    elsa.propose_parts(elsa.filled("order"))
    assert "Go" in gm.type("y⏎").last_line
    assert "Fire spirit 4" in [row.name for row in elsa.page.order]


def test_the_sheet_has_the_astral_pool_and_a_riggers_drone():
    gm = AtTable(file=lab_file(*JUMPED_IN))
    elsa, dash = gm.sit("Elsamilie"), gm.sit("Dash")
    assert ("Astral combat", "8") in [(one.label, one.value) for one in elsa.page.sheet.pools]
    assert to_builtins(dash.page.sheet.machines) == (
        {"label": "Gun drone", "value": "Structure 0/8", "why": "Assault rifle 35/35"},
    )
