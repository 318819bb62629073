// `--height` and `--top` are the part of the screen that can be seen. iOS lays its keyboard over
// the page without making the page any shorter, and before 15.4 has no `dvh`.

const root = document.documentElement;
const seen = /** @type {VisualViewport} */ (window.visualViewport);
const BOXES = "textarea, input:not([type=radio], [type=checkbox], [type=range], [type=file])";

function fit() {
  // Pinching in also shrinks what is seen, but must not rearrange the page.
  const pinched = seen.scale > 1.01;
  root.style.setProperty("--height", `${Math.round(seen.height * seen.scale)}px`);
  root.style.setProperty("--top", `${pinched ? 0 : seen.offsetTop}px`);
}

function resized() {
  fit();
  const box = document.activeElement;
  const typing = Boolean(box?.matches(BOXES)) && seen.height * seen.scale < 450;
  root.toggleAttribute("data-keyboard", typing);
  if (typing) box?.scrollIntoView({ block: "nearest" });
}

fit();
seen.addEventListener("resize", resized);
seen.addEventListener("scroll", fit);
document.addEventListener("focusin", ({ target }) => {
  if (/** @type {Element} */ (target).matches(BOXES)) resized();
});
