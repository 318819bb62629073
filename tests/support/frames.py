"""What a socket's frames add up to, by the manual's description of them."""

import json
import zlib


def read(frame):
    return json.loads(frame if frame[:1] in ("{", b"{") else zlib.decompress(frame))


class Picture:
    """`now` is the snapshot, kept current, with its offers under their keys."""

    def __init__(self):
        self.now, self.journal, self._withdrawn = None, [], {}

    def take(self, update):
        if snapshot := update.get("snapshot"):
            offers = {each["id"].partition(".")[0]: each for each in snapshot["offers"]}
            self.now, self._withdrawn = {**snapshot, "offers": offers}, {}
            self.journal = (self.journal if snapshot["continues"] else []) + snapshot["journal"]
        view, offers = self.now["view"], self.now["offers"]
        self.now["present"] = update.get("present", self.now["present"])
        patched(view, update.get("view", {}))
        if "private" in update:
            view["private"] = patched(view["private"], update["private"])
        for key, patch in update.get("offers", {}).items():
            if patch == []:
                self._withdrawn[key] = offers.pop(key)
            else:
                offers[key] = patched(offers.get(key) or self._withdrawn.get(key), patch)
        if "order" in update:
            named = sorted(key for key in update["offers"] if key in offers)
            keys = [key for key in offers if key not in named]
            for place, key in sorted(zip(update["order"], named, strict=True)):
                keys.insert(place, key)
            self.now["offers"] = {key: offers[key] for key in keys}
        for line in update.get("journal", ()):
            self.journal.append({**line, "n": self.cursor + 1})

    @property
    def cursor(self):
        return self.journal[-1]["n"] if self.journal else 0


def patched(target, patch):
    if isinstance(patch, list):
        return patch[0]
    if not isinstance(patch, dict):
        return patch
    if isinstance(target, list):
        by_index = {str(index): each for index, each in enumerate(target)}
        return list(patched(by_index, patch).values())
    for key, part in patch.items():
        if part == []:
            del target[key]
        else:
            target[key] = patched(target.get(key), part)
    return target
