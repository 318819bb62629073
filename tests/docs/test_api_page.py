import json
import os
import re
import subprocess

import dreamtable
from dreamtable.server.app import API
from dreamtable.server.http.guards import STATUS
from tests.docs.pages import blocks, page
from tests.support.process import Server

PAGE = page("api.md")


def test_the_first_move_prints_what_the_page_says(tmp_path):
    with Server(tmp_path) as server:
        script = blocks(PAGE, "sh")[0].replace("http://localhost:8765", server.url)
        environment = os.environ | {"no_proxy": "127.0.0.1"}
        printed = subprocess.check_output(["bash", "-ec", script], text=True, env=environment)
    assert printed == blocks(PAGE, "text")[0]


def test_it_lists_the_routes_that_there_are():
    listed = set(re.findall(r"^\| `([A-Z]+) (/\S+)`", PAGE, re.MULTILINE))
    assert listed == {(each.method, each.path) for each in API if "/odds/" not in each.path}


def test_it_gives_each_refusal_its_status():
    rows = re.findall(r"^\| (\d{3}) \| (.*?) \|", PAGE, re.MULTILINE)
    listed = {code: int(status) for status, codes in rows for code in re.findall(r"\w+", codes)}
    assert {code: status for code, status in listed.items() if status not in (400, 500)} == STATUS


def test_its_offer_is_one_that_is_really_made():
    ana = dreamtable.Table("tears-in-rain", "Ana").host
    ana.do("add_stand_in")
    ana.do("start")
    shown, judge = json.loads(blocks(PAGE, "json")[0]), ana.offer("judge")
    assert [shown[key] for key in ("id", "label", "group")] == [judge.id, judge.label, judge.group]
    assert shown["fields"][0]["choices"][0]["label"] in str(judge.fields)
