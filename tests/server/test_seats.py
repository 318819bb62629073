"""Getting a seat, moving it, losing it and getting it back."""

import asyncio

from tests.support.api import Seat

SECRET = "0f8e6a1c5b7d4e29"


async def test_a_lost_reply_leaves_no_ghost_table_or_seat(api):
    making = {"game": "tears-in-rain", "name": "Ana", "id": SECRET}
    first, second = await asyncio.gather(*(api.ok("POST", "/api/tables", making) for _ in "12"))
    assert first == second
    ana = Seat(api, first, first)
    joining = {"invite": first["invite"], "name": "Bo", "id": SECRET[::-1]}
    assert await ana.call("POST", "/seats", joining) == await ana.call("POST", "/seats", joining)
    assert [seat["name"] for seat in (await ana.view())["seats"]] == ["Ana", "Bo"]
    assert (await ana.call("POST", "/seats", {**joining, "name": "Cy"}))[0] == 409
    assert (await api.call("POST", "/api/tables", {**making, "name": "Cy"}))[0] == 409


async def test_a_spoken_code_is_read_however_it_is_typed(api):
    ana, *_ = await api.table()
    typed = " " + ana.opened["code"].upper().replace("-", ", ")
    found = await api.ok("POST", "/api/codes", {"code": typed})
    assert found == {"table": ana.opened["table"], "invite": ana.opened["invite"]}


async def test_a_seat_is_not_a_name(api):
    _, sam = await api.table(names=["Ana", "Sam"])
    await sam.do("choose_apparition", apparition="the one you hurt")
    await sam.do("rename", name="Samuel")
    newcomer = await sam.invite("Sam")
    assert (await sam.view())["private"]["card"] == "the one you hurt"
    assert (await newcomer.view())["private"]["card"] is None


async def test_a_seat_link_opens_the_seat_once(api):
    ana, bo, _ = await api.table()
    await bo.do("choose_apparition", apparition="the one you hurt")
    assert (await ana.call("POST", "/links", {"seat": bo.id}))[0] == 403
    _, link = await bo.call("POST", "/links", {})
    assert (await api.call("GET", bo.path, token=link["key"]))[0] == 401
    moved = await bo.claim(link["key"])
    assert (await moved.view())["private"]["card"] == "the one you hurt"
    assert (await bo.call("POST", "/claims", link))[0] == 403


async def test_reissuing_needs_agreement_is_announced_and_cuts_off_the_old_device(api):
    ana, bo, cy = await api.table()
    await ana.do("start")
    async with bo.live() as lost:
        await ana.do("reissue_seat", seat=bo.id)
        assert (await ana.call("POST", "/links", {"seat": bo.id}))[0] == 403
        await cy.do("agree")
        while "error" not in (update := await lost.next()):
            pass
        assert update["error"]["code"] == "bad_token"
    assert (await bo.call("GET"))[0] == 401
    assert "Bo's seat has been reissued, and its old devices are cut off." in await cy.lines()
    _, link = await ana.call("POST", "/links", {"seat": bo.id})
    assert (await ana.claim(link["key"])).id == bo.id
    assert (await ana.call("POST", "/links", {"seat": bo.id}))[0] == 403


async def test_the_host_key_recovers_the_hosts_seat_every_time(api):
    ana, *_ = await api.table()
    second = await ana.claim(ana.opened["host_key"])
    third = await ana.claim(ana.opened["host_key"])
    assert [(await seat.call("GET"))[0] for seat in (ana, second, third)] == [401, 401, 200]


async def test_a_watcher_can_only_pause_and_is_cut_off_by_new_links(api):
    ana, *_ = await api.table()
    watcher = await ana.watcher()
    seen = await watcher.look()
    assert [offer["kind"] for offer in seen["offers"]] == ["pause"]
    assert (seen["links"], seen["view"]["private"]) == (None, None)
    await watcher.do("pause")
    assert (await ana.view())["paused"]
    await ana.do("change_links")
    assert (await watcher.call("GET"))[0] == 401
    old = {"invite": ana.opened["invite"], "name": "Di"}
    assert (await ana.call("POST", "/seats", old))[0] == 403


async def test_one_cookie_holds_several_seats_and_lists_its_tables(api):
    making = {"game": "tears-in-rain", "name": "Ana", "remember": True}
    async with api.session.post(f"{api.url}/api/tables", json=making) as reply:
        opened, cookie = await reply.json(), reply.cookies["dreamtable"]
    assert cookie["httponly"]
    browser, path = {"Cookie": f"dreamtable={cookie.value}"}, f"/api/tables/{opened['table']}"
    for name, remember in (("Bo", True), ("Cy", False)):
        joining = {"invite": opened["invite"], "name": name, "remember": remember}
        await api.ok("POST", f"{path}/seats", joining, headers=browser)
    assert (await api.ok("GET", f"{path}?seat=s2", headers=browser))["held"] == ["s1", "s2"]
    assert (await api.call("GET", f"{path}?seat=s3", headers=browser))[0] == 401
    (listed,) = await api.ok("GET", "/api/tables", headers=browser)
    assert (listed["you"], listed["your_turn"]) == (["Ana", "Bo"], True)
    await api.ok("DELETE", f"{path}/keys?seat=s2", headers=browser)
    assert (await api.ok("GET", path, headers=browser))["held"] == ["s1"]
