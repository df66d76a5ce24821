"""A GM whose table is open, with no server and no terminal: the phones are plain calls."""

import socket

from msgspec import convert, to_builtins

from saves.files.encounter_file import EncounterFile
from sr54.phones.table.proposals import ProposalRequest, TurnRequest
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

    def propose(self, do, id=None, painted=True, then=(), **fields):
        self._sent += 1
        offer = {"id": id or f"p{self._sent}", "command": {"do": do, **fields}, "then": then}
        self.gm.table.propose(self.seat, convert(offer, ProposalRequest))
        if painted:
            self.gm.paint()

    def propose_parts(self, first, *then):
        """Propose moves that are given as JSON, or as the page holds them."""
        self.propose(**to_builtins(first), then=to_builtins(then))

    def preview(self, first, *then):
        return self.gm.table.preview(
            self.seat, convert({"command": first, "then": then}, TurnRequest)
        )

    def form(self, do):
        return self.gm.table.move_form(self.seat, do)

    def labels(self, do, field):
        """The choices of a form's field, as it opens."""
        return [one.label for one in Filled(self.form(do)).choices(field)]

    def filled(self, do, *labels):
        """The move that a form gives once these choices are picked."""
        return Filled(self.form(do)).pick(*labels).move

    def playing(self, name):
        """The same phone, as another character or a spirit that it plays."""
        [held] = (one for one in self.page.held if one.name == name)
        return Phone(self.gm, self.gm.table.playing(self.seat, held.id))


class Filled:
    """A move's form, filled in as the page's script does it."""

    def __init__(self, form):
        self.form, self.picked = form, {}
        for at, field in enumerate(form.fields):
            marked = [one for one in field.choices if one.picked]
            self.picked[at] = marked or list(field.choices[: field.kind == "one"])

    def _shows(self, part):
        lead = self.form.fields[0]
        return part.only is None or lead.choices.index(self.picked[0][0]) in part.only

    def shown(self):
        return {at: field for at, field in enumerate(self.form.fields) if self._shows(field)}

    def choices(self, label=None):
        fields = (field for field in self.shown().values() if label in (None, field.label))
        return [one for field in fields for one in field.choices if self._shows(one)]

    def take(self, choice):
        at = next(at for at, f in self.shown().items() if any(one is choice for one in f.choices))
        self.picked[at] = [choice]
        return self

    def pick(self, *labels):
        for label in labels:
            fitting = [one for one in self.choices() if one.label.startswith(label)]
            self.take(min(fitting, key=lambda one: len(one.label)))
        return self

    @property
    def move(self):
        move = {"do": self.form.do}
        for at, field in self.shown().items():
            for choice in filter(self._shows, self.picked[at]):
                for name, value in choice.gives.items():
                    move[name] = move.get(name, []) + value if isinstance(value, list) else value
            name, _dot, key = field.name.partition(".")
            if name:
                value = field.value if field.kind == "number" else "Go"
                value = "8 000" if field.kind == "amount" else value
                move[name] = move.get(name, {}) | {key: value} if key else value
        return move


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
