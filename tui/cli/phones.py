"""The subcommand that prints the table's link."""

from saves.campaign import table_file
from sr54.phones.address import Address, base_url, table_link
from sr54.words.i18n import N_, _
from tui.cli.options import chosen_settings, display_options, subcommand
from tui.cli.output import fail, print_raw


@subcommand(help=N_("Print the link that the players' phones open."))
@display_options
def phones() -> None:
    table = table_file.load()
    if table is None:
        fail(_("The table was never opened. Press Q in the tracker, or start it with --phones."))
    base = base_url(Address(table.host, table.port), chosen_settings().phones_url)
    print_raw(table_link(base, table.secret))
