"""Translates the game's terms, and formats names, numbers and times.

Each table's name in `TERMS` is the gettext context of its words.
"""

from fractions import Fraction

from core.model.combatant import Combatant
from core.model.facts import Term, Who
from core.model.limits import WITHHELD
from core.model.time_units import DAY, HOUR, MINUTE
from sr54.words.grimoire import SPELL_NAMES
from sr54.words.i18n import Noun, _, language, pgettext

# fmt: off
_ATTRIBUTES = {
    "agility": "Agility", "reaction": "Reaction", "intelligence": "Intelligence",
    "charisma": "Charisma",
}
_SPIRITS = {
    "fire": "Fire spirit", "air": "Air spirit", "water": "Water spirit", "earth": "Earth spirit",
    "man": "Spirit of Man",
}
_WORKS = {"summoning": "summoning", "binding": "binding", "rite": "ritual", "study": "study"}
TERMS: dict[str, dict[str, str]] = {
    "spell": SPELL_NAMES,
    "attribute": _ATTRIBUTES,
    "skill": {
        "pistols": "Pistols", "rifles": "Rifles", "heavy_weapons": "Heavy weapons",
        "throwing_weapons": "Throwing", "melee_weapons": "Melee weapons", "unarmed": "Unarmed",
        "dodge": "Dodge", "perception": "Perception", "sneaking": "Sneaking",
        "first_aid": "First aid", "astral_combat": "Astral combat", "spellcasting": "Spellcasting",
        "counterspelling": "Counterspelling", "rituals": "Rituals", "summoning": "Summoning",
        "banishing": "Banishing", "binding": "Binding", "arcana": "Arcana",
        "assensing": "Assensing", "impersonation": "Impersonation", "intimidation": "Intimidation",
        "con": "Con", "lockpicking": "Lockpicking", "gymnastics": "Athletics",
        "survival": "Survival", "pilot_aircraft": "Pilot aircraft",
        "pilot_ground_craft": "Pilot ground craft", "pilot_watercraft": "Pilot watercraft",
        "armorer": "Armorer", "artisan": "Artisan", "mechanic": "Mechanic", "biotech": "Biotech",
        "computer": "Computer", "cybercombat": "Cybercombat", "cybertech": "Cybertech",
        "electronic_warfare": "Electronic warfare", "software": "Software",
        "compiling": "Compiling", "decompiling": "Decompiling", "registering": "Registering",
        "alchemy": "Alchemy", "artificing": "Artificing", "disenchanting": "Disenchanting",
    },
    "part": {
        "wounds": "wounds", "gm": "GM", "defense": "defense", "adept": "adept", "mentor": "mentor",
        "teamwork": "teamwork", "sustaining": "sustaining", "range": "range", "reach": "reach",
        "force": "Force", "twice_force": "2 × Force", "summoner": "summoner's Magic",
        "pool": "pool", "toxin": "toxin", "body": "Body", "remote_hands": "remote hands",
        "cap": "unused bonus", "edge": "Edge", "sights": "sights", "two_weapons": "two weapons",
        "in_melee": "in melee", "gun_in_melee": "gun in melee", "unseen_target": "unseen target",
        "unseen_attacker": "unseen attacker", "bought": "hits bought", "unknown": "cause unknown",
        "target": "target's situation", "deck": "deck", "commlink": "commlink", "trodes": "trodes",
        "taps": "open taps", "zone": "zone", "noise": "noise", "matrix_wounds": "Matrix wounds",
        "rating": "rating", "server": "its server",
        "holder": "its device", "rig": "rig", "skillwire": "skillwire", "tools": "tools",
        "clubbing": "clubbing", "resistance": "resistance", "protection": "protection",
    },
    "kind": {"physical": "physical", "stun": "stun"},
    "state": {
        "ok": "conscious", "unconscious": "unconscious", "dying": "dying", "stable": "stable",
        "dead": "dead",
    },
    "rough": {
        "unhurt": "unhurt", "hurt": "hurt", "badly_hurt": "badly hurt", "down": "down",
        "dead": "dead",
    },
    "condition": {
        "prone": "prone", "surprised": "surprised", "suppressed": "suppressed",
        "anticipation": "anticipation", "harassed": "harassed", "zen": "zen", "hiding": "hiding",
        "light_cover": "light cover", "heavy_cover": "heavy cover", "dim_light": "dim light",
        "darkness": "darkness", "good_light": "good light",
    },
    "quality": {
        "reach": "Reach", "ambidextrous": "Ambidextrous", "point_blank": "Point blank",
        "toxin_resistant": "Toxin resistant", "toxin_sensitive": "Toxin sensitive",
        "low_light": "Low-light vision", "thermographic": "Thermographic vision",
        "astral_sight": "Astral sight", "projection": "Astral projection",
    },
    "metatype": {"human": "Human", "elf": "Elf", "dwarf": "Dwarf", "ork": "Ork", "troll": "Troll"},
    "skill_group": {
        "firearms": "Firearms", "close_combat": "Close combat", "stealth": "Stealth",
        "outdoors": "Outdoors", "influence": "Influence", "medicine": "Medicine",
        "piloting": "Piloting", "engineering": "Engineering", "cracking": "Cracking",
        "astral": "Astral", "sorcery": "Sorcery", "conjuring": "Conjuring",
        "enchanting": "Enchanting", "tasking": "Tasking",
    },
    "notes": {
        "side": "side", "light": "light", "round": "round", "loot": "loot", "tactics": "tactics",
        "careless": "careless", "sharp": "playing well", "ally": "ally of",
        "bystanders": "bystanders", "players": "players", "dim_light": "dim",
        "darkness": "dark", "good_light": "good", "pool": "pool", "passes": "passes",
        "arrives": "arrives round", "hidden": "hidden", "lurks": "lurking", "reserve": "reserve",
        "astral": "astral", "player": "player", "single": "single monitor", "two": "two monitors",
        "alias": "alias", "note": "note", "background": "text", "knowledge": "knowledge",
        "item": "item", "skill": "skill", "weapon": "weapon", "spell": "spell",
        "quality": "quality", "condition": "condition", "spirit": "spirit", "master": "master",
        "service": "service", "on": "on", "owner": "owner", "skillwire": "skillwire",
        "mentor": "mentor", "totem": "totem", "tradition": "tradition", "without": "no",
        "sustains": "sustains", "like": "like", "range": "range", "muscle": "muscle",
        "recoil": "recoil", "piercing": "piercing", "rounds": "rounds",
    },
    "plane": {
        "body": "in their body", "vr": "in VR", "perceiving": "perceiving astrally",
        "projecting": "projecting",
    },
    "icon": {
        "network": "Network", "host": "Host", "device": "Device", "file": "File", "ic": "IC",
        "bomb": "Databomb", "persona": "Persona", "machine": "Machine",
    },
    "icon_state": {
        "running": "running", "rebooting": "rebooting", "formatted": "formatted",
        "crashed": "crashed", "destroyed": "destroyed", "armed": "armed", "disarmed": "disarmed",
        "exploded": "exploded",
    },
    "hack": {
        "access": "Access", "command": "Command", "reboot": "Reboot", "format": "Format",
        "tap": "Tap", "spot": "Spot", "trace": "Trace", "edit": "Edit", "encrypt": "Encrypt",
        "decrypt": "Decrypt", "bomb": "Set a databomb", "disarm": "Disarm", "search": "Search",
        "silence": "Run silent", "overwatch": "Check Overwatch",
    },
    "hack_aim": {
        "access": "gain a level of access", "command": "make a device obey",
        "reboot": "turn it off for a round", "format": "leave it working by hand only",
        "tap": "listen in", "spot": "see a hidden icon", "trace": "find where it is",
        "edit": "change a file", "encrypt": "put a cipher on it", "decrypt": "break a cipher",
        "bomb": "trap a file", "disarm": "make a databomb safe", "search": "look something up",
        "silence": "raise one's Signature", "overwatch": "learn one's score",
    },
    "destination": {
        "body": "Body", "vr": "VR", "perceiving": "Astral perception",
        "projecting": "Astral projection",
    },
    "level": {"guest": "guest", "user": "user", "priority": "priority", "admin": "admin"},
    "harm": {
        "fire": "fire", "cold": "cold", "electricity": "electricity", "acid": "acid",
        "toxins": "toxins",
    },
    "resistance": {
        "fire": "Resists fire", "cold": "Resists cold", "electricity": "Resists electricity",
        "acid": "Resists acid", "toxins": "Resists toxins",
    },
    "tools": {
        "none": "none", "pouch": "a pouch", "kit": "a kit", "clinic": "a clinic",
        "hospital": "a hospital",
    },
    "verdict": {
        "easy": "Easy", "fair": "Fair", "hard": "Hard", "even": "A toss-up", "deadly": "Dire",
        "massacre": "A massacre", "stalemate": "A stalemate",
    },
    "old_school": {"off": "no", "extras": "for extras", "all": "for all"},
    "material": {
        "0": "glass", "2": "plaster", "4": "a door", "6": "solid wood", "8": "a security door",
        "12": "brick", "16": "concrete", "24": "reinforced concrete",
    },
    "grade": {
        "failure": "failure", "crude": "crude success", "normal": "normal success",
        "good": "good success", "excellent": "excellent success",
    },
    "symptoms": {"crude": "slight", "normal": "clear", "good": "serious", "excellent": "severe"},
    "category": {
        "combat": "Combat", "detection": "Detection", "health": "Health", "illusion": "Illusion",
        "manipulation": "Manipulation",
    },
    "trait": {
        "direct": "Direct", "indirect": "Indirect", "touch": "Touch", "area": "Area",
        "extended": "Extended", "directional": "Directional", "multisensory": "Multisensory",
        "active": "Active", "passive": "Passive", "limited": "Limited target",
        "elemental": "Elemental", "electricity": "Electricity", "acid": "Acid", "fire": "Fire",
        "sight": "Line of sight", "complexity": "Complexity",
        "domain_bound": "Domain-bound", "summoner_bound": "Summoner-bound",
        "long_summoning": "Long summoning", "offerings": "Offerings",
    },
    "spirit": {"fire": "Fire", "air": "Air", "water": "Water", "earth": "Earth", "man": "Man"},
    "spirit_name": _SPIRITS,
    "a_spirit": _SPIRITS,  # with the article that French needs in a sentence
    "tradition": {"shamanic": "Shamanic", "hermetic": "Hermetic"},
    "work": _WORKS,
    "the_work": _WORKS,  # with its article too
    "weapon": {
        "bare_hands": "Bare hands", "improvised": "Improvised weapon",
        "light_melee": "Light melee weapon", "normal_melee": "Melee weapon",
        "heavy_melee": "Heavy melee weapon", "bow": "Bow", "throwing_blade": "Throwing blade",
        "grenade": "Grenade", "hand_crossbow": "Hand crossbow", "light_pistol": "Light pistol",
        "heavy_pistol": "Heavy pistol", "submachine_gun": "Submachine gun",
        "heavy_crossbow": "Heavy crossbow", "hunting_rifle": "Hunting rifle",
        "assault_rifle": "Assault rifle", "sniper_rifle": "Sniper rifle",
        "machine_gun": "Machine gun", "assault_cannon": "Assault cannon", "blow": "Spirit's blow",
        "bite": "Bite", "grenade_launcher": "Grenade launcher",
    },
    "weapon_figure": {
        "skill": "Skill", "damage": "Damage", "modes": "Modes", "range": "Range (m)",
        "rounds": "Ammunition", "muscle": "+ Body, skill/2", "reach": "Reach", "kind": "Kind",
        "piercing": "Armor piercing", "recoil": "Recoil comp.", "blast": "Blast", "bonus": "Sights",
    },
    "mode": {"single": "single shot", "semi": "semi-auto", "burst": "burst", "full": "full auto"},
    "maneuver": {
        "quick": "Quick action", "anticipation": "Anticipation", "harassment": "Harassment",
        "zen": "Zen", "weak_spot": "Weak spot", "tornado": "Tornado", "two_weapons": "Two weapons",
    },
    "target": {
        "none": "an object or place", "object": "an object", "wall": "a door or wall",
        "weapon": "weapon",
    },
    "monitors": {"two": "two", "single": "single"},
    "switch": {"on": "yes", "off": "no", "none": "none"},
    "stock": {
        "ganger": "Ganger", "lieutenant": "Lieutenant", "bruiser": "Troll bruiser",
        "shaman": "Street shaman", "mage": "Combat mage", "guard": "Security guard",
        "trooper": "Corp trooper", "samurai": "Street samurai", "sniper": "Sniper",
        "adept": "Adept", "hound": "Attack dog", "hacker": "Security hacker", "rigger": "Rigger",
    },
    "stock_icon": {
        "spy_drone": "Spy drone", "gun_drone": "Gun drone", "small_host": "Small host",
        "large_host": "Large host", "patrol_ic": "Patrol IC", "hunter_ic": "Hunter IC",
        "camera": "Camera", "maglock": "Maglock", "elevator": "Elevator", "turret": "Turret",
        "vault": "Data vault", "records": "Records",
    },
    "field": _ATTRIBUTES | {
        "name": "Name", "edge": "Edge", "magic": "Magic", "body": "Body", "armor": "Armor",
        "passes": "Extra passes", "adept_defense": "Adept defense", "spells": "Spells",
        "tradition": "Tradition", "monitors": "Monitors", "player": "Rolls own dice",
        "weapons": "Weapons", "initiative": "Initiative", "extra_physical": "Extra physical",
        "extra_stun": "Extra stun", "signature": "Signature", "mentor": "Mentor", "totem": "Totem",
        "side": "Side", "note": "Note", "hidden": "Hidden", "reserve": "In reserve",
        "astral": "Astral or VR", "physical": "Physical", "stun": "Stun", "drain": "Drain boxes",
        "overflow": "Overflow", "stable": "Stable", "dead": "Dead", "karma_spent": "Karma spent",
        "edge_left": "Edge left", "acted": "Action spent", "services": "Services", "force": "Force",
        "bound": "Bound", "summoner_magic": "Summoner's Magic",
        "uncapped_bonuses": "Bonuses are not capped",
        "direct_ignores_armor": "Direct spells ignore armor",
        "wounds_add_up": "Both wound modifiers add up",
        "sustain_penalty": "Penalty per sustained spell",
        "defense_joins_dodge": "Defense dice help dodge spells",
        "round_seconds": "Seconds in a round", "buy_hits": "Buy a hit for 4 dice",
        "cap_net_hits": "Cap net hits at the skill", "old_school": "Old-school wounds",
        "qualities": "Qualities", "alias": "Alias", "karma": "Karma", "players": "Players' side",
        "deck": "Deck", "deck_passes": "Deck's passes", "commlink": "Commlink",
        "rig": "Control rig", "trodes": "Trodes", "implanted_armor": "Implanted armor",
        "skillwires": "Skillwires", "resistance": "Resistance", "rating": "Rating",
        "on": "Server", "owner": "Owner", "structure": "Structure", "marked": "Structure boxes",
        "boxes": "Matrix boxes", "cipher": "Cipher", "overwatch": "Overwatch", "access": "Access",
        "state": "State", "metatype": "Metatype", "essence": "Essence", "knowledges": "Knowledges",
        "background": "Player's text", "nuyen": "Nuyen", "items": "Items",
        "lurks": "Hidden until they act", "foes_play_well": "The foes play well",
    },
}
# fmt: on


