"""Take the READMEs' pictures of the phones, in Chromium, on the real tracker.

python -m tests.tools.phone_pictures
"""

import os
import tempfile
from io import BytesIO

from PIL import Image

from sr54.words import i18n
from tests.sr54.phones.browser import PHONE, chromium, sit
from tests.sr54.phones.served import Served
from tests.tools.manual import DOCS
from tests.tui.gm import demo_file
from tests.tui.scenes import turn

GAP = 24
SHOT = {"do": "attack", "attacker": "brick", "targets": [{"id": "paul", "hits": 2}], "hits": 1}


def shot(page, ready):
    page.locator(ready).first.wait_for()
    return Image.open(BytesIO(page.screenshot(animations="disabled")))


def screens(gm, browser):
    def phone(name, scheme):
        context = browser.new_context(**PHONE, color_scheme=scheme, device_scale_factor=1.5)
        return sit(context.new_page(), gm.public_link, name)

    elsa, paul = phone("Elsamilie", "dark"), phone("Paul Miller", "light")
    yield shot(elsa, ".yours")
    gm.send("c fireb⏎ hex␣ brick⏎")
    elsa.locator("[data-roll]").wait_for()
    yield shot(elsa, ".hits")
    elsa.locator("[data-hits='3']").tap()
    elsa.locator("button[data-final]").tap()
    elsa.locator("[data-drain='1']").tap()
    yield shot(elsa, "[data-drain='1'][aria-pressed=true]:not(.sending)")
    paul.locator("nav [data-tab=act]").tap()
    paul.locator("[data-form=attack]").tap()
    paul.get_by_label("Ganger 1").check()
    paul.evaluate("scrollTo(0, 0)")
    yield shot(paul, "form")


def side_by_side(images):
    width, height = images[0].size
    whole = Image.new("RGBA", ((width + GAP) * len(images) - GAP, height))
    for index, image in enumerate(images):
        whole.paste(image, (index * (width + GAP), 0))
    return whole.quantize(256, Image.Quantize.FASTOCTREE)


def main():
    for language, name in (("en", "phones.png"), ("fr", "phones.fr.png")):
        i18n.set_language(language)
        with tempfile.TemporaryDirectory() as home, chromium() as browser:
            os.environ["SR54_HOME"] = home
            with Served(demo_file(SHOT, turn("elsa")), "--lang", language, named=True) as gm:
                picture = side_by_side(list(screens(gm, browser)))
        picture.save(DOCS / "pictures" / name, optimize=True)


if __name__ == "__main__":
    main()
