"""Coming back to one's own seat, and being kept out of anyone else's."""

from dreamtable.server.auth.codes import WORDS
from dreamtable.server.limits import Limits
from dreamtable.server.rooms.returning import RETURN_WORDS, read_words
from tests.support.api import Seat, running

ID = "5d1c0b7e9a3f4c68"
CARD = "the one you hurt"


async def words_of(seat, **asked):
    return (await seat.api.ok("POST", f"{seat.path}/words", asked, seat.token))["words"]


async def post(seat, route, /, **body):
    """From a device that holds nothing."""
    return await seat.api.call("POST", f"{seat.path}/{route}", body)


async def test_return_words_open_their_own_seat_however_typed_and_after_a_restart(tmp_path):
    async with running(tmp_path) as api:
        ana, bo, _ = await api.table()
        await bo.do("choose_apparition", apparition=CARD)
        await ana.do("lock")
        words = await words_of(bo)
    assert not any(words.encode() in file.read_bytes() for file in tmp_path.iterdir())
    async with running(tmp_path) as api:
        bo.api = api
        _, seated = await post(bo, "returns", words=words.title().replace(" ", ", "))
        back = Seat(api, bo.opened, seated)
        assert (back.id, (await back.view())["private"]["card"]) == (bo.id, CARD)
        assert (await bo.lines())[-1] == "Bo's seat has been opened on another device."


def test_a_slip_of_the_thumb_is_put_right_and_no_listed_word_is_changed():
    assert read_words("lantren amber  moth-FOX umbrela") == "lantern amber moth fox umbrella"
    assert all(read_words(f"{word} " * RETURN_WORDS).split()[0] == word for word in WORDS)


async def test_words_are_made_once_and_replaced_only_on_purpose(api):
    ana, *_ = await api.table()
    first = await words_of(ana, id=ID)
    assert [await words_of(ana, id=ID), await words_of(ana, known=first)] == [first, first]
    assert await words_of(ana) is None
    second = await words_of(ana, replace=True)
    assert [(await post(ana, "returns", words=each))[0] for each in (first, second)] == [403, 200]
    assert (await (await ana.watcher()).call("POST", "/words", {}))[0] == 403


async def test_a_guesser_is_stopped_and_stops_nobody_else(tmp_path):
    limits = Limits(wrong_codes_per_minute=2)
    async with running(tmp_path, limits=limits, trusted_proxies=("127.0.0.1",)) as api:
        ana, *_ = await api.table()
        right, wrong = await words_of(ana), "fox fox fox fox fox"
        tries = [(wrong, 1), (wrong, 1), (right, 1), (right, 2)]
        statuses = []
        for words, host in tries:
            headers = {"X-Forwarded-For": f"192.0.2.{host}"}
            body = {"words": words}
            statuses.append((await api.call("POST", f"{ana.path}/returns", body, None, headers))[0])
        assert statuses == [403, 403, 429, 200]


async def test_a_removed_guest_has_no_way_back_in(api):
    ana, bo, _ = await api.table()
    links, words = (await bo.look())["links"], await words_of(bo)
    watching, (_, link) = await bo.watcher(), await bo.call("POST", "/links", {})
    await ana.do("remove_seat", seat=bo.id)
    answers = [
        await bo.call("GET"),
        await watching.call("GET"),
        await post(bo, "seats", invite=links["invite"], name="Bo"),
        await post(bo, "claims", key=links["watch"]),
        await post(bo, "claims", key=link["key"]),
        await post(bo, "returns", words=words),
        await post(bo, "requests", invite=links["invite"], seat="s3", id=ID),
        await api.call("POST", "/api/codes", {"code": links["code"]}),
    ]
    assert [status for status, _ in answers] == [401, 401, 403, 403, 403, 403, 403, 404]


async def test_the_table_gives_a_seat_to_the_device_that_asked_and_to_no_other(api):
    ana, bo, cy = await api.table()
    await bo.do("choose_apparition", apparition=CARD)
    await ana.do("start")
    old_words = await words_of(bo)
    asked = {"invite": ana.opened["invite"], "seat": bo.id, "id": ID}
    _, asking = await post(bo, "requests", **asked)
    assert asking["number"] in (await ana.view())["question"]["text"]
    await ana.do("agree")
    assert (await post(bo, "requests", **asked))[1]["waiting_for"] == ["Cy"]
    await cy.do("agree")
    assert (await ana.call("POST", "/links", {"seat": bo.id}))[0] == 403
    assert (await post(bo, "returns", words=old_words))[0] == 403
    first, again = [(await post(bo, "requests", **asked))[1]["seated"] for _ in range(2)]
    assert first == again
    assert (await Seat(api, bo.opened, first).view())["private"]["card"] == CARD
    assert (await bo.call("GET"))[0] == 401


async def test_a_request_that_is_turned_down_is_not_put_again(api):
    ana, bo, cy = await api.table()
    asked = {"invite": ana.opened["invite"], "seat": bo.id, "id": ID}
    await post(bo, "requests", **asked)
    await cy.do("decline")
    assert (await post(bo, "requests", **asked))[1]["error"]["code"] == "declined"
    assert (await bo.view())["question"] is None


async def test_only_whoever_asked_can_withdraw_a_request(api):
    ana, bo, _ = await api.table()
    asked = {"invite": ana.opened["invite"], "seat": bo.id, "id": ID}
    await post(bo, "requests", **asked)
    await post(bo, "requests", **{**asked, "id": ID[::-1]}, withdraw=True)
    assert (await ana.view())["question"]
    assert [(await post(bo, "requests", **asked, withdraw=True))[0] for _ in range(2)] == [200, 200]
    assert (await ana.view())["question"] is None
    assert (await ana.lines()).count("The request for Bo's seat is withdrawn.") == 1


async def test_a_link_that_was_sent_survives_making_another_until_one_is_used(api):
    ana, *_ = await api.table()
    sent, shown = [(await ana.call("POST", "/links", {}))[1] for _ in range(2)]
    assert [(await post(ana, "claims", **link))[0] for link in (sent, shown)] == [200, 403]


async def test_erasing_deletes_what_was_written_before_a_reissue(tmp_path):
    async with running(tmp_path) as api:
        ana, bo = await api.table(names=["Ana", "Bo"])
        await bo.do("say", text="an old confession")
        await ana.do("reissue_seat", seat=bo.id, afresh=True)
        _, link = await ana.call("POST", "/links", {"seat": "s3"})
        await (await ana.claim(link["key"])).do("erase_words")
        assert "an old confession" not in await ana.lines()
        assert not any(b"an old confession" in file.read_bytes() for file in tmp_path.iterdir())


async def test_someone_who_hosts_in_the_hosts_absence_cannot_delete_the_table(api):
    ana, bo = await api.table(names=["Ana", "Bo"])
    await bo.do("take_over")
    assert (await bo.view())["host"] == bo.id
    assert [(await seat.call("DELETE"))[0] for seat in (bo, ana)] == [403, 200]


async def test_the_list_tells_tables_apart(api):
    gm, bo = await api.table("dreamscapes", ["Ana", "Bo"])
    await gm.do("name_table", name="Tuesdays")
    await bo.do("roll_up_agent")
    await gm.do("start")
    await gm.do("end_mission", ending="spared")
    (listed,) = await api.ok("GET", "/api/tables", token=bo.token)
    assert (listed["name"], listed["status"]) == ("Tuesdays", "Between missions")
    assert listed["pack"] and listed["waiting_on"] and listed["last_played"] > 1_700_000_000
