"""The table of the fight screen's actions, each with its key, label and requirement."""

from collections.abc import Callable
from functools import partial

from core.commands.fight.turns import Delay, GiveTurn, Next
from core.commands.people.reinforcements import Arrive
from core.commands.people.roster import Clone
from core.model.combatant import Combatant
from core.model.monitors import is_conscious
from core.play.command import Command
from saves.campaign import places
from saves.timeline.history import Redo, Undo
from sr54.words import sentences
from sr54.words.i18n import N_, _
from sr54.words.lines import CAUTION, line
from tui import needs
from tui.desk import Desk
from tui.forms.on_demand import (
    advancement,
    alliances,
    attacks,
    belongings,
    casting,
    conditions,
    corrections,
    counterspells,
    design,
    encounter,
    hacking,
    icons,
    karma,
    looks,
    menus,
    party,
    party_place,
    planes,
    proposals,
    recruiting,
    refreshing,
    reinforcements,
    reopening,
    sheet,
    shelf,
    skill_tests,
    spirits,
    suggestion,
    sustaining,
    timer,
    typed_line,
    whole_turn,
    wounds,
)
from tui.keymap import KeyAction, Sections
from tui.screens.board import Board
from tui.screens.on_demand import encounters, log, notes, pages, peek, phones, summary
from tui.who import anyone, require_selected


def _board(desk: Desk) -> Board:
    """Return the fight screen, which is at the bottom of the view stack."""
    board = desk.views[0]
    assert isinstance(board, Board)
    return board


def _undo_or_redo(command: Command, verb: str, desk: Desk) -> None:
    """Play an Undo or a Redo, and show the step's events after `verb`."""
    if step := desk.play(command):
        desk.notice = line(
            (_(verb), f"bold {CAUTION}"), " ", sentences.events_line(step.outcome.events)
        )
        desk.show_party_warnings()


def _undo(desk: Desk) -> None:
    """Undo the last step. The party's return from a fight is undone by going back to that fight."""
    if places.has_just_come_home(desk.today):
        party_place.undo_homecoming(desk)
    else:
        _undo_or_redo(Undo(), N_("Undone:"), desk)


def _redirect_at_home(id: str) -> Callable[[Desk], str | None]:
    """Return an `instead` hook that sends the key to action `id` in the party's place."""
    return lambda desk: id if desk.state.place_of else None


def _play_on_selected(command: Callable[..., Command]) -> Callable[[Desk], object]:
    """Return an action that plays `command` with the selected combatant as its target."""
    return lambda desk: desk.play(command(target=require_selected(desk).id))


def _needs_no_other_ticks(desk: Desk) -> str | None:
    """Return a refusal if a row other than the selected one is ticked.

    The action has no form that would show that it applies to the selected row alone.
    """
    if desk.ticked and desk.ticked != {require_selected(desk).id}:
        return _("This is for the selected row, not the ticked rows. Esc unticks them.")
    return None


def _has_a_body(c: Combatant) -> bool:
    return not c.ic


def _is_alive(c: Combatant) -> bool:
    """Return whether a combatant is not dead. An IC never counts as alive."""
    return not (c.ic or c.dead)


def _is_conscious(c: Combatant) -> bool:
    """Return whether a combatant is conscious. An IC never counts as conscious."""
    return not c.ic and is_conscious(c)


def _toggle_folding(desk: Desk) -> None:
    """Force groups folded or unfolded, or go back to folding them when space is short."""
    desk.folded = not _board(desk).layout.folded if desk.folded is None else None


def _redirect_for_ic(id: str) -> Callable[[Desk], str | None]:
    """Return an `instead` hook that sends the key to action `id` when an IC is selected."""
    return lambda desk: id if desk.selected and desk.selected.ic else None


def _redirect_for_ic_unless_ticked(id: str) -> Callable[[Desk], str | None]:
    """Return an `instead` hook that goes to action `id` for a selected IC, with no row ticked."""
    return lambda desk: None if desk.ticked else _redirect_for_ic(id)(desk)


def _rehearse(desk: Desk) -> None:
    """Open the rehearsal screen for the open encounter."""
    assert desk.file
    encounters.rehearse(desk, desk.file)


