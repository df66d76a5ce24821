from tui.display.app import POLL_SECONDS as POLL_SECONDS
from tui.display.app import TrackerApp as TrackerApp
from tui.display.app import run as run
from tui.display.widgets import Canvas as Canvas
