"""Commands that summon, bind, banish and order spirits."""
