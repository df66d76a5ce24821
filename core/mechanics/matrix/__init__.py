"""Icons, networks, personas and machines."""
