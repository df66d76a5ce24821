"""Money, items and advancement, beyond the cases of advancing.jsonl."""

import pytest

from core.model.ledger import LINES_KEPT, latest_first
from core.model.limits import MOST_NUYEN
from core.model.metatypes import with_metatype
from core.model.sheet import Sheet
from sr54.words import i18n
from sr54.words.amounts import amount, ledger_line_texts, read_amount, read_counted_item
from tests.core.table import Table


@pytest.fixture
def table():
    return Table("mage", "paul", "dummy")


def money(table):
    return [c.nuyen for c in table.state.everyone()]


@pytest.mark.parametrize(
    ("total", "shares"), [(11, [4, 4, 3]), (-11, [-4, -4, -3]), (1, [1, 0, 0])]
)
def test_the_odd_nuyen_of_a_shared_sum_go_to_the_first(table, total, shares):
    table.do("pay", targets=["mage", "paul", "dummy"], nuyen=total, share=True)
    assert money(table) == shares


def test_a_payer_loses_what_the_others_get_and_is_warned_of_a_debt(table):
    paid = table.do("pay", targets=["paul", "dummy"], nuyen=100, payer="mage")
    assert (money(table), paid.warnings) == ([-200, 100, 100], ["too_little_nuyen"])
    assert table.refusal("pay", targets=["mage"], nuyen=1, payer="mage") == "named_twice"


def test_a_balance_has_a_limit(table):
    table.do("pay", targets=["mage"], nuyen=MOST_NUYEN)
    assert table.refusal("pay", targets=["mage"], nuyen=1) == "over_the_most"


def test_an_item_is_sold_to_a_friend_under_its_own_spelling(table):
    table.do("item", target="mage", name="Médikit", count=3)
    table.do("item", target="mage", name="me\u0301dikit ", count=-2, to="paul", price=50)
    assert [c.items for c in table.state.everyone()] == [{"Médikit": 1}, {"Médikit": 2}, {}]
    assert money(table) == [50, -50, 0]
    table.do("item", target="mage", name="MÉDIKIT", count=-1)
    assert table["mage"].items == {}


def test_someone_has_at_most_200_items(table):
    sheet = {"name": "Rat", "agility": 1, "reaction": 1, "intelligence": 1, "charisma": 1}
    table.do("add", id="rat", sheet=sheet, items={f"Thing {n}": 1 for n in range(200)})
    assert table.refusal("item", target="rat", name="One more") == "list_too_long"


def test_the_ledger_keeps_the_latest_lines_in_order_through_an_undo(table):
    for nuyen in range(1, 31):
        table.do("pay", targets=["paul"], nuyen=nuyen)
    table.do("undo")
    lines = latest_first(table.state.combatants["paul"].ledger)
    assert [line.nuyen for line in lines] == list(range(29, 29 - LINES_KEPT, -1))


def test_the_ledger_says_what_was_bought(table):
    table.do("advance", who="dummy", ratings={"dodge": 2}, knowledges=["Seattle"])
    table.do("item", target="dummy", name="Rope", price=1200, reason="climb")
    assert list(map(ledger_line_texts, latest_first(table.state.combatants["dummy"].ledger))) == [
        ("+1 Rope, climb", "−1,200 nuyen"),
        ("Dodge 2, Seattle", "−9 karma"),
    ]


def test_karma_is_turned_into_nuyen_and_too_little_leaves_a_debt(table):
    assert table.do("advance", who="paul", nuyen=5000).warnings == ["too_little_karma"]
    assert (table["paul"].karma, table["paul"].nuyen) == (-2, 5000)


@pytest.mark.parametrize(
    ("bought", "refusal"),
    [
        ({"ratings": {"body": 1}}, "not_for_sale"),
        ({"ratings": {"pistol": 1}}, "needs_a_price"),
        ({"ratings": {"juggling": 1}, "karma": 2}, None),
        ({"qualities": ["reach"]}, "needs_a_price"),
        ({"qualities": ["reach"], "karma": 5}, None),
        ({"knowledges": ["Law", "law"]}, "has_already"),
        ({"nuyen": 3000}, "uneven_nuyen"),
        ({}, "nothing_changed"),
    ],
)
def test_what_the_book_does_not_price(table, bought, refusal):
    assert table.refusal("advance", who="dummy", **bought) == refusal


def test_an_attribute_past_6_is_priced_and_warned_of(table):
    played = table.do("advance", who="dummy", ratings={"agility": 7})
    assert ("past_karma" in played.warnings, table["dummy"].karma) == (True, -90)


def test_a_metatype_replaces_the_traits_of_the_last_and_keeps_the_rest():
    tough = Sheet("X", 1, 1, 1, 1, body=1, qualities=("ambidextrous",), metatype="human")
    troll = with_metatype(tough, "troll")
    assert (troll.body, troll.signature) == (3, 1)
    assert troll.qualities == ("ambidextrous", "reach", "thermographic")
    assert with_metatype(troll, "human") == tough
    assert with_metatype(Sheet("Old", 1, 1, 1, 1, body=2), "troll").body == 2


@pytest.mark.parametrize("text", ["8000", "8 000", "8,000", "8.000", "8\u202f000", " 8'000 ¥"])
def test_a_sum_is_read_however_its_thousands_are_set_apart(text):
    assert read_amount(text) == 8000


@pytest.mark.parametrize("text", ["8,5", "8.50", "1,000.000", "8k", "", "-1", "1 000 000 000", "٨"])
def test_what_is_no_whole_sum_within_the_limit_is_not_guessed(text):
    assert read_amount(text) is None


@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_a_sum_reads_back_as_it_is_written(language):
    i18n.set_language(language)
    assert read_amount(amount(-1_234_567), least=-MOST_NUYEN) == -1_234_567


@pytest.mark.parametrize(
    ("text", "item"),
    [("2 Medkit", ("Medkit", 2)), ("2 × x-ray", ("x-ray", 2)), ("9mm clip", ("9mm clip", 1))],
)
def test_an_item_is_read_with_its_count(text, item):
    assert read_counted_item(text) == item
