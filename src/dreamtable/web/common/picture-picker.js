// Choosing a picture, and saying what it shows.

import { Refusal, upload } from "./api.js";
import { h } from "./dom.js";
import { msg } from "./messages.js";

/** @typedef {{ alt: string, data?: string, id?: string }} Chosen a pack's `picture` */

const ALT_LENGTH = 300;
const MOST_MB = 20;
/** @type {Map<string, { busy?: boolean, error?: string }>} */
const progress = new Map();
/** @type {Map<string, Parameters<typeof picturePicker>[0]>} As last drawn: an upload takes time. */
const pickers = new Map();

/**
 * The server shrinks what is chosen and keeps nothing: the whole picture is in the value.
 * @param {object} picker
 * @param {string} picker.name unique on the page
 * @param {Chosen | null | undefined} picker.value
 * @param {(value: Chosen | undefined) => void} picker.change
 * @param {() => void} picker.redraw
 * @param {object} [picker.altProps] for the field that describes it
 * @param {(id: string) => string} [picker.source] the address of a picture that a table holds
 */
export function picturePicker(picker) {
  const { name, value, change, redraw, source } = picker;
  const { busy, error } = progress.get(name) ?? {};
  pickers.set(name, picker);
  const set = (/** @type {Chosen | undefined} */ next) => (change(next), redraw());
  const src = value?.data
    ? `data:image/jpeg;base64,${value.data}`
    : value?.id && source?.(value.id);
  const choose = value ? msg("Choose another") : msg("Choose a picture");
  return h(
    "div.picture-picker",
    { key: name },
    src && h("img", { src, alt: value?.alt }),
    h(
      "div.picture-buttons",
      null,
      h(
        "label.button",
        { "aria-busy": Boolean(busy) },
        busy ? msg("Sending the picture…") : choose,
        h("input", {
          type: "file",
          // Naming the kinds makes an iPhone send a JPEG in place of HEIC.
          accept: "image/jpeg,image/png,image/webp,image/gif",
          disabled: busy,
          onchange: (/** @type {any} */ { target }) => take(name, target),
        }),
      ),
      value && h("button", { type: "button", onclick: () => set(undefined) }, msg("Remove")),
    ),
    error && h("p.problem", { role: "alert" }, error),
    value &&
      h(
        "label.field",
        picker.altProps ?? null,
        h("span", null, msg("What it shows, for anyone who cannot see it")),
        h("input", {
          type: "text",
          required: true,
          maxlength: ALT_LENGTH,
          value: value.alt,
          oninput: (/** @type {any} */ { target }) => set({ ...value, alt: target.value }),
        }),
      ),
  );
}

/**
 * @param {string} name
 * @param {HTMLInputElement} input
 */
async function take(name, input) {
  const file = input.files?.[0];
  if (!file) return;
  progress.set(name, { busy: true });
  pickers.get(name)?.redraw();
  try {
    if (file.size > MOST_MB * 1e6)
      throw new Refusal(
        "too_large",
        msg("That file is larger than the limit of {n} MB.", { n: MOST_MB }),
      );
    const { data } = await upload("api/pictures", file);
    const picker = pickers.get(name);
    picker?.change({ alt: picker.value?.alt ?? "", data });
    progress.delete(name);
  } catch (error) {
    progress.set(name, { error: /** @type {Error} */ (error).message });
  }
  input.value = "";
  pickers.get(name)?.redraw();
}
