import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dreamtable.cli import main
from dreamtable.server.notices.discord import cut_to_fit, escaped, length
from tests.support.api import play_scene
from tests.support.notices import (
    all_sent,
    connect,
    notices,
    on_disk,
    subscribe,
    until,
    wish,
    writing,
)
from tests.support.services import TOKEN


@pytest.fixture
def heard(service, tmp_path):
    async def heard():
        await all_sent(tmp_path)
        return "\n".join(service.said)

    return heard


async def agree(seats, service):
    await connect(seats[0], service)
    for seat in seats:
        await wish(seat, story=True)


async def tell(seat, text):
    await seat.do("say", text=text, voice="story")


async def test_the_story_is_posted_only_while_everyone_agrees(api, service, heard):
    ana, bo = await api.table(names=["Ana", "Bo"])
    await connect(ana, service)
    await wish(ana, story=True)
    await tell(ana, "Too early.")
    await wish(bo, story=True)
    await tell(ana, "It rains.")
    cy = await ana.invite("Cy")
    await tell(ana, "Before Cy has answered.")
    assert (await notices(cy))["channel"] == {
        "mention": "",
        "story": None,
        "agreed": 2,
        "people": 3,
    }
    await wish(cy, story=True)
    await tell(cy, "It stops.")
    await heard()
    await wish(bo, story=False)
    await tell(ana, "Too late.")
    assert (await heard()).splitlines()[2:] == ["**Ana**: It rains.", "**Cy**: It stops."]


async def test_another_channel_needs_agreement_again(api, service):
    (ana,) = seats = await api.table(names=["Ana"])
    await agree(seats, service)
    assert (await connect(ana, service))["channel"]["agreed"] == 1
    thread = {"address": f"{service.hook}?thread_id=123456789012345678"}
    assert (await notices(ana, "POST", "/discord", thread))["channel"]["agreed"] == 0
    assert service.calls[-1].path.endswith("?thread_id=123456789012345678&wait=true")


async def test_it_has_no_secret_no_safety_tool_and_no_way_in(api, service, heard):
    ana, bo, _ = seats = await api.table()
    await agree(seats, service)
    await ana.do("start")
    await play_scene(seats, "negative")
    await ana.do("whisper", to=bo.id, text="A whisper.")
    await ana.do("say", text="Back in five.", voice="chat")
    await bo.do("pause")
    await bo.do("set_boundary", kind="line", text="No spiders.")
    await bo.do("resume")
    links = (await ana.look())["links"]
    ways_in = [links["invite"], links["watch"], links["code"].upper().replace("-", " ")]
    await tell(ana, f"Come: {' '.join(ways_in)} t/x#seat={bo.token} {service.hook}")
    said = (await heard()).replace("\\", "")
    public = (await (await ana.watcher()).look())["journal"]
    assert any(line["kind"] == "beads" and line["text"] in said for line in public)
    own = [line for seat in seats for line in (await seat.look())["journal"]]
    kept = [line["text"] for line in own if line.get("private") or line["kind"] == "safety"]
    assert len(kept) > 4 and "Come: …" in said
    for secret in [*kept, *ways_in, bo.token, TOKEN, "spiders", "Back in five"]:
        assert secret not in said


async def test_undoing_mending_and_erasing_reach_the_channel(api, service, heard):
    _, writer, partner, seats = await writing(api)
    await agree(seats, service)
    await tell(partner, "I stay.")
    await tell(writer, "My real adress.")
    assert "adress" in await heard()
    await writer.do("mend", text="My real address.")
    assert "address" in await heard() and "adress" not in await heard()
    (judge,) = [seat for seat in seats if await seat.offer("judge")]
    await judge.do("judge", effort="negative")
    assert "judges" in await heard()
    await judge.do("undo")
    assert "judges" not in await heard()
    await writer.do("erase_words")
    assert "address" not in await heard() and "I stay." in await heard()


async def test_words_erased_while_discord_is_down_are_never_sent(api, service, heard):
    ana, bo = seats = await api.table(names=["Ana", "Bo"])
    await agree(seats, service)
    service.answers["discord"] = [(503, {}, {})] * 10_000
    await tell(bo, "A regret.")
    await tell(ana, "A door.")
    await bo.do("erase_words")
    tried = len(service.calls)
    await until(lambda: len(service.calls) > tried)
    service.answers.clear()
    assert "A door." in await heard()
    assert not any(b"regret" in call.body for call in service.calls[tried + 1 :])
    assert "regret" not in await heard()


async def test_long_words_arrive_whole_and_ping_nobody(api, service, heard):
    (ana,) = seats = await api.table(names=["Ana"])
    await agree(seats, service)
    text = ("@everyone *😀* <@&1> " * 99).strip()
    await tell(ana, text)
    await heard()
    _, *parts = service.channel.values()
    assert len(parts) > 1
    assert " ".join(each["content"] for each in parts) == f"**Ana**: {escaped(text)}"
    assert all(each["allowed_mentions"] == {"parse": [], "users": []} for each in parts)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.tuples(st.sampled_from("a*😀 \n\\"), st.integers(1, 2500)), max_size=5))
def test_any_text_is_cut_to_fit_with_its_escapes_whole(runs):
    text = "".join(letter * times for letter, times in runs)
    parts = list(cut_to_fit(escaped(text)))
    assert all(0 < length(part) <= 2000 for part in parts)
    assert not any("*" in part.replace("\\\\", "").replace("\\*", "") for part in parts)
    assert "".join("".join(parts).split()) == "".join(escaped(text).split())


async def test_addresses_are_in_no_reply_log_or_export_and_go_with_the_table(
    api, service, tmp_path, caplog
):
    caplog.set_level("DEBUG")
    ana, bo = await api.table(names=["Ana", "Bo"])
    assert (await bo.call("POST", "/notices/discord", {"address": service.hook}))[0] == 403
    replies = [await connect(ana, service)]
    await subscribe(ana, service)
    assert (await bo.call("DELETE", "/notices/discord"))[0] == 403
    assert (await (await ana.watcher()).call("GET", "/notices"))[0] == 403
    replies += [await ana.call("GET", path) for path in ("", "/notices", "/export?format=json")]
    file = tmp_path / "table.export"
    assert (
        main(["tables", "export", ana.opened["table"], "--out", str(file), "--data", str(tmp_path)])
        == 0
    )
    shown = f"{replies} {caplog.text} {file.read_bytes()}"
    assert TOKEN not in shown and service.url not in shown

    assert TOKEN.encode() in on_disk(tmp_path)
    assert (await ana.call("DELETE"))[0] == 200
    assert TOKEN.encode() not in on_disk(tmp_path) and b"/push/s1" not in on_disk(tmp_path)
