"""Where one table's notices go. These structs are a stored format, and never leave the server."""

from collections.abc import Collection, Iterator

from msgspec import Struct
from msgspec.structs import replace

from dreamtable.core.events import SeatId
from dreamtable.protocol.notices import PushSubscription
from dreamtable.store.rows import Key


class Listener(Struct, frozen=True, omit_defaults=True):
    """One seat's wishes for the channel. `story` is None until they have answered."""

    mention: str = ""
    story: bool | None = None
    language: str = ""


class Hook(Struct, frozen=True, omit_defaults=True):
    """A Discord channel. `site` is where its host had the table open, for links."""

    id: str
    address: str
    site: str
    language: str
    listeners: dict[SeatId, Listener] = {}
    failing: bool = False

    def listener(self, seat: SeatId) -> Listener:
        """A seat's wishes, which at first are none."""
        return self.listeners.get(seat, Listener())

    def wishing(self, seat: SeatId, **changes: str | bool | None) -> "Hook":
        """With some of a seat's wishes changed."""
        changed = replace(self.listener(seat), **changes)
        return replace(self, listeners={**self.listeners, seat: changed})

    def agreed(self, members: Collection[SeatId]) -> int:
        """How many of these want the story posted."""
        return sum(bool(self.listener(seat).story) for seat in members)


class Device(Struct, frozen=True, omit_defaults=True):
    """A browser that gets one seat's pushes, for as long as `key` opens that seat."""

    id: str
    seat: SeatId
    key: bytes
    subscription: PushSubscription
    site: str
    language: str
    failing: bool = False


Target = Hook | Device


class Targets(Struct, frozen=True, omit_defaults=True):
    """`hook_deleted` stays until the host has answered it."""

    hook: Hook | None = None
    devices: tuple[Device, ...] = ()
    hook_deleted: bool = False

    def all(self) -> Iterator[Target]:
        """The channel, and then each device."""
        if self.hook:
            yield self.hook
        yield from self.devices

    def of(self, seat: SeatId) -> list[Target]:
        """Those that are told of this seat's turn."""
        return [each for each in self.all() if isinstance(each, Hook) or each.seat == seat]

    def changing(self, id: str, **changes: str | bool) -> "Targets":
        """With one target changed, if it is still here."""
        hook = replace(self.hook, **changes) if self.hook and self.hook.id == id else self.hook
        devices = (replace(each, **changes) if each.id == id else each for each in self.devices)
        return replace(self, hook=hook, devices=tuple(devices))

    def without(self, id: str) -> "Targets":
        """Without a target that its service says is gone."""
        if self.hook and self.hook.id == id:
            return replace(self, hook=None, hook_deleted=True)
        return replace(self, devices=tuple(each for each in self.devices if each.id != id))

    def only_for(self, members: Collection[SeatId], keys: Collection[Key]) -> "Targets":
        """Without people who have left, and devices that no longer open their seats."""
        hook = self.hook
        if hook:
            staying = {seat: each for seat, each in hook.listeners.items() if seat in members}
            hook = replace(hook, listeners=staying)
        devices = tuple(each for each in self.devices if Key(each.key, each.seat) in keys)
        return replace(self, hook=hook, devices=devices)
