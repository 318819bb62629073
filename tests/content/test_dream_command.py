import json
import re
import subprocess
import sys
from pathlib import Path
from random import Random

from msgspec import convert

from dreamtable.games.dreamscapes.dreams.generator import generate
from dreamtable.games.dreamscapes.schema.missions import Mission
from dreamtable.packs import builtin, read_pack
from tests.support.missions import texts_in

PACK = builtin("dreamscapes")
MANUAL = Path(__file__).parents[2] / "docs" / "missions.md"


def dream(*words):
    command = [Path(sys.executable).with_name("dreamtable"), "dream", *words]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)


def manual_examples():
    return re.findall(r"```toml\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)


def test_the_page_holds_the_whole_mission_and_its_foes():
    page = " ".join(dream("--seed", "5").stdout.split()).casefold()
    mission = generate(PACK, Random(5))
    foes = [PACK.foes[id] for place in mission.places.values() for id in place.foes]
    for text in texts_in([mission, foes]):
        assert " " not in text or " ".join(text.split()).casefold() in page


def test_json_holds_the_mission_and_the_seed_that_gives_it_again():
    document = json.loads(dream("--json").stdout)
    seed, foes = document.pop("seed"), document.pop("foes")
    mission = convert(document, Mission)
    assert mission == generate(PACK, Random(seed))
    assert set(foes) == {id for place in mission.places.values() for id in place.foes}


def test_a_pack_of_your_own_is_rolled_from(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text('extends = "dreamscapes"\n[tables]\nlaws = ["Only {dreamer} may whistle."]')
    assert re.search(r"Dream law: Only \w+ \w+ may whistle", dream("--pack", path).stdout)


def test_a_pack_for_the_other_game_is_refused():
    done = dream("--pack", "tears-in-rain")
    assert (done.returncode, done.stdout) == (2, "")
    assert "tears-in-rain" in done.stderr and "Traceback" not in done.stderr


def test_the_manuals_examples_make_a_pack():
    _, pack = read_pack("\n".join(manual_examples()), "mine.toml")
    assert set(pack.missions) - set(PACK.missions) == {"lost-property"}
    assert set(pack.tables.targets) - set(PACK.tables.targets) == {"umbrella"}
