"""A double tap whose timing is the same however busy the machine is."""

GAP_MS = 300
FRAME_MS = 20
WATCH = """() => {
  window.moves = [];
  window.answered = false;
  window.plainSend ??= WebSocket.prototype.send;
  WebSocket.prototype.send = function (frame) {
    if (frame !== "ping") {
      moves.push(JSON.parse(frame).offer);
      this.addEventListener("message", () => (answered = true), { once: true });
    }
    plainSend.call(this, frame);
  };
}"""
SHEETS = "[...document.querySelectorAll('.sheet')].map((sheet) => sheet.ariaLabel)"


def double_tap(control):
    """Tap twice, with the answer to the first tap drawn in between. Gives the moves sent."""
    page = control.page
    # A real timer left from an earlier tap could not be cleared once the clock is ours.
    page.clock.resume()
    control.hover()
    page.locator(".tap-guard").wait_for(state="detached")
    page.evaluate(WATCH)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 3)
    page.mouse.down()
    page.mouse.up()
    while page.evaluate("moves.length && !answered"):
        pass
    for _ in range(GAP_MS // FRAME_MS):
        page.clock.run_for(FRAME_MS)
    sheets = page.evaluate(SHEETS)
    page.mouse.down()
    page.mouse.up()
    page.clock.run_for(FRAME_MS)
    assert page.evaluate(SHEETS) == sheets
    page.clock.resume()
    return page.evaluate("moves")
