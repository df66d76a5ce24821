"""Who can take each action, with which choices, and which of them a form starts on.

The GM's forms ask about the true fight, and the phones about the fight that the players know. The
GM may go beyond what is offered, since the rules mostly warn.
"""
