"""Draws the home screen's icons and the links' previews, whose readers take no SVG."""

from dreamtable.catalogue import GAMES, folder_of
from dreamtable.server.routes.pages import WEB
from tests.support.browser import chromium

PAGE = (
    "<style>body{margin:0;height:100vh;display:flex;background:#0d0a08}"
    "svg{flex:1;height:100%;min-width:0}</style>"
)


def filling(svg):
    return svg.replace("<svg ", '<svg preserveAspectRatio="xMidYMid slice" ', 1)


def main():
    # A phone cuts the icon to its own shape, and may keep only the middle four fifths.
    icon = (WEB / "icon.svg").read_text("utf-8").replace("0 0 32 32", "-5 -5 42 42", 1)
    covers = {id: filling((folder_of(id) / "screen/cover.svg").read_text("utf-8")) for id in GAMES}
    covers["dreamtable"] = "".join(covers.values())
    pictures = {f"icon-{side}.png": (icon, side, side) for side in (192, 512)}
    pictures |= {f"{name}.jpg": (svg, 1200, 630) for name, svg in covers.items()}
    with chromium() as browser:
        page = browser.new_page()
        for name, (svg, width, height) in pictures.items():
            page.set_viewport_size({"width": width, "height": height})
            page.set_content(PAGE + svg)
            page.screenshot(path=WEB / "pictures" / name)


if __name__ == "__main__":
    main()
