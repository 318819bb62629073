"""Where a request comes from: Host, Origin, cookies, and whose word is taken for its address."""

import pytest

from tests.support.api import running

BASE = "https://example.org/games/"
MAKING = {"game": "tears-in-rain", "name": "Ana", "remember": True}


@pytest.mark.parametrize(
    ("host", "origin", "code"),
    [
        ("localhost:8765", "http://localhost:8765", None),
        ("192.168.1.5:8765", "http://192.168.1.5:8765", None),
        ("[::1]:8765", "http://[::1]:8765", None),
        ("laptop.local:8765", None, None),
        ("EXAMPLE.org", "https://example.org", None),
        ("127.0.0.1:8765", "https://example.org", None),
        ("also.example", "https://also.example", None),
        ("rebound.example:8765", "http://rebound.example:8765", "bad_host"),
        ("example.org.evil.example", None, "bad_host"),
        ("localhost:port", None, "bad_host"),
        ("localhost:8765", "http://localhost:3000", "bad_origin"),
        ("localhost:8765", "null", "bad_origin"),
        ("example.org", "https://evil.example", "bad_origin"),
        ("example.org", "https://example.org.evil.example", "bad_origin"),
        ("example.org", "http://example.org", "bad_origin"),
        ("example.org", "https://example.org:444", "bad_origin"),
    ],
)
async def test_only_our_own_names_and_pages_are_answered(tmp_path, host, origin, code):
    headers = {"Host": host} | ({"Origin": origin} if origin else {})
    async with running(tmp_path, base_url=BASE, allowed_hosts=("also.example",)) as api:
        ana, *_ = await api.table()
        _, body = await ana.call("POST", "/commands", {"id": "1", "offer": "lock"}, headers=headers)
        assert body.get("error", {}).get("code") == code
        assert (await ana.view())["locked"] == (code is None)
        if code:
            assert (await ana.call("GET", "/live", headers=headers))[1]["error"]["code"] == code


@pytest.mark.parametrize("path", ["/", "/t/x", "/static/icon.svg", "/api/games", "/nothing"])
async def test_every_reply_carries_a_strict_policy(api, path):
    async with api.session.get(api.url + path) as reply:
        policy = dict(
            each.split(" ", 1) for each in reply.headers["Content-Security-Policy"].split("; ")
        )
        if path == "/t/x":
            here = api.url.removeprefix("http")
            assert policy.pop("connect-src") == f"'self' ws{here} wss{here}"
        # A picture is previewed before it is sent. An image in a `data:` address runs no script.
        assert policy.pop("img-src") == "'self' data:"
        assert set(policy.values()) == {"'self'", "'none'"}
        assert policy["default-src"] == policy["frame-ancestors"] == policy["base-uri"] == "'none'"
        assert reply.headers["X-Content-Type-Options"] == "nosniff"
        assert "Access-Control-Allow-Origin" not in reply.headers


async def test_a_seats_view_is_never_cached(api):
    ana, *_ = await api.table()
    headers = {"Authorization": f"Bearer {ana.token}"}
    async with api.session.get(api.url + ana.path, headers=headers) as reply:
        assert reply.headers["Cache-Control"] == "no-store"


@pytest.mark.parametrize(
    ("headers", "trusted", "secure", "path"),
    [
        ({"Host": "example.org", "Origin": "https://example.org"}, (), True, "/games/"),
        ({"Host": "example.org"}, (), True, "/games/"),
        ({"X-Forwarded-Proto": "https"}, ("127.0.0.1",), True, "/games/"),
        ({"X-Forwarded-Proto": "https"}, (), False, "/"),
        ({"Host": "192.168.1.5:80", "Origin": "http://192.168.1.5:80"}, (), False, "/"),
    ],
)
async def test_the_cookie_fits_the_way_that_the_browser_came(
    tmp_path, headers, trusted, secure, path
):
    async with (
        running(tmp_path, base_url=BASE, trusted_proxies=trusted) as api,
        api.session.post(f"{api.url}/api/tables", json=MAKING, headers=headers) as reply,
    ):
        cookie = reply.cookies["dreamtable"]
        assert (bool(cookie["secure"]), cookie["path"]) == (secure, path)
        assert (cookie["httponly"], cookie["samesite"]) == (True, "Lax")
        assert cookie.value not in await reply.text()