def word(kind: str, id: str) -> str:
    """Return the translated word for an id in one of the `TERMS` tables.

    An id that the tracker does not know is the GM's own text, and is returned as it is.
    """
    english = TERMS.get(kind, {}).get(id)
    return pgettext(kind, english) if english else id


def term(value: Term) -> str:
    """Return a term's custom name, or else its translated word."""
    return value.name or word(value.kind, value.id)


def number_or_withheld(value: int) -> str:
    """Return a number as text, or "?" for one that was rolled in secret."""
    return "?" if value == WITHHELD else str(value)


def name(person: Who | Combatant) -> str:
    """Return the display name of a person, spirit or icon. With no name or type, it is "GM"."""
    who = person.who if isinstance(person, Combatant) else person
    if who.belonging:
        what, whose = term(who.belonging.what), name(who.belonging.whose)
        is_a_bomb = who.belonging.what.kind == "icon"
        return (_("{what} on {whose}") if is_a_bomb else _("{whose}'s {what}")).format(
            what=what, whose=whose
        )
    if who.name:
        return f"{who.name} {who.number}" if who.number else who.name
    if not who.type:
        return _("GM")
    known = who.type in TERMS["spirit_name"]
    nature = word("spirit_name", who.type) if known else _("{type} spirit").format(type=who.type)
    known_as = f"{nature} {who.force}" if who.force else nature  # the players may not know it
    known_as += f" #{who.number}" if who.number else ""
    return Noun.of(known_as, f"l'{known_as}") if language() == "fr" else known_as


