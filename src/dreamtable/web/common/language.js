// Choosing one's language. The server reads the choice from a cookie, and sends each page in it.

import { ROOT } from "./api.js";
import { h } from "./dom.js";
import { LANGUAGE, LANGUAGES, msg } from "./messages.js";

const YEAR = 365 * 24 * 3600;

/** @param {boolean} [brief] with its label only for screen readers */
export function languagePicker(brief) {
  /** @param {Event} event */
  function onchange(event) {
    const { value } = /** @type {HTMLSelectElement} */ (event.target);
    document.cookie = `dreamtable_language=${value}; path=${ROOT.pathname}; max-age=${YEAR}; samesite=lax`;
    const here = new URL(location.href);
    here.searchParams.delete("language");
    history.replaceState(history.state, "", here);
    location.reload();
  }
  const options = Object.entries(LANGUAGES).map(([value, name]) =>
    h("option", { value, lang: value, selected: value === LANGUAGE }, name),
  );
  return h(
    "div.language",
    null,
    h(
      "label.field",
      null,
      h("span", { class: brief && "unseen" }, msg("Language")),
      h("select", { onchange }, options),
    ),
    LANGUAGE !== "en" &&
      h("p.hint", null, msg("Translated by a language model, and not checked by native speakers.")),
  );
}
