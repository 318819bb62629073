"""Web Push. Its libraries are large, so they are imported, off the loop, only when first used."""

import asyncio
from base64 import urlsafe_b64encode
from collections.abc import Collection
from pathlib import Path
from time import time
from typing import Any

from msgspec import json, to_builtins
from yarl import URL

from dreamtable.core.message import msg
from dreamtable.core.refusal import Refusal
from dreamtable.protocol.notices import PushSubscription
from dreamtable.server.notices.addresses import push_address
from dreamtable.server.notices.calls import Client, Outcome, seconds
from dreamtable.server.notices.targets import Device
from dreamtable.store import drafts

KEY_FILE = "vapid.pem"
KEPT_SECONDS = 3 * 86_400
"""How long a service is asked to keep a push for a device that is off."""

_MOST_CHARACTERS = 300
"""Of a title or a body. At 6 bytes each, both fit the 3,993 that encrypt to 4,096."""
_SIGN_EVERY = 6 * 3_600
"""Apple asks for a new token no more than hourly, and none may last over a day."""


class Push:
    """The server's own key, and its way out to every push service."""

    def __init__(self, client: Client, added: Collection[URL], folder: Path) -> None:
        self._client, self._added, self._file = client, added, folder / KEY_FILE
        self._vapid: Any = None
        self._loading = asyncio.Lock()
        self._period = 0
        self._tokens: dict[tuple[str, str], dict[str, str]] = {}

    async def public_key(self) -> str:
        """What a browser subscribes with."""
        vapid = await self._key()
        from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

        point = vapid.public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        return urlsafe_b64encode(point).rstrip(b"=").decode()

    async def check(self, subscription: PushSubscription) -> None:
        """Refuse a subscription that nothing could be sent to."""
        push_address(subscription.endpoint, self._added)
        await asyncio.to_thread(_encrypted, subscription, b"{}")

    async def send(self, device: Device, table: str, title: str, body: str) -> Outcome:
        """Show a notification, in the place of any earlier one for the same seat."""
        tag = f"{table} {device.seat}"
        words = {"title": title[:_MOST_CHARACTERS], "body": body[:_MOST_CHARACTERS]}
        payload = json.encode({**words, "table": table, "tag": tag, "lang": device.language})
        try:
            url = push_address(device.subscription.endpoint, self._added)
            headers = await self._signed(url, device.site)
            sealed = await asyncio.to_thread(_encrypted, device.subscription, payload)
        except Refusal:
            return Outcome("failed")
        headers = headers | {
            "Content-Encoding": "aes128gcm",
            "Content-Type": "application/octet-stream",
            "TTL": str(KEPT_SECONDS),
            "Urgency": "high",
        }
        status, said, _ = await self._client.call("POST", url, headers, sealed)
        if 200 <= status < 300:
            return Outcome("sent")
        if status in (404, 410):
            return Outcome("gone")
        if status in (400, 413):
            return Outcome("refused")
        return Outcome("limited" if status == 429 else "failed", seconds(said.get("Retry-After")))

    async def _signed(self, service: URL, site: str) -> dict[str, str]:
        vapid, period = await self._key(), int(time() // _SIGN_EVERY)
        if period != self._period or len(self._tokens) > 1_000:
            self._period, self._tokens = period, {}
        audience, contact = claim = str(service.origin()), f"https://{URL(site).raw_host}"
        if claim not in self._tokens:
            expiry = (period + 2) * _SIGN_EVERY
            self._tokens[claim] = vapid.sign({"aud": audience, "sub": contact, "exp": expiry})
        return self._tokens[claim]

    async def _key(self) -> Any:
        async with self._loading:
            self._vapid = self._vapid or await asyncio.to_thread(_read_or_make_key, self._file)
        return self._vapid


def _read_or_make_key(file: Path) -> Any:
    from py_vapid import Vapid

    try:
        if not file.exists():
            vapid, draft = Vapid(), file.with_suffix(".new")
            vapid.generate_keys()
            draft.touch(0o600)
            draft.write_bytes(vapid.private_pem())
            drafts.put(draft, file)
        # Not strict, which would refuse a site whose name has no dot.
        return Vapid(Vapid.from_pem(file.read_bytes()).private_key, {"no-strict": True})
    except (OSError, ValueError) as error:
        text = msg("The server cannot use its push key, {file}. Tell its operator.", file=KEY_FILE)
        raise Refusal("storage", text) from error


def _encrypted(subscription: PushSubscription, payload: bytes) -> bytes:
    # pywebpush's own sending follows redirects, so it only encrypts.
    from pywebpush import WebPusher, WebPushException

    try:
        return bytes(WebPusher(to_builtins(subscription)).encode(payload)["body"])
    except (WebPushException, ValueError, IndexError):
        raise Refusal("bad_request", msg("This subscription’s keys cannot be used.")) from None
