"""A page's files, joined. The browser tests run the result."""

import re
from urllib.parse import urljoin

import pytest

from dreamtable.server import bundles

MODULES = {
    "page/main.js": 'import { one as first } from "../lib/one.js";\nawait import("./late.js");',
    "page/late.js": '/** @type {import("./types.js").Late} */\nexport const late = 1;',
    "lib/one.js": 'import { two } from "./two.js";\n// Why.\nexport function one() {}',
    "lib/two.js": 'import { one } from "./one.js";\nexport function two() {}',
    "lib/unused.js": "export const unused = 1;",
}


def test_a_script_holds_what_its_entry_can_reach_once_each():
    script = bundles.script(MODULES.get, "page/main.js")
    held = re.findall(r'^"(.+)": ', script, re.MULTILINE)
    assert sorted(held) == ["lib/one.js", "lib/two.js", "page/late.js", "page/main.js"]
    assert 'const { one: first } = $use("lib/one.js");' in script
    assert "Why." not in script


@pytest.mark.parametrize(
    "line", ["export let count = 0;", "export default 1;", 'import * as all from "./x.js";']
)
def test_a_form_that_would_change_its_meaning_is_named(line):
    with pytest.raises(ValueError, match=re.escape(f"a.js cannot be bundled, because of: {line}")):
        bundles.script({"a.js": line}.get, "a.js")


@pytest.mark.parametrize("game", ["tears-in-rain", "dreamscapes"])
async def test_a_table_needs_one_script_and_one_sheet_whose_fonts_are_there(api, game):
    async def fetch(url):
        async with api.session.get(url, raise_for_status=True) as reply:
            return (await reply.read()).decode(errors="replace")

    (host,) = await api.table(game, ["Ana"])
    page = f"{api.url}/t/{host.opened['table']}"
    sheet, script = re.findall(r'"([^"]+\.(?:css|js))"', await fetch(page))
    assert f'"games/{game}/screen.js": ' in await fetch(urljoin(page, script))
    sheet = urljoin(page, sheet)
    files = re.findall(r'url\("([^"#]+)"\)', await fetch(sheet))
    assert files
    for file in files:
        await fetch(urljoin(sheet, file))
