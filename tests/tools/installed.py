"""Check that an installed `sr54` plays and serves its demo, in French, away from the checkout.

python -m tests.tools.installed PATH_TO_SR54
"""

import os
import subprocess
import sys
import tempfile
from urllib.parse import urljoin

from tests.sr54.phones.served import client
from tests.terminal.terminal import Terminal

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.chdir(home)
        os.environ["SR54_HOME"] = home
        with Terminal(sys.argv[1], "--lang", "fr", "demo", "--phones", "127.0.0.1:0") as terminal:
            terminal.wait_for("Esprit du feu 4").send("d3⏎")
            terminal.wait_for("\n Brick  3 physiques")
            link = subprocess.check_output([sys.argv[1], "phones"], text=True).strip()
            assert "Au tour de Brick" in client().get(link).text
            client().get(urljoin(link, "../static/page.js")).raise_for_status()
            terminal.send("q")
            sys.exit(terminal.wait_for_exit())
