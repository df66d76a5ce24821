"""Opening the table to the phones, and closing it."""

import socket
from collections.abc import Callable

from msgspec import ValidationError, convert
from msgspec.structs import replace

from saves.campaign import settings, table_file
from saves.campaign.settings import LONGEST_ADDRESS, WebAddress
from saves.files.disk import FileProblem
from sr54.phones import address
from sr54.phones.address import MOST_PORT, USUAL_PORT, Address, AddressProblem
from sr54.words import sentences
from sr54.words.i18n import _
from sr54.words.lines import GOOD
from tui.desk import Desk
from tui.forms.kit.asking import ask
from tui.forms.kit.fields import Number, Text
from tui.forms.kit.options import Option
from tui.forms.kit.pickers import Pick


def open_table(desk: Desk, listener: socket.socket) -> None:
    """Start serving the phones on a listening socket."""
    from sr54.phones.open_table import Phones  # slow to import, and only an open table needs it

    desk.phones = Phones(desk, listener, desk.settings.phones_url)


def close_table(desk: Desk) -> None:
    """Stop serving the phones. The next start offers to reopen the table."""
    if desk.phones:
        desk.phones.close()
    desk.phones = None


def reopen_table(desk: Desk) -> bool:
    """Open the table where it was, if the tracker stopped with it open. Return whether it did."""
    table_file.check_unclaimed()
    last = table_file.load()
    if last is None or not last.open:
        return False
    try:
        open_table(desk, address.listen(Address(last.host, last.port)))
    except AddressProblem as problem:
        desk.alarm(str(problem))
        return False
    desk.say(_("The table is open again, and the phones come back by themselves."), GOOD)
    return True


def report_trouble(desk: Desk) -> bool:
    """Alert the GM if a phone's request failed in the server, and return whether one did."""
    trouble = desk.phones.pop_error() if desk.phones else None
    if isinstance(trouble, FileProblem):
        desk.alarm(sentences.file_problem_sentence(trouble))
    elif trouble:
        bug = _("A phone's request met a bug, and the fight is safe: {error}")
        desk.alarm(bug.format(error=repr(trouble)))
    return trouble is not None


def _who_can_reach(host: str, public: str) -> str:
    """Return a sentence that says who can reach the server at this address."""
    if public:
        return _("The phones go through your proxy, which must forward to this address.")
    if Address(host, 0).is_loopback:
        return _("! Only this machine can reach it: the phones need a proxy.")
    return _("The phones must be on this network. Anyone else on it could read their pages.")


def ask_for_address(desk: Desk, then: Callable[[], object]) -> None:
    """Ask for the address to listen on, starting from the last one, and open the table there."""
    table_file.check_unclaimed()
    hosts, last = address.own_hosts(), table_file.load()
    options = [Option(host, host, interface) for host, interface in hosts.items()]
    host = Pick(_("Address"), lambda: options, last.host if last else None, stop=True)
    port = Number(_("Port"), last.port if last else USUAL_PORT, 0, MOST_PORT)
    public = Text(_("Public address"), desk.settings.phones_url or "", LONGEST_ADDRESS)

    def check() -> str | None:
        try:
            convert(public.text or None, WebAddress | None)
        except ValidationError:
            return _("Public address: leave it empty, or type one such as https://table.example")
        return None

    def done() -> None:
        url = public.text or None
        if url != desk.settings.phones_url:
            settings.save_settings(phones_url=url)
            desk.settings = replace(desk.settings, phones_url=url)
        try:
            open_table(desk, address.listen(Address(host.value, port.number)))
        except AddressProblem as problem:
            desk.alarm(str(problem))
            return
        desk.pop()
        then()

    ask(
        desk,
        _("Open the table to the phones"),
        [host, port, public],
        rule="phones",
        info=lambda: [_who_can_reach(host.value, public.text)],
        check=check,
        done=done,
        verb=_("open"),
        list_rows=4,
    )
