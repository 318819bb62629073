// Every piece of text on the page, and whatever is cut off or sticks out of the screen.
() => {
  const within =
    [...document.querySelectorAll(".sheet, [role=alertdialog]")].pop() ?? document.body;
  const texts = [];
  const clipped = [];
  const scrolls = (element) =>
    element &&
    (/auto|scroll/.test(getComputedStyle(element).overflowX) && element.tagName !== "MAIN"
      ? element.scrollWidth > element.clientWidth && !element.matches(".sheet, .sheet-body")
      : scrolls(element.parentElement));
  const foldedAway = (element) =>
    element &&
    ((getComputedStyle(element).display !== "contents" &&
      element.getBoundingClientRect().width <= 1) ||
      foldedAway(element.parentElement));
  for (const element of within.querySelectorAll("*")) {
    if (element.closest("script, noscript, code, kbd, textarea, [translate=no], [hidden]"))
      continue;
    if (element.matches("option[lang]")) continue;
    const own = [...element.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE);
    const said = own
      .map((node) => node.data)
      .join(" ")
      .trim();
    texts.push(
      said,
      ...["aria-label", "placeholder", "title", "alt"].map((name) => element.getAttribute(name)),
    );
    const { left, right } = element.getBoundingClientRect();
    if (!said || foldedAway(element) || element.closest("svg") || element.matches("option")) continue;
    const { overflowX, textOverflow, display } = getComputedStyle(element);
    const shortened = textOverflow === "ellipsis" || /auto|scroll/.test(overflowX);
    const spills = display !== "inline" && element.scrollWidth > element.clientWidth + 2;
    if ((spills && !shortened) || ((right > innerWidth + 1 || left < -1) && !scrolls(element)))
      clipped.push(`${element.tagName}.${element.className}: ${said.slice(0, 40)}`);
  }
  return { texts: texts.filter(Boolean), clipped };
};
