"""The modules of forms, each imported when one of its functions is first called."""

from typing import TYPE_CHECKING

from tui.kit.on_demand import OnDemand

if TYPE_CHECKING:
    from tui.forms.campaign import (
        advancement,
        alliances,
        belongings,
        encounter,
        karma,
        looks,
        party,
        party_place,
        recruiting,
        refreshing,
        sheet,
        typed_line,
    )
    from tui.forms.fight import attacks, conditions, corrections, reinforcements, suggestion, wounds
    from tui.forms.kit import menus
    from tui.forms.magic import casting, counterspells, design, spirits, sustaining
    from tui.forms.matrix import hacking, icons, planes, shelf
    from tui.forms.past import amending, reopening
    from tui.forms.phones import opening, proposals, timer, whole_turn
    from tui.forms.rolls import skill_tests
else:
    suggestion = OnDemand("tui.forms.fight.suggestion")
    reinforcements = OnDemand("tui.forms.fight.reinforcements")
    typed_line = OnDemand("tui.forms.campaign.typed_line")
    advancement = OnDemand("tui.forms.campaign.advancement")
    belongings = OnDemand("tui.forms.campaign.belongings")
    party_place = OnDemand("tui.forms.campaign.party_place")
    alliances = OnDemand("tui.forms.campaign.alliances")
    encounter = OnDemand("tui.forms.campaign.encounter")
    karma = OnDemand("tui.forms.campaign.karma")
    looks = OnDemand("tui.forms.campaign.looks")
    party = OnDemand("tui.forms.campaign.party")
    recruiting = OnDemand("tui.forms.campaign.recruiting")
    refreshing = OnDemand("tui.forms.campaign.refreshing")
    sheet = OnDemand("tui.forms.campaign.sheet")
    attacks = OnDemand("tui.forms.fight.attacks")
    conditions = OnDemand("tui.forms.fight.conditions")
    corrections = OnDemand("tui.forms.fight.corrections")
    wounds = OnDemand("tui.forms.fight.wounds")
    menus = OnDemand("tui.forms.kit.menus")
    casting = OnDemand("tui.forms.magic.casting")
    counterspells = OnDemand("tui.forms.magic.counterspells")
    design = OnDemand("tui.forms.magic.design")
    spirits = OnDemand("tui.forms.magic.spirits")
    sustaining = OnDemand("tui.forms.magic.sustaining")
    hacking = OnDemand("tui.forms.matrix.hacking")
    icons = OnDemand("tui.forms.matrix.icons")
    planes = OnDemand("tui.forms.matrix.planes")
    shelf = OnDemand("tui.forms.matrix.shelf")
    amending = OnDemand("tui.forms.past.amending")
    reopening = OnDemand("tui.forms.past.reopening")
    opening = OnDemand("tui.forms.phones.opening")
    proposals = OnDemand("tui.forms.phones.proposals")
    timer = OnDemand("tui.forms.phones.timer")
    whole_turn = OnDemand("tui.forms.phones.whole_turn")
    skill_tests = OnDemand("tui.forms.rolls.skill_tests")

__all__ = [
    "advancement", "alliances", "amending", "attacks", "belongings", "casting", "conditions",
    "corrections", "counterspells", "design", "encounter", "hacking", "icons", "karma", "looks",
    "menus", "opening", "party", "party_place", "planes", "proposals", "recruiting",
    "refreshing", "reinforcements", "reopening", "sheet", "shelf", "skill_tests", "spirits",
    "suggestion", "sustaining", "timer", "typed_line", "whole_turn", "wounds",
]  # fmt: skip
