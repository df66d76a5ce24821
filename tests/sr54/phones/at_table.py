"""A GM whose table is open, with no server and no terminal: the phones are plain calls."""

import socket

from msgspec import convert, to_builtins

from saves.files.encounter_file import EncounterFile
from sr54.phones.table.proposals import ProposalRequest
from sr54.players.handout import PhoneReply
from tests.tui.gm import GM, apply, demo_file, keys
from tui.forms.phones.opening import open_table


class Phone:
    def __init__(self, gm, seat):
        self.gm, self.seat, self._sent = gm, seat, 0

    @property
    def page(self):
        return self.gm.table.page(self.seat)

    @property
    def json(self):
        return to_builtins(self.page)

    def handle(self, name):
        return next(row.id for row in self.page.order if row.name == name)

    def aims(self, *names):
        return [{"id": self.handle(name)} for name in names]

    def answer(self, painted=True, **reply):
        """Answer the first question, or with a `spend` the first split."""
        if "id" not in reply:
            reply["id"] = (self.page.splits if "spend" in reply else self.page.asked)[0].id
        self.gm.table.answer(self.seat, convert(reply, PhoneReply))
        if painted:
            self.gm.paint()

    def propose(self, do, id=None, painted=True, **fields):
        self._sent += 1
        offer = {"id": id or f"p{self._sent}", "command": {"do": do, **fields}}
        self.gm.table.propose(self.seat, convert(offer, ProposalRequest))
        if painted:
            self.gm.paint()


class AtTable(GM):
    def __init__(self, *commands, file=None, **options):
        super().__init__(file or demo_file(*commands), **options)
        with socket.create_server(("127.0.0.1", 0)) as listener:
            open_table(self.tracker, listener)
        self.table = self.tracker.phones.table

    def paint(self):
        self.tracker.frame(*self.size)
        for view in self.tracker.views:
            view.painted()
        self.table.catch_up()

    def type(self, script):
        for key in keys(script):
            self.tracker.key(key)
            self.paint()
        return self

    def sit(self, name, **options):
        [chair] = (chair for chair in self.table.page(None).seats if chair.name == name)
        try:
            return Phone(self, self.table.sit(chair.id, **options))
        finally:
            self.paint()

    def outside(self, *commands):
        """Play steps as another program would, and have the tracker take them in."""
        apply(EncounterFile(self.tracker.file.path), *commands)
        self.tracker.poll()
        self.paint()

    @property
    def strip(self):
        return " ".join(self.screen.splitlines()[1].split())
