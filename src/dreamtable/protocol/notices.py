"""What goes over the wire to set up notices. No reply holds an address."""

from typing import Annotated

from msgspec import Meta, Struct

from dreamtable.core.message import Text
from dreamtable.protocol.messages import Short

Address = Annotated[str, Meta(max_length=2_000)]


class NewHook(Struct, forbid_unknown_fields=True):
    """A Discord webhook, as Discord's "Copy Webhook URL" gives it."""

    address: Address


class ChannelWishes(Struct, forbid_unknown_fields=True):
    """What is left out stays as it is.

    `mention` is your Discord user ID, or empty for none. `story` is whether you agree to the
    public story being posted.
    """

    mention: Short | None = None
    story: bool | None = None


class PushKeys(Struct, frozen=True):
    """A browser's keys, in base64url."""

    p256dh: Short
    auth: Short


class PushSubscription(Struct, frozen=True):
    """What `PushSubscription.toJSON()` gives in a browser."""

    endpoint: Address
    keys: PushKeys


class PushKey(Struct):
    """The `applicationServerKey` to subscribe with, in base64url."""

    key: str


class Channel(Struct):
    """The table's Discord channel, as one seat sees it.

    `story` is this seat's answer, or null. The story is posted while all `people` have `agreed`.
    """

    mention: str
    story: bool | None
    agreed: int
    people: int


class NoticesView(Struct):
    """`push` is whether this token or cookie gets pushes for this seat.

    Only a seat that `manages` may change the channel. `troubles` says what keeps failing.
    `hook_deleted` stays true for them until they connect another, or disconnect.
    """

    push: bool
    channel: Channel | None
    manages: bool
    troubles: list[Text]
    hook_deleted: bool
