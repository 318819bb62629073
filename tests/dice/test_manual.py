import doctest
import re
import shlex
from pathlib import Path

import pytest

from dreamtable.cli import main

PAGE = Path(__file__).parents[2] / "docs" / "dice-and-odds.md"
TEXT = PAGE.read_text("utf-8")


@pytest.mark.parametrize(("command", "shown"), re.findall(r"(?m)^\$ dreamtable (.*)\n(.*\n)", TEXT))
def test_the_manual_shows_what_a_command_prints(command, shown, capsys):
    main(shlex.split(command))
    assert "".join(capsys.readouterr()) == shown


@pytest.mark.parametrize("command", re.findall(r"(?m)^dreamtable (odds .*)", TEXT))
def test_the_manuals_questions_are_answered(command):
    assert main(shlex.split(command)) == 0


def test_the_manuals_python_runs_as_shown():
    results = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert results.attempted
    assert not results.failed
