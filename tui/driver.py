from tui.display.driver import ESCAPE_SECONDS as ESCAPE_SECONDS
from tui.display.driver import SshDriver as SshDriver
from tui.display.keyboard import ESCAPE as ESCAPE
