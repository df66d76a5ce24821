"""Every modal and screen, on the demo: how to open it, how to finish it, and what that logs."""

from typing import NamedTuple

from tests.tui.gm import GM, demo_file, lab_file


class Scene(NamedTuple):
    opening: str
    closing: str
    expected: str  # in the last line of the log, or on screen if nothing is logged
    setup: tuple = ()
    prelude: str = ""

    def gm(self, size=(80, 24)):
        return GM(demo_file(*self.setup), size).type(self.prelude)


class LabScene(Scene):
    """On the demo in all three worlds."""

    def gm(self, size=(80, 24)):
        return GM(lab_file(*self.setup), size).type(self.prelude)


def turn(id):
    return {"do": "turn", "target": id}


def running(spell, **successes):
    return {
        "do": "declare_spell",
        "caster": "elsa",
        "spell": spell,
        "successes": successes or {"": 3},
    }


ELSA, HEX = (turn("elsa"),), (turn("hex"),)
SUMMONING = (
    *HEX,
    {"do": "summon", "caster": "hex", "type": "air", "force": 3, "hits": 4, "spirit_hits": 1},
)
BANISHED = (
    {"do": "declare_spirit", "id": "wave", "master": "elsa", "type": "water", "force": 2},
    {"do": "banish", "caster": "hex", "spirit": "wave", "hits": 2, "spirit_hits": 0},
)
IDLE = ({"do": "complete", "spirit": "fire"},)
DYING = ({"do": "damage", "target": "paul", "boxes": 12},)
HURT = ({"do": "damage", "target": "ni", "boxes": 5},)
PRONE = ({"do": "condition", "targets": ["ni"], "name": "prone"},)
RIFLE = {
    "id": "ar",
    "name": "AK",
    "skill": "rifles",
    "damage": 8,
    "modes": ["burst", "full"],
    "range": 500,
    "rounds": 35,
}
ARMED = ({"do": "weapon", "target": "ni", "weapon": RIFLE}, turn("ni"))
SHOOTOUT = (
    {"do": "attack", "attacker": "ni", "targets": [{"id": "hex", "hits": 1}], "hits": 2},
    turn("hex"),
    {"do": "cast", "caster": "hex", "spell": "manabolt", "targets": [{"id": "ni"}], "hits": 3},
    turn("elsa"),
)
SCENE = {
    "heading": "Dock",
    "text": "Razor flees at *half* his boxes.",
    "loot": {"items": {"Medkit": 2}},
}
NOTED = ({"do": "prepare", "scene": SCENE},)
DUE = ({"do": "reinforce", "targets": ["hex"], "round": 1},)
TWO_DELAY = ({"do": "delay"}, {"do": "delay"})

TAPPING = (
    {"do": "hack", "who": "ni", "action": "tap", "target": "camera", "hits": 4, "defense_hits": 1},
)
INSIDE = ({"do": "enter", "who": "ni", "network": "small_host"},)
JUMPED_IN = (turn("dash"), {"do": "plane", "who": "dash", "to": "vr", "machine": "gun_drone"})
PROJECTING = (*ELSA, {"do": "plane", "who": "elsa", "to": "projecting"})

