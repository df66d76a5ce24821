"""The kinds of things the core can say. They are saved and printed, so none is ever renamed."""

# Written by python -m tests.tools.renew, from the sentences in sr54/words.

from typing import Literal

# fmt: off
EventKind = Literal[
    "acts_first", "amended", "armed", "attacks", "awarded", "banished", "banishes", "barrier_hit",
    "binds", "bled", "bound", "brought", "came_to", "casts", "casts_at", "clock_set", "completed",
    "condition", "condition_cover", "condition_ended", "condition_modifier", "controls",
    "declared_spell", "defends", "defends_nobody", "defense_broken", "defense_ended", "delayed",
    "designed", "designed_cantrip", "died", "dispels", "dispels_unknown", "disrupted", "dodges",
    "down", "drain_to_come", "drained", "dying", "edge_burned", "edge_refreshed", "edge_spent",
    "edited", "edited_spell", "fight_ended", "first_aid", "founded", "given_turn", "group_test",
    "healed", "hides", "holds", "holds_antitoxin", "holds_barrier", "holds_concealment",
    "holds_control", "holds_detection", "holds_hands", "holds_levitation", "holds_mana_barrier",
    "holds_modifier", "holds_probe", "holds_relief", "holds_situational", "holds_skill",
    "holds_storm", "holds_weakening", "in_secret", "in_sight", "initiative", "joined",
    "karma_spent", "keeps_footing", "lasts_next_turn", "lasts_rounds", "learned", "left",
    "light_back", "maneuver", "marked", "missed", "more_damage", "new_master", "no_drain",
    "nobody_can_act", "noted", "object_damaged", "old_school", "on_call", "opposes", "ordered",
    "ordered_remote", "out_of_sight", "overcasts", "passed_out", "pelts", "performs", "poisoned",
    "refreshed", "released", "reloaded", "reminder", "reminder_dropped", "reminder_set", "removed",
    "rerolled", "research_failed", "researched", "resists", "revealed", "ritual_lands", "rolled",
    "round", "services_won", "setting", "spell_ended", "spell_gone", "spell_weakened", "spent_away",
    "spilled", "spirit_arrived", "spirit_done", "spirit_expired", "spirit_faded", "stable",
    "stepped_in", "still_owes", "strikes_back", "struck", "summons", "suppresses",
    "suppresses_zone", "tests", "turn", "under_threshold", "unpoisoned", "unreadable_line",
    "waited", "wall_broken", "wall_hit", "work_abandoned", "work_failed", "work_hours",
    "work_rounds", "wounded",
]
WarningKind = Literal[
    "action_spent", "acts_while_working", "banishes_own", "bonus_capped", "buys_no_hit",
    "condition_left_behind", "defense_still_used", "delays_after_acting", "drain_breaks_defense",
    "drain_drops", "drain_not_healed", "helper_too_weak", "more_hits_than_dice", "no_service_kept",
    "no_service_ordered", "no_successes", "no_such_roll", "not_dying", "out_of_turn",
    "players_side_stays", "replaces", "replaces_combatant", "replay_differs", "rolled_for_player",
    "spell_not_known", "split_loses_target", "split_shrunk", "too_little_karma", "turn_missed",
    "turn_owed", "unlearned", "zen_twice",
]
RefusalKind = Literal[
    "already_banished", "already_known", "already_started", "already_working", "attacks_self",
    "being_bound", "boxes_do_not_fit", "buying_is_off", "dead", "defense_over_skill",
    "defense_too_deep", "defense_too_wide", "drain_overspent", "duplicate_id", "former_master",
    "history_misfit", "id_mismatch", "in_the_book", "invalid", "invalid_line", "last_to_play",
    "list_too_long", "master_left", "named_twice", "needs_offerings", "needs_patient",
    "needs_toxin", "no_command_kept", "no_edge", "no_magic", "no_name", "no_points", "no_service",
    "no_spirit_types", "no_such_condition", "no_such_mode", "no_such_reminder", "no_such_step",
    "no_target", "nobody_has_the_turn", "not_a_cantrip", "not_a_shot", "not_a_spirit",
    "not_banished", "not_conscious", "not_delayed", "not_dying", "not_for_melee",
    "not_for_two_weapons", "not_its_master", "not_sustained", "not_their_turn", "not_utf8",
    "not_working", "nothing_changed", "nothing_to_insert", "nothing_to_redo", "nothing_to_undo",
    "once_a_round", "only_a_cantrip", "out_of_ammunition", "out_of_range", "outside_tradition",
    "over_the_most", "overcast_too_high", "overspent", "person_twice", "remote_needs_binding",
    "replay_fails", "roll_unclear", "round_is_past", "service_in_progress", "skip_not_later",
    "spirit_has_no_group", "step_too_old", "step_unreadable", "summon_unclear", "surprised",
    "takes_no_ammunition", "takes_no_turns", "target_or_barrier", "target_unclear",
    "time_overspent", "too_few_sides", "too_few_to_buy", "too_many_combatants", "too_many_dice",
    "too_many_targets", "totem_forbids", "two_ends", "unknown_casting", "unknown_combatant",
    "unknown_spell", "unknown_tradition", "unknown_weapon", "untrained", "wrong_spell",
]
# fmt: on
