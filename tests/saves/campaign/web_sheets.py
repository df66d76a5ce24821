"""Characters in the shape that the book's web sheet exports."""

import json


def export(name=None, metatype="norm", quality=(), skill=None, karma=(0, 0), **attributes):
    ratings = dict.fromkeys(("agility", "reaction", "intelligence", "charisma", "edge"), 1)
    profile = {"delta": {"height": 0, "weight": 0}} | ({"name": name} if name else {})
    sheet = {
        "karma": dict(zip(("good", "total"), karma, strict=True)),
        "metatype": metatype,
        "profile": profile,
        "attribute": ratings | {"essence": 6} | attributes,
        "skill": skill or {},
        "quality": quality,
    }
    return json.dumps(sheet, indent="\t", ensure_ascii=False)


TROLL = export(
    "Gros Noël",
    "troll",
    [None, "toughness"],
    {"unarmed": "4", "dodge": "2", "con": "0"},
    agility="3",
    reaction="2",
    charisma="2",
    edge="2",
)
WITCH = export("Ysolde", "elf", skill={"spellcasting": "4"}, intelligence="5", charisma="4")
