// Presses the obvious button, in any browser. Gives what it did, or why it could not.
async (ending) => {
  const find = (selector, within = document) => within.querySelector(selector);
  const busy = () =>
    !find("[role=alertdialog]") &&
    find("[aria-busy], button[aria-disabled]:not([aria-pressed=true]), #app .loading");
  if (document.readyState !== "complete" || busy()) return "waiting: busy";
  // An answer that has just come is drawn on the next frame.
  await new Promise(requestAnimationFrame);
  if (busy()) return "waiting: busy";

  if (!window.faults) {
    window.faults = [];
    addEventListener("error", ({ message }) => faults.push(message));
    addEventListener("unhandledrejection", ({ reason }) => faults.push(String(reason)));
    addEventListener("securitypolicyviolation", ({ blockedURI }) => faults.push(blockedURI));
  }
  if (faults.length) return `fault: ${faults}`;
  if (document.documentElement.scrollWidth > innerWidth + 1) return "fault: the page is too wide";
  if (new RegExp(ending).test([...document.querySelectorAll("h1")].map((h) => h.textContent)))
    return "ended";

  const sheet = find("[role=alertdialog]") ?? find(".sheet");
  const choices = sheet
    ? [".chance", ".pick", ".primary"]
    : [".efforts button", ".dock .primary", "main .primary", ".silence button"];
  const button = choices
    .map((choice) => find(`${choice}:enabled`, sheet ?? document))
    .find(Boolean);
  if (!button) return `waiting: no obvious button in ${(sheet ?? document.body).innerText}`;

  button.scrollIntoView({ block: "center" });
  const { x, y, width, height } = button.getBoundingClientRect();
  const top = document.elementFromPoint(x + width / 2, y + height / 2);
  if (!button.contains(top)) return `waiting: ${button.textContent} is under ${top?.outerHTML}`;
  button.click();
  return `pressed: ${button.textContent}`;
};
