"""Files in and out: a bad upload or a refused download says why."""

from playwright.sync_api import expect

from tests.browser.tears import TITLE, gather
from tests.support.browser import LAPTOP, from_menu, tap

PACK = 'game = "tears-in-rain"\ntitle = "Café"\n'


def test_a_pack_that_is_empty_or_not_utf8_is_refused(devices, tmp_path):
    pack = tmp_path / "mine.toml"
    page = devices.open()
    tap(page.get_by_role("region", name=TITLE), "Host a table")
    page.get_by_label("Your name").fill("Ana")
    page.get_by_text("Use another content pack").click()
    for content, told in (
        (PACK.encode("cp1252"), "“mine.toml” is not UTF-8"),
        (b"", "“mine.toml” is empty"),
        ('game = "tears-in-rain"'.encode("utf-16-le"), "“mine.toml” is not UTF-8"),
    ):
        pack.write_bytes(content)
        page.get_by_label("Your own pack").set_input_files(pack)
        tap(page, "Make the table")
        expect(page.get_by_role("alert")).to_contain_text(told)
    pack.write_bytes(PACK.encode("utf-8-sig"))
    page.get_by_label("Your own pack").set_input_files(pack)
    tap(page, "Make the table")
    expect(page.get_by_role("heading", name="Café")).to_be_visible()


def test_the_obvious_keepsake_has_no_secrets_and_a_refusal_is_shown(devices):
    ana, _ = gather(devices, ["Ana", "Bo"], LAPTOP)
    ana.get_by_label("How to say it").select_option(label="Whisper to Bo")
    ana.get_by_label("Write in the journal").fill("between us")
    ana.keyboard.press("Enter")
    expect(ana.locator(".lines li").last).to_contain_text("between us")
    from_menu(ana, "Keepsakes and handouts")

    def saved(within):
        with ana.expect_download() as saving:
            tap(within, "JSON")
        assert saving.value.suggested_filename == "tears-in-rain-keepsake.json"
        return saving.value.path().read_text(encoding="utf-8")

    assert "between us" not in saved(ana)
    ana.get_by_text("A private copy").click()
    assert "between us" in saved(ana.locator(".sheet details"))
    downloads = []
    ana.on("download", lambda download: downloads.append(download))
    ana.route("**/handouts*", lambda route: route.continue_(url=f"{route.request.url}&part=bad"))
    tap(ana, "A4", exact=True)
    expect(ana.locator(".problem:not(:empty)")).to_contain_text("“bad”")
    assert not downloads
