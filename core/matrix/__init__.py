"""The Matrix and machines: icons, hacking, cybercombat and rigging."""
