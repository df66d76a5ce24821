"""The short rules help for each form. The manual has the rules in full."""

_SPLIT = (
    "Each net hit can take 1 off the Drain, shorten a summoning or a ritual, or be kept for the "
    "effect. You choose after the roll."
)
_SPIRIT_DRAIN = (
    "The DV is the spirit's hits, at least 1. The Drain is physical if Force is over Magic."
)

# fmt: off
RULES: dict[str, tuple[str, ...]] = {
    "tests": (
        "Roll attribute + skill in dice; each 5 or 6 is a hit. Bonuses only cancel penalties.",
        "A simple test succeeds when it reaches its threshold. An opposed test needs more hits "
        "than the other side.",
        "Where no skill fits, an attribute test rolls two attributes, or one twice.",
        "A helper adds half their skill, if that skill is at least the size of the team.",
    ),
    "edge": (
        "A point of Edge adds Edge dice whose sixes roll again, rerolls the misses, or acts first "
        "for a round. For dice rolled at the table, type the final hits.",
        "Burning lowers the rating for good. It buys any of those, 4 net hits, or surviving a "
        "death.",
    ),
    "initiative": (
        "Initiative is Reaction + 3 per extra pass, with Intelligence instead in astral space. "
        "Ties go to Edge, then Reaction, then whoever joined first.",
        "Everyone has one turn and one action a round. Someone who delays can step in later, and "
        "gets a last call before the round ends.",
    ),
    "damage": (
        "Boxes skip Body and armor unless you tick that. Stun past its monitor becomes physical.",
        "Under 9 boxes left is −1 to every test, under 6 is −2, under 3 is −4.",
        "The GM's healing clears ordinary physical boxes first, then those from Drain.",
    ),
    "dying": (
        "The dying gain 1 overflow a minute, and die when it reaches Body + Charisma.",
        "First aid is Intelligence + First aid. Hits add up over tries until they reach the "
        "overflow, and the patient is then stable.",
    ),
    "toxins": (
        "A toxin rolls its rating, less the target's Body and Antidote. The more hits, the worse "
        "the symptoms.",
    ),
    "conditions": (
        "A condition's modifier enters all of the bearer's tests. It can end with someone's turn.",
        "Cover counts against ranged attacks at its bearer, and poor light against theirs.",
        "The surprised cannot attack or dodge, and roll Reaction alone in melee, until the round "
        "ends.",
    ),
    "casting": (
        "Roll Intelligence + Spellcasting. Each hit of overcasting adds 2 to the DV.",
        "An unwilling target resists with Charisma + defense dice, or dodges an Indirect spell "
        "with Agility + Dodge. Otherwise the test is simple, and successes are the margin + 1.",
        _SPLIT,
        "Damage is the spell's + the margin, less Body and armor. The Drain is due even on "
        "failure.",
    ),
    "rituals": (
        "A ritual is a casting with Rituals that takes 12 − Magic hours. Helpers add half their "
        "skill, and the whole team takes the Drain, spotter included.",
        _SPLIT,
    ),
    "defense": (
        "Share out as many dice as Counterspelling: at most Magic each, to at most Magic people.",
        "They join the resistance to a spell, then are gone until the protector's next turn. "
        "They need line of sight.",
        "The defense ends if the protector falls, or takes more boxes at once than their Charisma.",
    ),
    "dispelling": (
        "Roll Intelligence + Counterspelling. Each hit kept takes 1 success off every target, and "
        "the spell is gone where none is left.",
        "The DV is half the spell's. All hits but the first can be spent on Drain.",
    ),
    "sustaining": (
        "A sustained spell costs nothing, and lasts until it is dropped or dispelled, or its "
        "caster falls. Of two castings on one target, the stronger counts.",
        "Control spells use the caster's action. Poltergeist attacks once a round. A barrier is "
        "a target in the attack form.",
    ),
    "works": (
        "A long work is rolled at the start; its effect and Drain land at the end. Finishing it "
        "now leaves the clock alone. Abandoned, it has no effect and still drains.",
    ),
    "design": (
        "A new spell has DV 2, changed by its range, target, damage and complexity (simple 0, "
        "medium 1, complex 2 or more). Its formula costs 2,500 ¥ per point of DV.",
        "Writing it takes one Intelligence + Arcana test per 2,500 ¥, each from a month down to "
        "a day as net hits rise.",
    ),
    "cantrips": (
        "A cantrip has no roll and no Drain, and changes no number. Learning one takes 6 hours "
        "and 1 karma.",
    ),
    "traditions": (
        "A tradition lists the spirits that can be summoned; type a name for a new type.",
        "Domain-bound and Summoner-bound spirits stay within Force × 10 m of their domain or "
        "master. Long summoning lasts to the later of sunrise and sunset. Offerings need a "
        "prepared place.",
    ),
    "summoning": (
        "Charisma + Summoning against Force; each net hit kept is a service. It takes 12 − Magic "
        "rounds, or one round for a banished spirit.",
        _SPIRIT_DRAIN,
        _SPLIT,
    ),
    "banishing": (
        "Charisma + Banishing, less the summoner's Magic, against Force. Each net hit kept "
        "cancels a service. With none left the spirit lingers to the end of the next round.",
        _SPIRIT_DRAIN,
    ),
    "binding": (
        "Charisma + Binding against 2 × Force, over 12 − Magic + Force hours. It wipes temporary "
        "services; each net hit kept is a permanent one. Success costs Force in karma.",
        _SPIRIT_DRAIN,
    ),
    "services": (
        "A spirit does one service at a time, and leaves after the last. Unless bound, it also "
        "leaves at sunrise or sunset, and does no remote service.",
    ),
    "attacks": (
        "A shot is Agility + skill against Reaction + Dodge. In melee both roll Agility + skill, "
        "and the loser takes the damage.",
        "Damage is the weapon's + net hits, less Body and armor. A blast loses 1 per meter.",
        "Suppressive fire is a simple test whose net hits are a penalty until the shooter's next "
        "turn. Each target takes the weapon's damage, less their dodge hits.",
    ),
    "points": (
        "Each extra pass gives an action point a round. What it buys lasts until the spender's "
        "next turn. Weak spot and Tornado are tick-boxes in the attack form.",
    ),
    "time": (
        "Passing time changes neither round nor turn. The dying bleed, long works land, and "
        "spirits expire. Setting the clock passes no time.",
    ),
    "party": (
        "The party lives here between fights. There is no turn order, and all else works as in a "
        "fight: the log, undo and the phones.",
        "Ending a fight brings the party back here, and the next fight takes it from here.",
    ),
    "money": (
        "Nuyen and items change by steps, so the log is the ledger. Too little money is a warning, "
        "and leaves a debt. Of a shared sum, the odd nuyen go to the first listed.",
        "An item is a name and a count, with no rule of its own. Only its owner's phone shows it.",
    ),
    "advancement": (
        "A point of an attribute costs 5 × the new rating. A point of a skill costs 2 × the new "
        "rating, or 1 × if two others of its group have it, or nothing if three have.",
        "A spell or a knowledge costs 5, and 1 karma buys 2,500 nuyen. You can name any price. Too "
        "little karma is a warning, and leaves a debt.",
    ),
    "aftermath": (
        "Those who stay, or are brought from another encounter, keep their wounds, Edge, spells, "
        "spirits and long works. What was tied to a turn ends.",
        "Only one fight at a time counts for the party. No other changes it unless you say so.",
    ),
    "house": ("House rules are saved with the encounter, and can be switched in mid-fight.",),
    "sheets": (
        "Physical has 10 + Body boxes, stun 8 + Charisma/2. A single monitor has 9 + Charisma/2 "
        "+ Body. For someone who rolls their own dice, the tracker waits for the hits.",
        "An extra rolls one pool for every fight test, and resists spells with half of it.",
    ),
    "notes": (
        "A line is a count, a name, any sheet of the library in parentheses, a colon, and parts "
        "with commas between them. A part is a term with its figure, a weapon, a spell or a state.",
        "With “pool 7” it is an extra. A semicolon starts another line: side: corp; 3 Ganger.",
        "Reinforcements wait in reserve until their round. You then bring them in or put them off.",
    ),
    "corrections": ("Any number can be set by hand. Each edit is logged, and can be undone.",),
    "amending": (
        "Any of the last 500 steps can be replaced or removed, or have another put before it. The "
        "later steps are then played again, with their own dice and typed hits.",
        "Turns pass as they did. A step that can no longer be played is left out only if you tick "
        "it. One undo takes the whole amendment back.",
    ),
    "rehearsing": (
        "The tracker plays the fight from where it stands, and rolls for everyone. The save and "
        "its dice do not change. ± is the margin of error, 19 times in 20.",
        "The careless attack a foe drawn by lot, with what deals the most boxes. Those who play "
        "well focus on the most dangerous for their boxes, and use Edge, points and more magic.",
        "IC and hackers fight each other first. Then a hacker goes for guns and drones. A side "
        "with only icons left has lost. Allies win together, and bystanders stay out of it.",
        "Down is out of the fight at its end, the dying and the dead included.",
    ),
    "hacking": (
        "Roll Intelligence + a skill. The deck's rating is a bonus, which cancels noise, open "
        "taps, trodes and a spam or static zone.",
        "An illegal action must beat the icon's defense, and reach any threshold. Win or lose, the "
        "defense's hits add to the hacker's Overwatch, which only the GM sees.",
        "A device defends with its rating or its server's, and a persona with Intelligence + its "
        "deck or commlink. A weapon is a device, slaved to its bearer.",
    ),
    "icons": (
        "Every icon has one rating, and can be slaved to a server. A file is on a device. An IC "
        "runs on a host, takes turns on its rating, and has no body.",
        "A monitor has 2 boxes for each point of rating. A full one crashes the icon, until the GM "
        "clears its boxes.",
        "Overwatch is carried into a network. Leaving gives back the score from outside, and the "
        "network remembers its own.",
    ),
    "cybercombat": (
        "Both sides roll Intelligence + Cybercombat, and an IC twice its rating. The loser marks "
        "the winner's deck or rating + the net hits. Body and armor do not count.",
        "A device or a commlink only rolls its defense, and never strikes back. Its hits add to "
        "Overwatch.",
    ),
    "planes": (
        "In VR or projecting, Intelligence replaces Reaction for initiative, and the body cannot "
        "defend itself. A deck's passes count in VR only.",
        "A rigger in a machine is in VR, with a pass for each point of the rig, and twice its "
        "rating as a bonus with that machine.",
        "A change of plane uses the turn's action. Passing out brings anyone back.",
    ),
    "astral": (
        "Both sides roll Intelligence + Astral combat. The winner deals half their skill + the net "
        "hits as stun, and a spirit its usual blow. Body and armor do not count.",
        "Each side must be a spirit, perceiving or projecting.",
    ),
    "phones": (
        "A seated player is asked for their rolls, and can propose a move. Only your Enter changes "
        "the fight, and you can always type or roll the hits yourself.",
        "Whoever has the link sees the fight as the players know it, and can take a free seat. "
        "Only you give away a taken one. Renewing the links shuts everyone out until they scan "
        "the new code.",
    ),
    "undo": ("The last 500 steps can be undone, even after quitting. The log is kept whole.",),
}
# fmt: on
