"""Other people's hosts are only ever read here. Nothing is sent but to this test's own servers."""

from email.utils import formatdate
from time import time

import pytest
from yarl import URL

from dreamtable.core.refusal import Refusal
from dreamtable.server.notices.addresses import hook_address, push_address
from dreamtable.server.notices.calls import LONGEST_WAIT, seconds
from dreamtable.server.settings import Settings
from tests.support.api import running
from tests.support.notices import connect, hand_over, notices, subscribe, until, writing
from tests.support.services import Phone, Service

PATH = "/api/webhooks/123456789012345678/to-ken_1"


@pytest.mark.parametrize("host", ["discord.com", "discordapp.com", "ptb.discord.com"])
def test_discords_own_addresses_are_read(host):
    read = hook_address(f" https://{host}{PATH}?thread_id=123456789012345678&x=1\n", ())
    wanted = PATH.replace("/api", "/api/v10") + "?thread_id=123456789012345678"
    assert str(read) == f"https://{host}{wanted}"


@pytest.mark.parametrize(
    "given",
    [
        f"http://discord.com{PATH}",
        f"https://discord.com:8443{PATH}",
        f"https://discord.com.example.test{PATH}",
        f"https://notdiscord.com{PATH}",
        f"https://discord.com@example.test{PATH}",
        f"https://example.test\\@discord.com{PATH}",
        f"https://example.test#@discord.com{PATH}",
        f"https://dıscord.com{PATH}",
        f"https://disc\tord.com{PATH}",
        f"https://discord.com:x{PATH}",
        f"https://127.0.0.1{PATH}",
        f"https://discord.com{PATH}/../../../users",
        f"https://discord.com{PATH}?thread_id=x",
        "https://discord.com/channels/1/2",
        "https://[",
        "",
    ],
)
def test_any_other_hook_is_refused_without_being_repeated(given):
    with pytest.raises(Refusal) as refused:
        hook_address(given, ())
    assert refused.value.code == "bad_address"
    assert "to-ken" not in str(refused.value.text)


@pytest.mark.parametrize(
    "host",
    [
        "fcm.googleapis.com",
        "jmt17.google.com",
        "updates.push.services.mozilla.com",
        "web.push.apple.com",
        "wns2-par02p.notify.windows.com",
    ],
)
def test_a_push_services_address_is_kept_as_it_was_spelt(host):
    given = f"https://{host}/w/?token=a%2Bb%2f"
    assert str(push_address(given, ())) == given
    for near in (f"http://{host}/", f"https://{host}:444/", f"https://{host}.test/", f"//{host}"):
        with pytest.raises(Refusal):
            push_address(near, ())


def test_the_operator_adds_one_scheme_host_and_port(tmp_path):
    added = [URL("https://push.example.test")]
    assert push_address("https://push.example.test:443/a", added)
    for other in ("http://push.example.test/a", "https://a.push.example.test/a"):
        with pytest.raises(Refusal, match="--notice-host"):
            push_address(other, added)
    for bad in ("push.example.test", "https://push.example.test/path", "ftp://push.example.test"):
        with pytest.raises(Refusal, match="--notice-host"):
            Settings(tmp_path, notice_hosts=(bad,))


async def test_a_server_that_was_not_added_is_never_called_nor_redirected_to(api, service):
    (ana,) = await api.table(names=["Ana"])
    with Service() as other:
        asked = {"discord": {"address": other.hook}, "push": Phone(other, "a").subscription}
        for path, body in asked.items():
            status, reply = await ana.call("POST", f"/notices/{path}", body)
            assert (status, reply["error"]["code"]) == (400, "bad_address")
        service.answers["discord"] = [(307, {"Location": other.hook}, {})]
        service.answers["s1"] = [(307, {"Location": f"{other.url}/push/a"}, {})]
        assert (await ana.call("POST", "/notices/discord", {"address": service.hook}))[0] == 400
        await subscribe(ana, service)
        assert (len(service.calls), other.calls) == (3, [])


async def test_a_host_that_the_operator_takes_away_is_called_no_more(tmp_path, service):
    async with running(tmp_path, notice_hosts=(service.url,)) as api:
        host, writer, partner, seats = await writing(api)
        await connect(host, service)
    async with running(tmp_path) as api:
        for seat in seats:
            seat.api = api
        await hand_over(writer, partner)

        async def told():
            return (await notices(host))["troubles"]

        await until(told)
    assert len(service.calls) == 1


def test_a_wait_is_read_in_either_form_and_nonsense_is_no_wait():
    assert 90 < seconds(formatdate(time() + 600, usegmt=True)) <= 600
    given = ["1.5", 64.57, "-3", "nan", "soon", None, "1e99"]
    assert list(map(seconds, given)) == [1.5, 64.57, 0, 0, 0, 0, LONGEST_WAIT]