# fmt: off
SCENES = {
    "hack": LabScene("j a⏎ c→→→", "⏎ 5↓1 ⏎", "Overwatch +1, now 1. Ni has admin access to Camera."),
    "hack_again": LabScene("j", "⏎ 3↓0 ⏎", "Ni has a tap on Camera.", TAPPING),
    "hack_gun": LabScene("j r⏎ w", "⏎ 3↓1 ⏎", "Warden's Light pistol reboots"),
    "hack_hidden": LabScene("j sp⏎ any", "⏎ 2 ⏎", "Ni spots Records."),
    "hack_search": LabScene("j sea⏎ 6", "⏎ 4 ⏎", "Ni has 4 hits so far, of 6."),
    "cybercombat": LabScene("J", "⏎ 4↓3 ⏎", "Patrol IC takes 6 Matrix boxes (5 + 1): 6/6. Patrol IC crashes."),
    "ic_attacks": LabScene("a ⏎ 4↓2", "⏎", "Ni takes 5 Matrix boxes (3 + 2): 5/10.", (turn("patrol_ic"),)),
    "plane": LabScene("G", "⏎", "Ni is now in VR."),
    "jump_in": LabScene("G", "⏎", "Dash jumps into Gun drone.", (turn("dash"),)),
    "fire_machine": LabScene("Mf w", "⏎ 3↓1 ⏎", "Gun drone attacks Warden (Assault rifle).", (turn("dash"),)),
    "rigger_attacks": LabScene("a w", "⏎ 3↓1 ⏎", "Dash is at the controls of Gun drone.", JUMPED_IN),
    "shoot_machine": LabScene("a gun", "⏎ 5 ⏎", "Gun drone takes 5 boxes (4 + 1): 5/8.", (turn("guard-1"),)),
    "spell_at_machine": LabScene("c fireb⏎ gun", "⏎ 4 ⏎", "Gun drone takes 4 boxes", (turn("warden"),)),
    "club": Scene("a ⇤club⏎ h", "⏎ 3↓0 ⏎", "Ni attacks Hex (Improvised weapon).", (turn("ni"),)),
    "astral_attack": LabScene("a", "⏎ 4↓1 ⏎", "Air spirit 3 takes 4 stun (1 + 3).", PROJECTING),
    "matrix_menu": LabScene("M", "m", "Small host"),
    "add_ic": LabScene("Mi 5", "⏎", "IC joins."),
    "add_icon": LabScene("Ma ma⏎ Van⏎ 2⏎ 12⏎", "⏎", "Van joins."),
    "add_network": Scene("Ml la", "⏎", "Large host, Patrol IC, Hunter IC"),
    "enter_network": LabScene("Mn", "⏎", "Ni enters Small host."),
    "leave_network": LabScene("Mo", "⏎", "Ni leaves Small host.", INSIDE),
    "untap": LabScene("Mt", "⏎", "Ni closes the tap on Camera.", TAPPING),
    "matrix": LabScene("Mm", "⎋", "Ni taps", TAPPING),
    "edit_icon": LabScene("Me gun⏎ 2⇥3", "⏎", "Structure boxes: 0 → 3"),
    "edit_persona": LabScene("↓↓↓↓ d 6", "⏎", "Matrix boxes: 0 → 6"),
    "remove_icon": LabScene("Mx small", "⏎", "Small host leaves"),
    "save_network": LabScene("Ms small", "⏎", "Small host is in the library."),
    "forget_network": LabScene("Md ⏎␣", "⏎", "Night at the lab", prelude="Ms small⏎"),
    "alliances": LabScene("Fa ←", "⏎", "“corp” are now bystanders."),
    "damage": Scene("↓ d 5 s", "⏎", "Ni takes 5 stun."),
    "damage_azerty": Scene("d (", "⏎", "Brick takes 5 physical."),
    "heal": Scene("↓ h 2", "⏎", "Ni heals 2 physical.", HURT),
    "wait": Scene("t 9h ⏎ ␣", "⏎", "Paul Miller dies.", DYING),
    "step_in": Scene("W n", "⏎", "Ni steps in.", TWO_DELAY),
    "attack": Scene("a h", "⏎ 4↓1 ⏎", "Hex takes 6 physical (4 + 3 − Body 1).", (turn("ni"),)),
    "melee": Scene("a fi⏎ 1↓3", "⏎", "Brick takes 2 physical (4 + 2 − Body 2 − Armor 2)."),
    "grenade": Scene("a ⇤gre⏎ g1␣ g2⏎ ⏎9", "⏎ 2↓0↓1⏎", "Ganger 2 takes 5 physical (5 + 1 − Armor 1)."),
    "barrier": Scene("a barr⏎ 3", "⏎", "Physical Barrier takes 7 boxes (0 left).", (running("physical_barrier"),)),
    "suppress": Scene("bz b␣h⏎ 3↓1↓2", "⏎", "Hex: suppressed (−2).", ARMED),
    "reload": Scene("br", "⏎", "Ni reloads (Heavy pistol, 12).", (turn("ni"),)),
    "point": Scene("bp h⏎ p", "⏎", "Paul Miller: harassed (−2)."),
    "roll": Scene("r perc ⇥⇥ ni", "⏎ 5⏎", "Brick, Perception: 5 hits, threshold 8: failure."),
    "bare_pool": Scene("r ⏎ 6⏎ 3", "⏎", "Brick, pool: 3 hits, threshold 1: good success."),
    "condition": Scene("k blinded ⇥ -2 ⇥ ni", "⏎", "Brick: blinded (−2)."),
    "cover": Scene("↓ k heavy", "⏎", "Ni: heavy cover (−4 to ranged attacks on them)."),
    "darkness": Scene("k dark", "⏎", "Fire spirit 4: darkness (−4)."),
    "group_roll": Scene("↓ + r ⏎ 0↓2↓0↓3 s", "⏎", "Ni: surprised."),
    "group_damage": Scene("␣ ↓␣ d 6", "⏎", "Brick takes 2 physical (6 − Body 2 − Armor 2)."),
    "two_attributes": Scene("r charisma⏎ int", "⏎ 2⏎", "Brick, Charisma, Intelligence: 2 hits"),
    "sneak": Scene("↓↓↓↓↓ bh", "⏎ 3⏎", "Hex hides with 3 hits: Signature 5."),
    "remind": Scene("T police⏎ 5", "⏎", "Reminder for round 5: police"),
    "drop_reminder": Scene("bd", "⏎", "Reminder dropped: van", prelude="T van⏎⏎"),
    "wall": Scene("a wall⏎", "⏎ 3⏎", "Structure 4 takes 5 boxes, and breaks.", (turn("ni"),)),
    "reveal": Scene("a h⏎ 4↓1 ⏎", "y", "Ni comes into the open.", (turn("ni"),), "v"),
    "service": Scene("a h⏎ 4↓1 s", "⏎", "Elsamilie orders a service from Fire spirit 4.", (*IDLE, turn("fire"))),
    "lift": Scene("K", "⏎", "The condition “prone” ends for Ni.", PRONE),
    "surprise": Scene("bs run", "⏎", "Elsamilie: surprised."),
    "edge": Scene("↓↓↓ be", "⏎", "Paul Miller is stable.", DYING),
    "first_aid": Scene("bf ⏎ 2", "⏎", "Paul Miller is stable.", DYING),
    "toxin": Scene("bt 6", "⏎ 2⏎", "The toxin gets 2 hits on Brick: clear symptoms."),
    "weapon": Scene("bw ⏎ 5↓2", "⏎", "Brick carries Heavy melee weapon: damage 5, armor piercing 2."),
    "cast": Scene("c", "m⏎ h⏎ 4↓1⏎", "Hex takes 4 physical (2 + 3 − Body 1).", ELSA),
    "cast_targets": Scene("c f⏎ b␣ h␣ →", "⏎ 3↓1↓0 ⏎", "Overcast: +1 hit, DV 6.", ELSA),
    "cast_dice": Scene("c f⏎ b␣ h⏎ 5↓1↓0 →→", "⏎", "Drain: Elsamilie takes 2 stun.", ELSA),
    "cast_best_split": Scene("c ch⏎ h⏎ 3↓1 b", "⏎", "Chaos 1 on Hex: −1 to all tests. Drain: Elsamilie takes 1 stun.", ELSA),
    "cast_warning": Scene("c f⏎ h →→→→ ⏎", "⏎", "Elsamilie passes out.", ELSA),
    "cast_refused": Scene("c m⏎ h →→→→→ ⏎", "← ⏎⏎", "Overcast: +4 hits, DV 9.", ELSA),
    "cast_consent": Scene("c hea⏎", "⏎ 3⏎", "Ni heals 3 physical.", HURT + ELSA),
    "cast_object": Scene("c inv⏎ obj⏎ 3", "⏎ 4⏎", "Invisibility 2 on an object or place", ELSA),
    "cast_antidote": Scene("c anti⏎ ni⏎ 5", "⏎ 2⏎", "+2 Body against toxin 5. Drain: Elsamilie takes 3", ELSA),
    "cast_levitate": Scene("c levi⏎ b=⏎ 300", "⏎ 3⏎", "Levitate 2 on Brick: 8 m a round.", ELSA),
    "cast_cantrip": Scene("c li⏎ ⇥␣", "⏎", "Elsamilie casts Light.", ELSA),
    "player_rolls": Scene("c m⏎ p⏎", "1 ↑4 ⏎", "Paul Miller takes 3 physical (2 + 3 − Armor 2).", HEX),
    "hold_defense": Scene("c m⏎ ni⏎ 1↓h1", "⏎", "Ni resists (1 against 1).", HEX),
    "counter": Scene("c m⏎ ni⏎ x", "⏎ 3↓1↓2 ⏎", "Manabolt is gone from Ni.", HEX),
    "roll_edge": Scene("c m⏎ ni⏎ e", "⏎⏎", "Hex spends Edge (1 left).", HEX),
    "roll_modifier": Scene("c m⏎ ni⏎ m -3", "⏎ r ⏎", "Hex rolls again (try 2).", HEX),
    "situational": Scene("c m⏎ ni⏎ ↓␣", "⏎", "Hex casts Manabolt at Ni.", (running("control_emotions", hex=2), *HEX)),
    "dispel": Scene("x", "⏎ 3→ ⏎", "Hex's Chaos ends.", ELSA),
    "defend": Scene("f 2 p1 e1", "⏎", "Elsamilie protects Ni with 2 dice.", ELSA),
    "grimoire": Scene("g barr", "⏎ ⏎ 2⏎", "Mana Barrier: 4 m, Structure 4, 4 boxes left", ELSA),
    "drop": Scene("md ch", "⏎", "Hex's Chaos ends."),
    "use_spell": Scene("mu ⏎ kneel", "⏎", "Elsamilie commands Brick through Control Thoughts.", (running("control_thoughts", brick=2),)),
    "pelt": Scene("mu ⏎⏎ 0", "⏎", "Hex takes 3 physical (1 + 3 − Body 1).", (running("poltergeist", hex=3),)),
    "notice": Scene("mu ⇥␣", "⏎ 2⏎", "Elsamilie, Clairvoyance: 2 hits", (running("clairvoyance"),)),
    "handle": Scene("mu ⏎ pist", "⏎ 1⏎", "Elsamilie, Magic Fingers: 1 hit", (running("magic_fingers"),)),
    "sight": Scene("ms", "⏎", "Elsamilie loses sight of Paul Miller."),
    "overview": Scene("mm", "", "done in 6 rounds", SUMMONING),
    "ritual": Scene("mr ch⏎ b⏎ ␣⇥ ni", "⏎ 5↓1↓→→ ⏎", "Elsamilie's ritual takes 6 hours.", ELSA),
    "finish": Scene("mf", "⏎", "Air spirit 3 arrives, owing 3 services.", SUMMONING),
    "abandon": Scene("ma", "⏎", "Hex's summoning is broken off. Drain: Hex takes 1 stun.", SUMMONING),
    "declare_spell": Scene("mn combat⏎ p⏎ 3", "⏎", "Combat Sense 3 on Paul Miller: +3 to Dodge."),
    "edit_spell": Scene("me ch⏎ 4", "⏎", "Chaos 4 on Paul Miller: −4 to all tests."),
    "design": Scene("mw Frost␣wave⏎ ⏎ ↓⏎ ↓⏎ 1", "⏎", "New spell Frost wave: DV 6; formula 15000 ¥"),
    "research": Scene("mo e⏎ fireb⏎ 5", "⏎", "one part in 4 of Fireball, in 7 days."),
    "cantrip": Scene("mc Chill⏎ Cools␣a␣drink", "⏎", "New cantrip Chill."),
    "learn": Scene("ml comp", "⏎", "Elsamilie's study takes 6 hours."),
    "tradition": Scene("mt Voodoo⏎ man␣ Loa⏎ off␣", "⏎", "New tradition Voodoo: Man, Loa."),
    "summon": Scene("ss a⏎ ␣⏎ 5", "⏎ 4↓1⏎", "Drain at the end: 1 physical.", ELSA),
    "summon_dice": Scene("ss a⏎ 3⏎ 6↓1↓ →→→", "⏎", "2 services won. Hex's summoning takes 4 rounds.", HEX),
    "order": Scene("so guard␣Ni", "⏎", "Elsamilie orders Fire spirit 4: “guard Ni”.", IDLE),
    "complete": Scene("sc", "⏎", "Fire spirit 4 completes a service (1 left)."),
    "banish": Scene("sb", "⏎ 3↓1⏎", "Fire spirit 4 is banished", HEX),
    "take": Scene("st", "⏎ 3↓1⏎", "Water spirit 2 arrives, owing 2 services.", BANISHED + HEX),
    "bind": Scene("sl", "⏎ 5↓3⏎", "Elsamilie's binding takes 12 hours.", ELSA),
    "release": Scene("sr", "⏎", "Fire spirit 4 is released."),
    "on_call": Scene("sw", "⏎", "Fire spirit 4 waits on call.", IDLE),
    "declare_spirit": Scene("sn e⏎ 3⏎ 4 ↓␣", "⏎", "Earth spirit 3 arrives, owing 4 services."),
    "edit_spirit": Scene("se 5", "⏎", "Fire spirit 4, Services: 2 → 5."),
    "add": Scene("i", "sec⏎ 2⏎", "Security guard 1, Security guard 2 join."),
    "improvise": Scene("I Barman:␣pool␣5,␣initiative␣2,␣armor␣1", "⏎", "Barman joins."),
    "typed_lines": Scene("I side:␣corp;␣2␣Security␣guard:␣light␣cover", "⏎", "Security guard 1, Security guard 2 join."),
    "reinforce": Scene("pb 4", "⏎", "Due in round 4: Brick."),
    "suggest": Scene("Z", "⏎ 1⏎", "Brick attacks"),
    "scene": Scene("S", "", "Razor flees at half his boxes.", NOTED),
    "loot": Scene("Fs o ni", "⏎", "Ni gets 2 × Medkit, and has 2.", NOTED),
    "read_notes": Scene("N nowhere.md ⏎", "", "nowhere.md: there is no such file."),
    "view": Scene("↓↓↓↓ ⏎", "", "Cast    9  Intelligence 5 + Spellcasting 4"),
    "edit": Scene("e 4 d2", "⏎", "Brick, Physical: 0 → 4. Brick, Drain boxes: 0 → 2."),
    "edit_sheet": Scene("E ↓↓↓5", "⏎", "Elsamilie, Agility: 1 → 5.", ELSA),
    "note": Scene("o owes␣[Paul]", "⏎", "Brick, Note: none → owes [Paul]."),
    "new_sheet": Scene("pn Zed⏎␣ 4352⏎ pis4 do", "3⏎ hp⏎", "Zed joins."),
    "import": Scene("pw nowhere.json ⏎", "", "nowhere.json: there is no such file."),
    "initiative": Scene("pi 1", "⏎", "Brick now has initiative 1."),
    "save_sheet": Scene("ps", "⏎", "Brick is in the library."),
    "forget_sheet": Scene("pd ⏎␣", "⏎ pd", "The library has no sheet of yours.", prelude="ps⏎"),
    "log": Scene("l ↑", "", "Charisma 3 + defense 2 = 5", ELSA, "c m⏎ h⏎⏎ n"),
    "log_undo": Scene("l brick ↑ ⇥u", "⏎", "Ni takes 5 physical.", HURT, "d2⏎ n d1⏎ ↑d3⏎"),
    "correct": Scene("R", "ni,␣2⏎ 4⏎⏎ l↑↑↑", "Amended. It said: Ni attacks Hex", SHOOTOUT),
    "log_menu": Scene("l ⇥", "s⏎", "Hex casts Manabolt at Ni.", SHOOTOUT),
    "amend_form": Scene("l ↑↑↑⏎ ⎋", "b⏎⏎⏎ l↑↑↑", "Ni attacks Brick", SHOOTOUT),
    "amend_review": Scene("l ↑↑↑⏎ 9⏎", "␣⏎", "Elsamilie has the turn.", SHOOTOUT),
    "from_the_start": Scene("E ↓␣ ↓↓↓↓↓↓↓↓↓ 3⏎", "⏎ l", "Hex, Armor: 0 → 3.", SHOOTOUT, "↓"),
    "keep_undone": Scene("d1⏎", "⏎⏎ l", "5/5", SHOOTOUT, "uuuu"),
    "log_note": Scene("L The␣van␣arrives", "⏎", "Note: The van arrives"),
    "end": Scene("Fe brick␣", "⏎", "The fight ends. Hex, Ganger 1, Ganger 2, Ganger 3 leave."),
    "summary": Scene("Fs", "", "Hex · dealt 3, took 4", SHOOTOUT),
    "award": Scene("Fk 5⏎ 8␣000", "⏎", "Ni gains 5 karma, and has 5. Ni gets 8,000 nuyen, and has 8,000."),
    "advance": Scene("↓ $a rea", "⏎", "Ni, Reaction 4 → 5: 5 × 5 = 25 karma by the book.", ({"do": "award", "targets": ["ni"], "karma": 30},)),
    "pay": Scene("$p 1,200 ⇥␣ ⏎ Loot", "⏎", "Ni gets 400 nuyen, and has 400."),
    "item": Scene("↓ $i Medkit⏎ 2⏎ 500", "⏎", "Ni gets 2 × Medkit, and has 2. Ni pays 500 nuyen, and has −500."),
    "keep_party": Scene("FP", "⏎", "This fight now counts for the party."),
    "spend_karma": Scene("↓ FK 3", "⏎", "Ni spends 3 karma."),
    "players": Scene("Fp gang", "⏎", "Players' side: none → gang."),
    "alias": Scene("pl Big␣man", "⏎", "Brick, Alias: none → Big man."),
    "peek": Scene("V", "", "Chaos −2", SHOOTOUT),
    "rehearse": Scene("H →", "⏎", "Ganger 4 joins."),
    "rehearse_listed": Scene("Fo H ←", "⏎", "Ganger 3 leaves."),
    "sample_fight": Scene("H l", "", "Brick attacks"),
    "party": Scene("P", "⏎", "are brought in.", prelude="d2⏎ Fo n Lab⏎"),
    "refresh": Scene("pu", "⏎", "Brick 2, Agility: 3 → 5.", prelude="ps⏎ i brick⏎⏎ ⎋ E↓↓↓5⏎ ps⏎"),
    "rest": Scene("Fr run⏎ ⏎ 3⏎ ␣", "⏎", "Ni heals 3 physical.", HURT),
    "bring": Scene("Fb ⏎", "⏎", "are brought in.", prelude="Fo n Lab⏎"),
    "house_rules": Scene("Fh ␣", "⏎", "Bonuses are not capped: no → yes."),
    "settings": Scene("Fn ↓↓⌧23h30", "⏎", "The clock is set to 23:30"),
    "copy": Scene("Fc ␣II", "⏎", "Dockside ambush II"),
    "timer": Scene("FT 45", "⏎ FT", "45"),
    "theme": Scene("Ft light", "⏎ Ft", "►sr54-light"),
    "palette": Scene(": another␣like", "⏎", "Brick 2 joins."),
    "battle_menu": Scene("b", "⏎⏎", "Ganger 3: surprised."),
    "money_menu": Scene("$", "p 50⏎⏎", "Ni gets 50 nuyen, and has 50."),
    "magic_menu": Scene("m", "f", "No summoning, binding or ritual is under way."),
    "spirits_menu": Scene("s", "↓↓⏎⏎", "completes a service"),
    "people_menu": Scene("p", "r", "Brick, In reserve: no → yes."),
    "encounter_menu": Scene("F", "o", "runners 4, gang 5"),
    "phones": Scene("Q", "⇥0⏎", "Scan the code"),
    "help": Scene("?", "", "Next turn, or start the fight"),
    "help_in_modal": Scene("c?", "", "Each hit of overcasting adds 2 to the DV."),
    "empty": Scene("", "", "Nobody is here yet.", prelude="Fo n Lab⏎"),
    "encounters": Scene("Fo", "↓⏎", "Round 1", prelude="Fo n Lab⏎"),
    "next_fight": Scene("Ff Lab", "⏎", "are brought in.", prelude="n Fe⏎ ⎋"),
    "new_party": Scene("Fo P Night␣shift", "⏎", "The players can type their own sheets"),
    "new_encounter": Scene("Fo n The␣lab", "⏎", "The lab"),
    "copy_encounter": Scene("Fo c ␣II", "⏎", "›Dockside ambush II"),
    "rename": Scene("Fo r ⌧Pier␣9", "⏎⏎", "Name: Dockside ambush → Pier 9."),
    "restore": Scene("Fo d u", "⏎", "›Dockside ambush"),
}

