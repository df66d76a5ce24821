from tui.display.driver import SshDriver as SshDriver
