"""Flags and variables, and the manual's account of them."""

import re
import resource
import subprocess
import sys
from dataclasses import asdict
from inspect import signature

import pytest

from dreamtable.cli import main
from dreamtable.cli.serve import serve
from dreamtable.server.limits import Limits
from tests.support.api import connected
from tests.support.process import Server


async def test_variables_are_read_flags_win_and_a_misspelt_variable_is_pointed_out(tmp_path):
    env = {
        "DREAMTABLE_PORT": "1",
        "DREAMTABLE_CREATE_KEY": "two words",
        "DREAMTABLE_ALLOW_HOST": "a.example b.example",
        "DREAMTABLE_LIMIT_TEXT_LENGTH": "200",
        "DREAMTABLE_BASEURL": "https://example.org/",
        "DREAMTABLE_LOCALES": str(tmp_path),
    }
    with Server(tmp_path, "--limit.seats", "2", env=env) as server:
        async with connected(server.port) as api:
            assert (await api.ok("GET", "/api/games", headers={"Host": "b.example"}))["needs_key"]
            ana, _ = await api.table(names=["Ana", "Bo"], create_key="two words")
            assert (await ana.send("say", {"text": "x" * 201}))[0] == 400
            assert (await ana.send("add_stand_in"))[0] == 409
            for _ in range(2):
                await api.call("POST", "/api/codes", {"code": ""}, headers={"X-Forwarded-For": "x"})
    log = server.log.read_text()
    assert "Did you mean “DREAMTABLE_BASE_URL”?" in log
    assert log.count("is not a setting") == 1
    assert log.count("--trusted-proxy") == 1


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("port", "70000", "65535"),
        ("port", "http", "http"),
        ("base-url", "example.org/games", "full address"),
        ("base-url", "https://example.org:x/", "full address"),
        ("base-url", "https://example.org/{games}?x", "full address"),
        ("allow-host", "https://example.org", "bare name"),
        ("trusted-proxy", "nginx", "IP address"),
        ("peer", "f-8=http://127.0.0.1:1", "8-f="),
        ("peer", "0-f=http://127.0.0.1:1", "no digits of its own"),
        ("peer", "8-f=http://127.0.0.1:1", "needs --trusted-proxy"),
        ("create-key", "", "from 1 to 200"),
        ("limit.text-length", "9000", "from 200 to 4000"),
        ("limit.jobs", "many", "many"),
    ],
)
@pytest.mark.parametrize("by_flag", [True, False])
def test_a_bad_setting_stops_the_start_and_names_its_cause(
    tmp_path, capsys, monkeypatch, name, value, cause, by_flag
):
    # If the setting were let through, this folder would be refused, and nothing would be served.
    (tmp_path / "file").touch()
    arguments = ["serve", "--data", str(tmp_path / "file")]
    if by_flag:
        arguments += [f"--{name}", value]
    else:
        monkeypatch.setenv("DREAMTABLE_" + re.sub("[.-]", "_", name.upper()), value)
    assert main(arguments) == 2
    assert cause in capsys.readouterr().err


def test_the_open_file_limit_is_raised_for_ten_thousand_sockets(tmp_path):
    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (1024, most))
    try:
        with Server(tmp_path) as server:
            raised, _ = resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE)
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, most))
    assert raised >= min(10_100, most)


def test_the_manual_gives_every_flag_and_every_limits_default(manual):
    stated = dict(re.findall(r"^\| `--([\w.-]+)` \|(.*?)\|", manual, re.MULTILINE))
    for name, default in asdict(Limits()).items():
        assert stated.pop(f"limit.{name.replace('_', '-')}").strip() == f"{default:,}"
    assert {*stated, "limit"} == {name.replace("_", "-") for name in signature(serve).parameters}


def test_systemd_finds_no_fault_in_the_manuals_unit(manual, tmp_path, program):
    (unit,) = re.findall(r"```ini\n(.*?)```", manual, re.DOTALL)
    file = tmp_path / "dreamtable.service"
    file.write_text(unit.replace("/opt/dreamtable/bin/dreamtable", sys.executable))
    command = [program("systemd-analyze"), "verify", file]
    checked = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "dreamtable" not in checked.stdout + checked.stderr