# Actions that need no modal
AT_ONCE = {
    "next": Scene("n", "", "Ni has the turn."),
    "undo": Scene("u", "", "Undone: Ni takes 5 physical.", HURT),
    "redo": Scene("U", "", "Ni takes 5 physical.", HURT, "u"),
    "delay": Scene("w", "", "Brick delays. Ni has the turn."),
    "same_attack": Scene("A", "⏎", "Ganger 2 attacks Ni (Light pistol).", (turn("ganger-1"), {"do": "initiative", "target": "ganger-2", "score": 9}, {"do": "end"}, turn("ganger-2"), {"do": "attack", "attacker": "ganger-1", "targets": [{"id": "ni"}]})),
    "arrive": Scene("B", "", "Hex arrives.", DUE),
    "lurk": Scene("ph", "", "Brick, Hidden until they act: no → yes."),
    "tactics": Scene("Fw", "", "The foes play well: no → yes."),
    "hide": Scene("v", "", "Brick, Hidden: no → yes."),
    "remove": Scene("X", "", "Brick leaves the encounter. Ni has the turn."),
    "fold": Scene("z", "", "Ganger ×3"),
    "clone": Scene("↑ pc", "", "Ganger 4 joins."),
    "reserve": Scene("↓ pr", "", "Ni, In reserve: no → yes."),
    "give_turn": Scene("↓ pt", "", "The GM gives Ni the turn."),
    "demo": Scene("Fo d e", "", "hold the door"),
    "delete": Scene("Fo d", "", "Dockside ambush is in the trash."),
    "proposal": Scene("y", "", "No proposal is waiting."),  # played in tests/sr54/phones
    "decline": Scene("Y", "", "No proposal is waiting."),
    "open": Scene("Fo ⏎", "", "Round 1"),
}
# fmt: on
