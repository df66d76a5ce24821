"""The book's 34 spells and 16 cantrips."""

from core.model import spell as fx
from core.model.spell import Category, Spell

_ON = True  # sustained

# fmt: off
_SPELLS = (
    Spell("manabolt", "combat", 1, fx.Damage(2), ("direct",)),
    Spell("shocking_grasp", "combat", 1, fx.Damage(4), ("indirect", "touch", "electricity")),
    Spell("acid_stream", "combat", 2, fx.Damage(4), ("indirect", "acid")),
    Spell("fireball", "combat", 4, fx.Damage(4), ("indirect", "area", "fire")),
    Spell("ice_sheet", "combat", 2, fx.Knockdown(), ("area",)),

    Spell("analyze_device", "detection", 1, fx.Modifier(1, situational=True, on_caster=True),
          ("active", "directional"), _ON),
    Spell("analyze_truth", "detection", 1, fx.Detection(of_target=False),
          ("active", "directional"), _ON),
    Spell("clairaudience", "detection", 1, fx.Sense(), ("passive", "area"), _ON, helpful=True),
    Spell("clairvoyance", "detection", 1, fx.Sense(), ("passive", "directional"), _ON,
          helpful=True),
    Spell("detect_enemies", "detection", 3, fx.Detection(), ("active", "extended"), _ON,
          group=True),
    Spell("detect_individual", "detection", 1, fx.Detection(), ("active", "area"), _ON),
    Spell("mindlink", "detection", 1, fx.Sense(), ("passive",), _ON, group=True, helpful=True),
    Spell("mind_probe", "detection", 3, fx.Probe(), ("active", "directional"), _ON),
    Spell("combat_sense", "detection", 1, fx.Modifier(1, "dodge"), ("passive",), _ON, helpful=True),

    Spell("antidote", "health", -2, fx.Antitoxin(), (), _ON, dv_plus="toxin", helpful=True),
    Spell("decrease_agility", "health", 3, fx.Weakening("agility"), (), _ON),
    Spell("resist_pain", "health", 0, fx.Relief(), (), _ON, dv_plus="wounds", helpful=True),
    Spell("heal", "health", -2, fx.Healing(), dv_plus="physical", helpful=True),
    Spell("stabilize", "health", 0, fx.Stabilizing(), dv_plus="overflow", helpful=True),

    Spell("phantasm", "illusion", 3, fx.Story(), ("multisensory", "area"), _ON),
    Spell("camouflage", "illusion", 1, fx.Modifier(1, "sneaking"), ("multisensory",), _ON,
          helpful=True),
    Spell("chaos", "illusion", 2, fx.Modifier(-1), (), _ON),
    Spell("distraction", "illusion", 1, fx.Modifier(-1, "perception"), ("multisensory",), _ON),
    Spell("invisibility", "illusion", 2, fx.Concealment(), (), _ON, helpful=True),
    Spell("mask", "illusion", 2, fx.Story(), ("multisensory",), _ON, helpful=True),
    Spell("chaotic_world", "illusion", 4, fx.Modifier(-1), ("area",), _ON),

    Spell("mana_barrier", "manipulation", 1, fx.Barrier(living_only=True), (), _ON, helpful=True),
    Spell("physical_barrier", "manipulation", 3, fx.Barrier(), (), _ON, helpful=True),
    Spell("magic_fingers", "manipulation", 1, fx.Hands(), (), _ON, helpful=True),
    Spell("control_actions", "manipulation", 2, fx.Control(), (), _ON),
    Spell("control_emotions", "manipulation", 1, fx.Modifier(-1, situational=True), (), _ON),
    Spell("control_thoughts", "manipulation", 4, fx.Control(), (), _ON),
    Spell("poltergeist", "manipulation", 2, fx.Storm(), ("area",), _ON),
    Spell("levitate", "manipulation", 3, fx.Levitation(), (), _ON, helpful=True),
)
# fmt: on

_CANTRIPS: dict[Category, tuple[str, ...]] = {
    "combat": ("repel_insects", "short_circuit", "flame", "light", "wet_dry"),
    "detection": ("compass", "binoculars", "almanac"),
    "health": ("pick_me_up", "nutrition"),
    "illusion": ("hologram", "ventriloquism"),
    "manipulation": ("growth", "unseen_fingers", "makeup", "fashion"),
}

GRIMOIRE = {spell.id: spell for spell in _SPELLS} | {
    id: Spell(id, category, cantrip=True, helpful=True)
    for category, ids in _CANTRIPS.items()
    for id in ids
}
