"""Fights in which, between them, the players are offered every move."""

from tests.tui.gm import demo_file, lab_file
from tests.tui.scenes import ARMED, IDLE, INSIDE, JUMPED_IN, PROJECTING, TAPPING, running, turn

QUICK = {"name": "Sam", "agility": 5, "reaction": 5, "intelligence": 3, "charisma": 3, "edge": 2}
QUICK |= {"passes": 2, "player": True, "skills": {"pistols": 4, "melee_weapons": 3, "dodge": 3}}
QUICK |= {"weapons": ["heavy_pistol", "normal_melee", "grenade"]}
SAM = ({"do": "add", "id": "sam", "side": "runners", "sheet": QUICK}, turn("sam"))
SHOT = {"do": "attack", "attacker": "sam", "targets": [{"id": "brick", "hits": 3}], "hits": 0}
COVERED = {"do": "condition", "targets": ["sam"], "name": "light_cover"}
NI_IS_DYING = {"do": "damage", "target": "ni", "boxes": 11}
FOES_SPIRIT = {"do": "declare_spirit", "id": "gust", "master": "hex", "type": "air", "force": 2}
SUSTAINING = (
    running("control_actions", brick=2),
    running("poltergeist", hex=2),
    running("clairvoyance"),
    running("magic_fingers"),
)
AT_WORK = {"do": "summon", "caster": "elsa", "type": "air", "force": 2, "prepared": True}
AT_WORK |= {"hits": 3, "spirit_hits": 0}
SHOWN_FILE = {"do": "edit_icon", "target": "records", "hidden": False}

CASTS = {
    "samurai": ("Sam", demo_file, (*SAM, SHOT, COVERED, NI_IS_DYING)),
    "delayed": ("Sam", demo_file, (*SAM, {"do": "delay"})),
    "gunner": ("Ni", demo_file, ARMED),
    "shopper": ("Sam", demo_file, SAM),
    "dying": ("Ni", demo_file, (NI_IS_DYING,)),
    "mage": ("Elsamilie", demo_file, (turn("elsa"), *IDLE, FOES_SPIRIT, *SUSTAINING)),
    "summoning": ("Elsamilie", demo_file, (turn("elsa"), AT_WORK)),
    "astral": ("Elsamilie", lab_file, PROJECTING),
    "hacker": ("Ni", lab_file, (*TAPPING, SHOWN_FILE)),
    "in a host": ("Ni", lab_file, (*INSIDE, {"do": "plane", "who": "ni", "to": "vr"})),
    "rigger": ("Dash", lab_file, (turn("dash"),)),
    "jumped in": ("Dash", lab_file, JUMPED_IN),
}


def fight_of(cast):
    """Return the name of a cast's player, and the file of their fight."""
    name, make, setup = CASTS[cast]
    return name, make(*setup)
