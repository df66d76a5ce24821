"""Check that an installed `sr54` plays its demo, in French, away from the checkout.

python -m tests.tools.installed PATH_TO_SR54
"""

import os
import sys
import tempfile

from tests.terminal.terminal import Terminal

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.chdir(home)
        with Terminal(sys.argv[1], "--lang", "fr", "demo", env={"SR54_HOME": home}) as terminal:
            terminal.wait_for("Esprit du feu 4").send("d3⏎")
            terminal.wait_for("\n Brick  3 physiques").send("q")
            sys.exit(terminal.wait_for_exit())