def _answer_if_seen(answer: Callable[[Desk], None], desk: Desk) -> None:
    """Answer the first waiting proposal if the GM has had time to see it.

    Otherwise, show a warning and discard the keys typed ahead.
    """
    if _board(desk).has_shown(proposals.waiting_requests(desk)[0], desk.key_age):
        answer(desk)
    else:
        desk.say(_("A phone has just asked this: read it first."))
        desk.drop_keys()


def _toggle_flag(flag: str) -> Callable[[Desk], object]:
    return partial(corrections.toggle_flag, flag=flag)


A = KeyAction
# fmt: off
ACTIONS: Sections = {
    N_("Turns"): (
        A("next", "n", N_("Next turn, or start the fight"), lambda desk: desk.play(Next()),
          needs.someone_or_ic, N_("next"), instead=_redirect_at_home("next_fight")),
        A("undo", "u", N_("Undo"), _undo, needs.both(needs.not_amending, needs.undo), N_("undo")),
        A("redo", "U", N_("Redo"), partial(_undo_or_redo, Redo(), N_("Redone:")),
          needs.both(needs.not_amending, needs.redo)),
        A("correct", "R", N_("Correct a recent roll"), reopening.pick_recent_roll,
          needs.not_amending,
          N_("fix a roll")),
        A("delay", "w", N_("Delay the turn"), lambda desk: desk.play(Delay()), needs.turn),
        A("step_in", "W", N_("Step in"), corrections.step_in, needs.delayed, N_("step in")),
        A("arrive", "B", N_("Bring in the reinforcements"), lambda desk: desk.play(Arrive()),
          needs.reinforcements, N_("bring in")),
        A("reinforce", "p b", N_("Set or put off reinforcements"), reinforcements.schedule,
          needs.both(needs.a_fight, needs.someone_or_ic), makes="reinforce", ticks=anyone),
        A("timer", "F T", N_("Set the turn timer"), timer.choose),
        A("wait", "t", N_("Let time pass"), encounter.wait, makes="wait"),
        A("remind", "T", N_("Set a reminder"), conditions.remind, makes="remind"),
    ),
    N_("Fighting"): (
        A("attack", "a", N_("Attack"), attacks.attack, needs.someone_conscious, N_("attack"),
          makes="attack",
          instead=attacks.substitute_attack_action),
        A("suggest", "Z", N_("Suggest this foe's move"), suggestion.open_suggested_move,
          needs.turn, N_("suggest")),
        A("tactics", "F w", N_("The foes play well, on or off"), suggestion.toggle_tactics,
          needs.a_fight),
        A("same_attack", "A", N_("Same attack, by the next of the group"), attacks.same_attack,
          needs.group_attack_to_repeat, N_("same attack")),
        A("damage", "d", N_("Mark damage"), wounds.damage, needs.someone, N_("damage"),
          makes="damage", instead=_redirect_for_ic_unless_ticked("edit_persona"),
          ticks=_has_a_body),
        A("heal", "h", N_("Heal boxes"), wounds.heal, needs.someone, makes="heal",
          instead=_redirect_for_ic_unless_ticked("edit_persona"), ticks=_is_alive),
        A("roll", "r", N_("Roll a test"), skill_tests.roll, makes="roll", ticks=_is_conscious),
        A("condition", "k", N_("Give a condition"), conditions.condition, needs.someone_or_ic,
          makes="condition", ticks=anyone),
        A("lift", "K", N_("Remove a condition"), wounds.lift, needs.condition, makes="lift"),
        A("battle_menu", "b", N_("More fighting…"), None),
        A("surprise", "b s", N_("Surprise"), wounds.surprise, needs.someone_conscious,
          ticks=_is_conscious),
        A("reload", "b r", N_("Reload"), attacks.reload, needs.someone_conscious, makes="reload"),
        A("suppress", "b z", N_("Suppressive fire"), attacks.suppress, needs.automatic),
        A("point", "b p", N_("Spend an action point"), attacks.spend_action_point, needs.points,
          makes="point"),
        A("edge", "b e", N_("Use Edge"), skill_tests.edge, needs.edge, makes="edge"),
        A("first_aid", "b f", N_("Give first aid"), skill_tests.first_aid,
          needs.both(needs.dying, needs.someone_conscious), makes="first_aid"),
        A("toxin", "b t", N_("Roll a toxin"), skill_tests.toxin, needs.someone, makes="toxin"),
        A("sneak", "b h", N_("Roll to hide"), skill_tests.hide, needs.someone_conscious,
          makes="hide"),
        A("drop_reminder", "b d", N_("Drop a reminder"), conditions.drop_reminder, needs.reminder,
          makes="drop_reminder"),
        A("astral_attack", "b a", N_("Astral combat"), planes.astral_attack,
          needs.someone_conscious),
        A("weapon", "b w", N_("Edit or add a weapon"), sheet.weapon, needs.someone, makes="weapon"),
    ),
    N_("Magic"): (
        A("cast", "c", N_("Cast a spell"), casting.cast, needs.skill("spellcasting"), N_("cast"),
          makes="cast"),
        A("dispel", "x", N_("Dispel"), counterspells.dispel,
          needs.both(needs.skill("counterspelling"), needs.spell_or_ritual), N_("dispel"),
          makes="dispel"),
        A("defend", "f", N_("Share out magical defense"), counterspells.defend,
          needs.skill("counterspelling"), N_("defend"), makes="defend"),
        A("grimoire", "g", N_("Grimoire"), casting.grimoire),
        A("magic_menu", "m", N_("More magic…"), None),
        A("drop", "m d", N_("Drop a spell"), sustaining.drop, needs.spell, makes="drop"),
        A("use_spell", "m u", N_("Use a running spell"), sustaining.use, needs.usable_spell,
          makes="control pelt notice handle"),
        A("sight", "m s", N_("Say whom a protector can see"), counterspells.sight,
          needs.defense, makes="sight"),
        A("overview", "m m", N_("Magic in play"), pages.show_magic),
        A("ritual", "m r", N_("Ritual"), casting.ritual, needs.skill("rituals"), makes="ritual"),
        A("finish", "m f", N_("Finish a summoning or ritual now"), sustaining.finish, needs.work,
          makes="finish"),
        A("abandon", "m a", N_("Abandon a summoning or ritual"), sustaining.abandon, needs.work,
          makes="abandon"),
        A("declare_spell", "m n", N_("Add a spell that is already running"), sustaining.declare,
          needs.magician, makes="declare_spell"),
        A("edit_spell", "m e", N_("Edit a running spell"), sustaining.edit, needs.spell,
          makes="edit_spell"),
        A("design", "m w", N_("Design a spell"), design.spell, makes="design"),
        A("research", "m o", N_("Write a formula"), design.research, needs.someone_conscious,
          makes="research"),
        A("cantrip", "m c", N_("Add a cantrip"), design.cantrip),
        A("learn", "m l", N_("Learn a cantrip"), design.learn, needs.skill("spellcasting"),
          makes="learn"),
        A("tradition", "m t", N_("Build a tradition"), design.tradition, makes="tradition"),
    ),
    N_("Spirits"): (
        A("spirits_menu", "s", N_("Spirits…"), None, None, N_("spirits")),
        A("summon", "s s", N_("Summon a spirit"), spirits.summon, needs.skill("summoning"),
          makes="summon"),
        A("order", "s o", N_("Order a service"), spirits.order, needs.spirit_owing_service,
          makes="order"),
        A("complete", "s c", N_("Complete a service"), spirits.complete, needs.spirit_on_task,
          makes="complete"),
        A("banish", "s b", N_("Banish a spirit"), spirits.banish,
          needs.both(needs.skill("banishing"), needs.spirit_owing_service), makes="banish"),
        A("take", "s t", N_("Summon a banished spirit"), spirits.summon_banished,
          needs.both(needs.skill("summoning"), needs.banished)),
        A("bind", "s l", N_("Bind a spirit"), spirits.bind,
          needs.both(needs.skill("binding"), needs.spirit_owing_service), makes="bind"),
        A("release", "s r", N_("Release a spirit"), spirits.release, needs.spirit, makes="release"),
        A("on_call", "s w", N_("Put a spirit on call"), spirits.on_call, needs.spirit_owing_service,
          makes="on_call"),
        A("declare_spirit", "s n", N_("Add a spirit that is already there"), spirits.declare,
          needs.someone, makes="declare_spirit"),
        A("edit_spirit", "s e", N_("Edit a spirit"), spirits.edit, needs.spirit,
          makes="edit_spirit"),
    ),
    N_("The Matrix and the planes"): (
        A("hack", "j", N_("Matrix action"), hacking.hack, needs.online, makes="hack"),
        A("cybercombat", "J", N_("Cybercombat"), hacking.cybercombat, needs.deck,
          makes="cybercombat"),
        A("plane", "G", N_("Go to VR, a machine or the astral"), planes.change_plane,
          needs.someone_conscious, makes="plane"),
        A("matrix_menu", "M", N_("More in the Matrix…"), None),
        A("add_ic", "M i", N_("Add an IC"), icons.add_ic),
        A("add_network", "M l", N_("Add icons from the library"), shelf.add,
          makes="network"),
        A("add_icon", "M a", N_("Add an icon or a machine"), icons.add, makes="icon"),
        A("fire_machine", "M f", N_("Fire a machine"), attacks.fire_a_machine,
          needs.both(needs.armed_machine, needs.operator)),
        A("enter_network", "M n", N_("Enter a network"), hacking.enter,
          needs.both(needs.network, needs.online), makes="enter"),
        A("leave_network", "M o", N_("Leave a network"), hacking.leave, needs.someone_in_network,
          makes="leave"),
        A("untap", "M t", N_("Close a tap"), hacking.untap, needs.tap, makes="untap"),
        A("matrix", "M m", N_("The Matrix on one page"), pages.show_matrix),
        A("edit_icon", "M e", N_("Edit an icon or a persona"), icons.edit, needs.node,
          makes="edit_icon"),
        A("edit_persona", "M p", N_("Edit the selected IC or persona"), icons.edit_selected,
          needs.persona),
        A("remove_icon", "M x", N_("Remove an icon"), icons.remove, needs.icon),
        A("save_network", "M s", N_("Save icons to the library"), shelf.save, needs.icon),
        A("forget_network", "M d", N_("Delete icons from the library"), shelf.forget,
          needs.own_networks),
    ),
    N_("Combatants"): (
        A("add", "i", N_("Add from the library"), recruiting.from_library, None, N_("add")),
        A("improvise", "I", N_("Add by typing a line"), typed_line.add, makes="extra prepare"),
        A("view", "enter", N_("View the sheet"), pages.show_sheet, needs.someone_or_ic),
        A("edit", "e", N_("Edit boxes and state"), corrections.edit, needs.someone, N_("edit"),
          makes="edit", instead=_redirect_for_ic("edit_persona")),
        A("edit_sheet", "E", N_("Edit the sheet"), sheet.edit, needs.someone,
          instead=_redirect_for_ic("edit_persona")),
        A("hide", "v", N_("Hide or reveal"), _toggle_flag("hidden"), needs.someone_or_ic,
          ticks=anyone),
        A("note", "o", N_("Note on the combatant"), corrections.note, needs.someone_or_ic),
        A("remove", "X", N_("Remove from the encounter"), corrections.remove, needs.someone_or_ic,
          ticks=anyone),
        A("fold", "z", N_("Fold or unfold groups"), _toggle_folding),
        A("people_menu", "p", N_("More on combatants…"), None),
        A("new_sheet", "p n", N_("New combatant"), sheet.new, makes="add"),
        A("import", "p w", N_("Import a web sheet"), recruiting.import_sheet),
        A("clone", "p c", N_("Add another like this one"), _play_on_selected(Clone),
          needs.both(needs.someone_or_ic, _needs_no_other_ticks)),
        A("reserve", "p r", N_("Put in reserve, or bring back"), _toggle_flag("reserve"),
          needs.someone_or_ic,
          ticks=anyone),
        A("lurk", "p h", N_("Hidden until they act, on or off"), _toggle_flag("lurks"),
          needs.someone_or_ic, ticks=anyone),
        A("initiative", "p i", N_("Set the initiative"), corrections.set_initiative,
          needs.someone_or_ic,
          makes="initiative"),
        A("give_turn", "p t", N_("Give the turn"), _play_on_selected(GiveTurn),
          needs.both(needs.someone_or_ic, _needs_no_other_ticks)),
        A("alias", "p l", N_("Set the name that players see"), corrections.alias, needs.someone),
        A("refresh", "p u", N_("Update from the library"), refreshing.refresh, needs.someone,
          ticks=_has_a_body),
        A("save_sheet", "p s", N_("Save to the library"), recruiting.save, needs.someone),
        A("forget_sheet", "p d", N_("Delete from the library"), recruiting.forget,
          needs.own_sheets),
    ),
    N_("Karma, money and items"): (
        A("money_menu", "$", N_("Advancement, money and items…"), None),
        A("advance", "$ a", N_("Advance a character"), advancement.advance, needs.someone,
          makes="advance"),
        A("pay", "$ p", N_("Pay or take nuyen"), belongings.pay, needs.someone, makes="pay",
          ticks=_has_a_body),
        A("item", "$ i", N_("Get, use or hand over an item"), belongings.item, needs.someone,
          makes="item"),
        A("award", "F k", N_("Give karma and pay"), karma.award, needs.someone, makes="award",
          ticks=_has_a_body),
        A("spend_karma", "F K", N_("Spend karma"), karma.spend, needs.someone, makes="spend_karma"),
    ),
    N_("Phones"): (
        A("phones", "Q", N_("The phones: QR code and seats"), phones.show, needs.not_amending),
        A("proposal", "y", N_("Open a proposal, or give a seat"),
          partial(_answer_if_seen, whole_turn.accept_request), needs.proposal),
        A("decline", "Y", N_("Decline a proposal or a seat"),
          partial(_answer_if_seen, proposals.decline), needs.proposal),
    ),
    N_("Encounter"): (
        A("log", "l", N_("Open the log"), lambda desk: desk.push(log.Log(desk)), needs.not_amending,
          N_("log")),
        A("scene", "S", N_("Read the scene"), pages.show_scene, needs.scene, N_("scene")),
        A("read_notes", "N", N_("Read the notes again"), notes.read_again, needs.not_amending),
        A("log_note", "L", N_("Write in the log"), corrections.log_note, makes="note"),
        A("peek", "V", N_("See what the players see"), peek.show,
          needs.not_amending),
        A("rehearse", "H", N_("Rehearse the fight"), _rehearse,
          needs.both(needs.not_amending, needs.a_fight), N_("rehearse")),
        A("party", "P", N_("Bring the party"), party.bring, needs.both(needs.a_fight, needs.party)),
        A("encounter_menu", "F", N_("The encounter…"), None),
        A("end", "F e", N_("End the fight"), encounter.end,
          needs.both(needs.a_fight, needs.someone_or_ic), makes="end"),
        A("next_fight", "F f", N_("Take the party to a fight"), party_place.next_fight,
          needs.both(needs.not_amending, needs.party_place)),
        A("summary", "F s", N_("Summary of the fight"), summary.show, needs.not_amending),
        A("keep_party", "F P", N_("Make this fight count for the party"), party.keep,
          needs.both(needs.not_amending, needs.players)),
        A("players", "F p", N_("Set the players' side"), encounter.players),
        A("alliances", "F a", N_("Allies and bystanders"), alliances.alliances,
          needs.someone_or_ic),
        A("rest", "F r", N_("Rest, refresh Edge or reload"), wounds.rest, needs.someone,
          makes="rest", ticks=_is_alive),
        A("bring", "F b", N_("Bring a side from another fight"), encounter.bring),
        A("house_rules", "F h", N_("House rules"), encounter.house_rules),
        A("settings", "F n", N_("Name and clock"), encounter.settings, makes="settings"),
        A("copy", "F c", N_("Carry on in a copy"), encounter.copy, needs.not_amending),
        A("encounters", "F o", N_("Open another encounter"), lambda desk: desk.list_encounters()),
        A("theme", "F t", N_("Theme and mouse"), looks.choose),
        A("palette", ":", N_("Command palette"),
          lambda desk: menus.open_palette(desk, _board(desk).keymap), None, N_("palette"),
          ticks=anyone),
        A("quit", "q", N_("Quit"), encounters.quit),
    ),
}
# fmt: on
