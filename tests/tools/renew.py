"""Write all that follows from the code: the French catalog and the manual's pages.

python -m tests.tools.renew
"""

import subprocess
import sys

if __name__ == "__main__":
    # A process each, since each reads what the one before has written.
    for tool in ("catalog", "manual"):
        subprocess.run([sys.executable, "-m", f"tests.tools.{tool}"], check=True)
