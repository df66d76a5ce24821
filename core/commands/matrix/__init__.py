"""Commands for icons, hacking and cybercombat."""
