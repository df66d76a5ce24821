"""Random fights: commands of every type, mostly aimed at what is really there."""

from random import Random
from typing import get_args

import msgspec
from msgspec import inspect

from core.commands.matrix.actions import ACTIONS
from core.engine.resolving import AnyCommand
from core.model.armory import ARMORY
from core.model.grimoire import GRIMOIRE
from core.model.matrix import Plane
from core.model.monitors import health_state, is_conscious
from core.model.nodes import all_nodes
from tests.core.table import ATTRIBUTES, SHEETS, Table

COMMANDS = {command.__struct_config__.tag: command for command in get_args(AnyCommand)}
TAGS = sorted(COMMANDS)
COMMON = ["next"] * 9 + ["cast"] * 7 + ["attack", "summon", "declare_spell", "delay", "add"] * 2
COMMON += ["hack"] * 4 + ["first_aid", "untap", "start"] * 3  # the last are seldom possible
SIDES = ("runners", "gang")
TYPES = ("fire", "air", "water", "earth", "man")
ACTED_THROUGH = ("control_actions", "poltergeist", "clairvoyance", "magic_fingers", "mana_barrier")
PURPOSES = ("cast", "counter", "dispel", "summon", "attack", "resist", "dodge", "parry", "spirit")
EFFECTS = (
    {"kind": "damage", "damage": 3}, {"kind": "modifier", "each": -2}, {"kind": "healing"},
    {"kind": "weakening", "attribute": "charisma"}, {"kind": "barrier"}, {"kind": "knockdown"},
    {"kind": "storm"}, {"kind": "story"}, {"kind": "antitoxin"}, {"kind": "stabilizing"},
)  # fmt: skip


