"""The entry point of the `sr54` command."""

import gc


def start() -> None:
    """Import the command line with garbage collection paused, which is quicker, and run it."""
    gc.disable()
    from tui.cli import main

    gc.freeze()
    gc.enable()
    main()


if __name__ == "__main__":
    start()