def spirit_first_mention(who: Who) -> str:
    """Return a spirit's name for its first mention: “un esprit de l'eau (Puissance 5)”."""
    if who.name or not who.type:
        return name(who)
    if who.type in _SPIRITS:
        nature = word("a_spirit", who.type)
    else:
        nature = pgettext("a_spirit", "{type} spirit").format(type=who.type)
    rank = f" #{who.number}" if who.number else ""
    if not who.force:
        return nature + rank
    text = pgettext("a_spirit", "{nature} {force}{number}")
    return text.format(nature=nature, force=who.force, number=rank)


def number(value: int) -> str:
    """Return a number as text, with a typographic minus sign."""
    return str(value).replace("-", "−")


def signed(value: int) -> str:
    """Return a number as text with its sign, such as "+2". Zero has none."""
    return f"{value:+}".replace("-", "−") if value else "0"


def decimal(value: float) -> str:
    """Return a number with one decimal place, and the language's decimal mark."""
    text = f"{value:.1f}"
    return text.replace(".", ",") if language() == "fr" else text


def percent(chance: Fraction) -> str:
    """Return a chance as a whole percentage. Only a certainty shows as 0 or 100."""
    whole = round(100 * chance)
    text = "<1" if chance and not whole else ">99" if whole == 100 and chance < 1 else str(whole)
    return _("{percent}%").format(percent=text)


def time_of_day(moment: int, *, seconds: bool = False) -> str:
    """Return a moment on the clock as "21:05" or, with `seconds`, "21:05:30", whatever the day."""
    hours, rest = divmod(moment % DAY, HOUR)
    return f"{hours:02}:{rest // MINUTE:02}" + (f":{rest % MINUTE:02}" if seconds else "")


def day_and_time(clock: int, *, seconds: bool = False) -> str:
    """Return a clock's value as a time of day, with the day's number after the first day."""
    time = time_of_day(clock, seconds=seconds)
    return _("day {day}, {time}").format(day=clock // DAY + 1, time=time) if clock >= DAY else time


def duration(seconds: int) -> str:
    """Return a length of time in hours and minutes, rounded up to the minute."""
    hours, minutes = divmod(-(-seconds // MINUTE), 60)
    if hours:
        return f"{hours} h {minutes:02}" if minutes else f"{hours} h"
    return f"{minutes} min"
