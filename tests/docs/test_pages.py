"""The manual holds together."""

import re
import shlex

import pytest

from dreamtable.cli import main
from scripts import rules_page
from tests.docs.pages import ROOT

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def test_the_rules_page_says_what_the_games_say():
    assert rules_page.PAGE.read_text(encoding="utf-8") == rules_page.page(), "Run `make docs`."


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", prose(target), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


def test_the_readme_lists_every_page():
    listed = set(re.findall(r"\]\((docs/[\w-]+\.md)", prose(ROOT / "README.md")))
    assert listed == {f"docs/{page.name}" for page in ROOT.glob("docs/*.md")}


def test_the_readmes_commands_that_end_by_themselves_work(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    commands = re.findall(r"(?m)^dreamtable (?!serve|play)(.*)", readme)
    assert [main(shlex.split(command)) for command in commands] == [0, 0, 0]
