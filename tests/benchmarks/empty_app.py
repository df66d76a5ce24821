"""The yardstick: an app of one Static, which shows a count of keys."""

from textual.app import App
from textual.widgets import Static


class Empty(App):
    count = 0

    def compose(self):
        yield Static("? help")

    def on_key(self):
        self.count += 1
        self.query_one(Static).update(f"key {self.count}")


if __name__ == "__main__":
    Empty().run()