class Fight:
    """A command's fields come from their types, unless a method named after it aims better.

    Such a method gives None where its command cannot apply.
    """

    def __init__(self, seed):
        self.random, self.table, self.names = Random(seed), Table(seed=seed), 0
        for like in ("mage", "mage", "elsa", "gunner", "paul"):
            self.table.do("add", **self.do_add(like))
        self.earlier = self.table.state

    def command(self):
        while True:
            tag = self.pick(TAGS + COMMON) if self.able("spellcasting") else "add"
            aimed = getattr(self, f"do_{tag}", None)
            try:
                fields = aimed() if aimed else self.required(COMMANDS[tag])
            except IndexError:  # nothing here to pick from
                continue
            if fields is not None:
                return {"do": tag, **fields}

    def required(self, command):
        fields = inspect.type_info(command).fields
        return {field.name: self.of_type(field.type) for field in fields if field.required}

    def of_type(self, kind):
        """A name is taken for someone's id."""
        match kind:
            case inspect.StrType():
                return self.anyone()
            case inspect.VarTupleType(item_type=inspect.StrType()):
                return self.several(3)
            case inspect.IntType(ge=least):
                return self.upto(5, max(0, least or 0))
            case inspect.BoolType():
                return self.chance(0.5)
            case inspect.LiteralType(values=values):
                return self.pick(values)
        raise NotImplementedError(f"write a do_ method for the command with {kind}")

    # What there is to choose from

    def pick(self, choices):
        return self.random.choice(list(choices))

    def upto(self, most, least=0):
        return self.random.randint(least, most)

    def chance(self, odds=0.2):
        return self.random.random() < odds

    def sometimes(self, odds=0.2, **fields):
        return {key: value for key, value in fields.items() if self.chance(odds)}

    def people(self, such=lambda c: True):
        return [c.id for c in self.table.state.everyone() if such(c)]

    def anyone(self, such=lambda c: True):
        return self.pick(self.people() if self.chance(0.03) else self.people(such))

    def several(self, most, but=()):
        others = self.people(lambda c: c.id not in but)
        return self.random.sample(others, min(len(others), self.upto(most, 1)))

    def able(self, skill):
        return self.people(lambda c: is_conscious(c) and c.sheet.trained(skill))

    def magician(self, skill="spellcasting"):
        return self.anyone(lambda c: c.id in self.able(skill))

    def get(self, id):
        return self.table.state.combatants[id]

    def spirit(self, such=lambda ties: not ties.banished):
        return self.anyone(lambda c: c.spirit and such(c.spirit))

    def running(self, *spells):
        return self.pick(
            s.id for s in self.table.state.sustained() if s.spell in spells or not spells
        )

    def any_spell(self):
        own = self.table.state.lore.spells
        return self.pick((own if own and self.chance() else GRIMOIRE).values())

    def new_name(self):
        """Unlike any other word, so that a leak can be found by searching."""
        self.names += 1
        return f"Q{self.names}q"

    def dice(self, *rollers):
        fields = self.sometimes(0.5, hits=self.upto(8)) | self.sometimes(modifier=self.upto(3, -4))
        if self.chance(0.15):
            edge = self.pick(("dice", "reroll", "outright"))
            choice = self.sometimes(0.3, edge=edge, take=1, hits=3, ticked=["poltergeist"])
            keys = (f"{purpose}:{id}" for id in rollers for purpose in PURPOSES)
            fields["rolls"] = dict.fromkeys(keys, choice)
        return fields

    def spend(self):
        return self.sometimes(spend=self.sometimes(0.5, drain=1, time=self.pick((0, 0, 1))))

    # The roster and the turn

    def do_prepare(self):
        extra = {"do": "extra", "name": self.new_name(), "pool": 5, "side": self.pick(SIDES)}
        lurks = {"do": "edit", "target": self.anyone(), "lurks": True}
        scene = {"heading": self.new_name(), "text": self.new_name()}
        return {"commands": [self.pick((extra, lurks))], **self.sometimes(0.5, scene=scene)}

    def do_reinforce(self):
        return {"targets": self.several(1), "round": self.table.state.round + self.upto(1)}

    def do_arrive(self):
        return {"targets": [self.anyone(lambda c: c.arrives)]} if self.chance() else {}

    def do_add(self, like=None):
        changes = self.sometimes(monitors="single", tradition=self.pick(("shamanic", "hermetic")))
        changes |= self.sometimes(0.4, player=True, magic=11, passes=2, reaction=self.upto(6, 1))
        sheet = SHEETS[like or self.pick(["mage", *SHEETS])] | changes | {"name": self.new_name()}
        sheet["spells"] = ["manabolt"]
        sheet |= self.sometimes(0.5, deck=self.upto(6, 1), commlink=2, rig=2, deck_passes=1)
        sheet |= self.sometimes(trodes=True, implanted_armor=3, resistances={"fire": 2})
        return {"sheet": sheet, "side": self.pick(SIDES)} | self.sometimes(hidden=True)

    def do_extra(self):
        fields = {"name": self.new_name(), "pool": self.upto(9, 1), "initiative": self.upto(9)}
        return fields | self.sometimes(count=2, hidden=True, reserve=True, side="gang")

    def do_recount(self):
        return {"counts": {id: self.upto(2) for id in self.several(2)}}

    def do_start(self):
        return None if self.table.round else {}

    def do_delay(self):
        return {} if self.table.turn else None

    def do_step_in(self):
        return {"who": self.anyone(lambda c: c.delayed)}

    def do_turn(self):
        return {"target": self.anyone(is_conscious)}

    def do_initiative(self):
        return {"target": self.anyone(), "score": self.pick((None, 0, 3, 12))}

    def do_wait(self):
        drop = list(self.table.state.spells)[:1]
        return {"minutes": self.pick((0, 1, 2, 60, 500, 2000))} | self.sometimes(drop=drop)

    # Wounds and tests

    def do_damage(self):
        boxes, kind = self.pick((0, 1, 3, 7, 10, 11, 25)), self.pick(("physical", "stun"))
        who = {"targets": self.several(3)} if self.chance() else {"target": self.anyone()}
        return who | {"boxes": boxes, "kind": kind} | self.sometimes(soak=True)

    def do_heal(self):
        boxes = {key: value for key, value in self.do_damage().items() if key in ("boxes", "kind")}
        hurt = self.anyone(lambda c: c.physical or c.stun)
        return boxes | {"target": hurt} | self.sometimes(targets=self.several(2, [hurt]))

    def do_condition(self):
        names = "prone", "surprised", "dazed", "heavy_cover", "darkness", "dim_light", "good_light"
        fields = {"targets": self.several(2), "name": self.pick(names)}
        end = self.pick(({}, {"until": self.anyone()}, {"rounds": 2}, {"next_turn": True}))
        return fields | end | self.sometimes(0.3, modifier=-2, ends="end", everyone=True)

    def do_hide(self):
        who = self.anyone(is_conscious)
        return {"who": who} | self.dice(who)

    def do_remind(self):
        fields = {"text": self.new_name(), "round": self.table.round + self.upto(2, 1)}
        return fields | self.sometimes(0.5, score=self.upto(8))

    def do_drop_reminder(self):
        return {"text": self.pick(self.table.state.reminders).text}

    def do_lift(self):
        c = self.get(self.anyone(lambda c: c.conditions))
        return {"target": c.id, "name": self.pick(c.conditions).name}

    def do_edge(self):
        c = self.get(self.anyone(lambda c: c.edge_left))
        use = self.pick(("first", "other")) if is_conscious(c) else "survive"
        return {"who": c.id, "use": use} | self.sometimes(burn=True)

    def do_roll(self):
        who = self.anyone(is_conscious)
        fields = {"who": who, "attribute": self.pick(ATTRIBUTES), "skill": "perception"}
        if self.chance():
            group = self.people(lambda c: is_conscious(c) and self.chance(0.7)) or [who]
            return {"group": group, "attribute": "reaction", "second": "charisma", "surprise": True}
        helpers = self.several(2, [who])
        more = self.sometimes(pool=5, against=4, spot=self.anyone(), helpers=helpers, threshold=3)
        return fields | more | self.dice(who)

    def do_first_aid(self):
        patient = self.anyone(lambda c: health_state(c) == "dying")
        return {"medic": self.anyone(is_conscious), "target": patient} | self.dice()

    def do_toxin(self):
        return {"target": self.anyone(), "rating": self.upto(6, 3)} | self.sometimes(antidote=True)

    # Sorcery

    def do_defend(self):
        dice = {id: self.upto(2) for id in self.several(2)}
        return {"caster": self.magician("counterspelling"), "dice": dice}

    def do_cast(self):
        spell = self.any_spell()
        return self.sorcery(spell) | self.sometimes(0.5, sustain=True)

    def sorcery(self, spell):
        caster, ids = self.magician(), self.several(3 if spell.allows_many_targets else 1)
        targets = [{"id": id} | self.sometimes(0.3, hits=0, willing=True) for id in ids]
        if self.chance(0.15) and not spell.needs_patient:
            targets = self.pick(([], [{"object": 2}]))
        fields = {"caster": caster, "spell": spell.id, "targets": targets, "rating": 4}
        if not spell.cantrip:
            counter = {"caster": self.magician("counterspelling")} | self.spend()
            fields |= self.sometimes(overcast=1, counters=[counter], threshold=1, weight=300)
            fields |= self.spend() | self.dice(caster, *ids)
        return fields

    def do_ritual(self):
        spell = self.any_spell()
        fields = self.sorcery(spell)
        helpers = [id for id in self.able("rituals") if id != fields["caster"]][:1]
        more = self.sometimes(0.4, helpers=helpers, spotter=self.anyone())
        return None if spell.cantrip else fields | more

    def do_dispel(self):
        castings = [*self.table.state.sustained(), *self.table.state.rituals()]
        caster = self.magician("counterspelling")
        return (
            {"caster": caster, "spell": self.pick(castings).id} | self.dice(caster) | self.spend()
        )

    def do_drop(self):
        return {"spell": self.running()}

    def successes(self):
        return {id: self.upto(4) for id in self.several(2)} | self.sometimes(**{"": 2})

    def do_declare_spell(self):
        spell = self.pick(ACTED_THROUGH) if self.chance(0.7) else self.any_spell().id
        return {"caster": self.magician(), "spell": spell, "successes": self.successes()}

    def do_edit_spell(self):
        return self.do_drop() | self.sometimes(0.5, successes=self.successes(), dv=5, marked=2)

    def do_control(self):
        return {"spell": self.running("control_actions", "control_thoughts"), "order": "Kneel"}

    def do_pelt(self):
        return {"spell": self.running("poltergeist"), "target": {"id": self.anyone()}}

    def do_notice(self):
        return {"spell": self.running("clairvoyance", "mindlink"), "exotic": self.chance(0.5)}

    def do_handle(self):
        return {"spell": self.running("magic_fingers")} | self.sometimes(0.5, skill="pistols")

    def do_design(self):
        formula = {"name": self.pick(("Zap", "Hum")), "category": "combat"}
        formula["effect"] = self.pick(EFFECTS)
        formula |= self.sometimes(0.4, sustained=True, range="area", harm="elemental", limited=True)
        return {"formula": formula | self.sometimes(cantrip=True, passive=True)}

    def do_tradition(self):
        return {"tradition": {"id": "voodoo", "types": TYPES[: self.upto(5, 1)]}}

    def do_research(self):
        return {"who": self.anyone(is_conscious), "spell": self.any_spell().id} | self.dice()

    def do_learn(self):
        return {"caster": self.magician(), "spell": self.pick(("flame", "light", "compass"))}

    # Spirits

    def conjuring(self, caster):
        typed = self.sometimes(0.6, spirit_hits=self.upto(2))
        return {"caster": caster} | self.dice(caster) | self.spend() | typed

    def do_summon(self):
        fields = self.conjuring(self.magician("summoning")) | {"prepared": True}
        if banished := self.people(lambda c: c.spirit and c.spirit.banished):
            return fields | {"spirit": self.pick(banished)}
        return fields | {"id": self.new_name(), "type": self.pick(TYPES), "force": self.upto(7, 1)}

    def do_banish(self):
        return self.conjuring(self.magician("banishing")) | {"spirit": self.spirit()}

    def do_bind(self):
        c = self.get(self.spirit())
        return c.spirit and self.conjuring(c.spirit.master) | {"spirit": c.id}

    def do_order(self):
        idle = self.spirit(lambda ties: ties.task is None)
        return {"spirit": idle, "service": "Guard"} | self.sometimes(remote=True)

    def do_complete(self):
        return {"spirit": self.spirit(lambda ties: ties.task is not None)}

    def do_release(self):
        return {"spirit": self.spirit()}

    do_on_call = do_release

    def do_declare_spirit(self):
        fields = {"master": self.magician(), "type": self.pick(TYPES), "force": self.upto(6, 1)}
        return fields | {"id": self.new_name()} | self.sometimes(0.4, services=3, bound=True)

    def do_finish(self):
        return {"worker": self.anyone(lambda c: c.work)}

    do_abandon = do_finish

    # Weapons

    def do_attack(self):
        c, weapon = self.get(self.anyone(is_conscious)), self.pick(ARMORY.values())
        fields = {"attacker": c.id, "weapon": weapon.id, "reload": bool(weapon.rounds)}
        if c.sheet.passes:
            fields |= self.sometimes(0.3, tornado=True, weak_spot=True)
        if "full" in weapon.modes:
            fields |= self.sometimes(0.6, suppress=True)
        fields |= self.sometimes(0.1, two_weapons=True, in_melee=True, reveal=True, service=True)
        if self.chance(0.1):
            return {"attacker": c.id, "astral": True, "targets": [{"id": self.anyone()}]}
        if self.table.state.machines() and self.chance(0.4):
            through = {"attacker": self.hacker(), "through": self.machine(), "reload": True}
            at_one = fields | {"targets": [{"id": self.machine()}]}
            return self.pick((through | {"targets": [{"id": self.anyone()}]}, at_one))
        if self.chance(0.05):
            return fields | {"structure": self.pick((0, 4, 16))}
        if self.chance(0.15):
            return fields | {"barrier": self.running("mana_barrier", "physical_barrier")}
        many = weapon.blast or "tornado" in fields or "suppress" in fields
        ids = self.several(3 if many else 1, [c.id])
        fields["targets"] = [{"id": id} | self.sometimes(hits=5, distance=9) for id in ids]
        return fields | self.sometimes(range=weapon.range) | self.dice(c.id, *ids)

    def do_reload(self):
        return {"who": self.anyone(is_conscious), "weapon": "heavy_pistol"}

    def do_point(self):
        who = self.anyone(lambda c: c.sheet.passes and is_conscious(c))
        use = self.pick(("quick", "anticipation", "harassment", "zen"))
        return {"who": who, "use": use, "target": self.anyone()}

    # The Matrix, machines and planes

    def node(self, *kinds):
        return self.pick(n.id for n in all_nodes(self.table.state) if n.kind in kinds or not kinds)

    def machine(self):
        return self.pick(self.table.state.machines()).id

    def hacker(self):
        return self.anyone(lambda c: is_conscious(c) and (c.sheet.deck or c.ic))

    def do_icon(self):
        kind = self.pick(("network", "host", "device", "device", "file", "ic"))
        fields = {"name": self.new_name(), "kind": kind, "rating": self.upto(5, 1)}
        if kind == "device":
            fields |= {
                "structure": self.upto(8),
                "weapons": ["submachine_gun"],
                "owner": self.anyone(),
            }
        return fields | self.sometimes(0.4, on=self.node(), hidden=True, side=self.pick(SIDES))

    def do_network(self):
        kinds = ("host", "ic", "file")
        icons = [{"id": kind, "name": self.new_name(), "kind": kind, "rating": 2} for kind in kinds]
        icons[1:] = [icon | {"on": "host"} for icon in icons[1:]]
        return {"icons": icons, "side": self.pick(SIDES)} | self.sometimes(hidden=True)

    def do_hack(self):
        who, action = self.hacker(), self.pick(ACTIONS)
        fields = {"who": who, "action": action, "target": self.node(*ACTIONS[action].kinds)}
        if action in ("reboot", "format"):
            fields |= self.pick(({}, {"target": self.anyone(), "weapon": "heavy_pistol"}))
        return fields | self.sometimes(level="admin", distance=500, zone=1) | self.dice(who)

    def do_cybercombat(self):
        who = self.hacker()
        return {"attacker": who, "target": self.node()} | self.dice(who)

    def do_enter(self):
        return {"who": self.hacker(), "network": self.node("network", "host")}

    def do_leave(self):
        return {"who": self.anyone(lambda c: c.persona.inside)}

    def do_untap(self):
        c = self.get(self.anyone(lambda c: c.persona.taps))
        return {"who": c.id, "target": self.pick(c.persona.taps)}

    def do_plane(self):
        mine = [m for m in self.table.state.machines() if m.owner]
        if mine and self.chance(0.5):
            machine = self.pick(mine)
            return {"who": machine.owner, "to": "vr", "machine": machine.id}
        return {"who": self.anyone(is_conscious), "to": self.pick(get_args(Plane))}

    def do_edit_icon(self):
        changes = self.sometimes(0.3, boxes=self.upto(2), restore=True, cipher=2, rating=1)
        more = self.sometimes(0.1, on=self.node(), hidden=self.chance(0.5), overwatch=4)
        return {"target": self.node()} | changes | more

    def do_remove(self):
        icons = list(self.table.state.icons)
        return {"target": self.pick(icons) if icons and self.chance(0.4) else self.anyone()}

    # The GM's last word

    def do_edit(self):
        c = self.get(self.anyone())
        sheet = msgspec.to_builtins(c.sheet) | self.sometimes(
            0.3,
            body=self.upto(3),
            charisma=self.upto(7, 1),
            monitors=self.pick(("two", "single")),
            skills={"dodge": 2},
            mentor={"category": "combat"},
            totem={"type": "air"},
            magic=0,
            qualities=["reach"],
            weapons=["bow"],
            spells=["heal"],
            tradition="shamanic",
            initiative=None,
            edge=1,
            deck=self.upto(2),
            commlink=0,
            rig=0,
        )
        return {"target": c.id} | self.sometimes(
            sheet=sheet,
            side=self.pick(SIDES),
            hidden=not c.hidden,
            reserve=not c.reserve,
            astral=True,
            physical=self.upto(10),
            stun=self.upto(8),
            dead=not c.dead,
            edge=0,
            acted=self.chance(0.5),
            note=self.anyone(),
            rounds={"heavy_pistol": 1},
        )

    def do_weapon(self):
        weapon = {"id": self.pick(("bow", "taser")), "skill": "pistols", "damage": 5}
        weapon |= self.sometimes(0.5, modes=["semi"], range=20, rounds=4, kind="stun", piercing=2)
        return {"target": self.anyone(), "weapon": weapon}

    def do_edit_spirit(self):
        changes = self.sometimes(0.4, services=self.upto(3), force=2, bound=self.chance(0.5))
        return {"spirit": self.spirit(lambda ties: True), "master": self.anyone()} | changes

    def do_settings(self):
        house = self.sometimes(
            0.3,
            uncapped_bonuses=True,
            direct_ignores_armor=True,
            wounds_add_up=True,
            sustain_penalty=2,
            defense_joins_dodge=True,
            round_seconds=90,
            cap_net_hits=True,
            old_school="extras",
        )
        times = self.sometimes(0.3, clock=self.upto(200_000), sunrise=self.upto(86_399))
        return {"house": house} | times

    def do_note(self):
        return {"text": f"Watch {self.anyone()}"}

    def do_end(self):
        stay = self.people(lambda c: self.chance(0.9))
        return self.sometimes(0.5, stay=stay) if self.chance(0.4) else None

    def do_refresh(self):
        c = self.get(self.anyone(lambda c: not c.spirit))
        return {"sheets": {c.id: msgspec.to_builtins(c.sheet) | {"armor": c.sheet.armor + 1}}}

    def do_rest(self):
        mended = {"stun": 9, "physical": self.upto(9), "edge": True, "matrix": True, "reload": True}
        return {"targets": self.people()} | mended

    def do_award(self):
        sums = {"karma": self.upto(9, 1)} | self.sometimes(
            0.5, nuyen=1201, share=True, reason="Job"
        )
        return {"targets": self.several(3)} | sums

    def do_pay(self):
        terms = self.sometimes(share=True, payer=self.anyone(), reason="Rent")
        return {"targets": self.several(3), "nuyen": self.upto(900, -500)} | terms

    def do_item(self):
        item = {"name": self.pick(("Medkit", "medkit", "Clip")), "count": self.upto(3, -1)}
        return {"target": self.anyone()} | item | self.sometimes(price=50, to=self.anyone())

    def do_advance(self):
        c = self.get(self.anyone())
        ratings = {"reaction": c.sheet.reaction + 1, "dodge": c.sheet.skill("dodge") + 2}
        gains = {"spells": [self.pick(GRIMOIRE)], "knowledges": ["Seattle"], "nuyen": 2500}
        gains |= {"ratings": ratings, "qualities": ["reach"], "karma": 3}
        return {"who": c.id} | self.sometimes(0.4, **gains)

    def do_bring(self):
        source, self.earlier = self.earlier, self.table.state
        fields = {"source": msgspec.to_builtins(source), "side": self.pick(SIDES)}
        return fields | self.sometimes(0.3, clock=True, join=True)
