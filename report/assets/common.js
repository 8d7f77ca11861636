// What all parts of the page use. Users' text only ever goes in through textContent.

/**
 * @typedef {(number[] | null)[]} Lines some lines of each brain
 * @typedef {{label: string, example: string, blamed: Lines, touched: Lines,
 *   edits: {number: number, to: number}[] | null}} Finding
 * @typedef {{brains: Graph[], findings: Finding[] | null, start: string, editing: Editing | null,
 *   timeline: TimelineData | null}} PageData
 *   An example, such as `start`, is what fillForm takes. A finding's may be empty.
 */

/**
 * @param {ParentNode} within
 * @param {string} selector
 */
const all = (within, selector) => /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @param {string} tag
 * @param {string} className
 * @param {(string | Node)[]} children
 */
function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** @type {PageData} */
const data = JSON.parse(byId("data").textContent ?? "");

/** @param {number} share */
const percent = (share) => `${Number((100 * share).toPrecision(3))}%`;

/** @param {number} value */
const short = (value) => String(Number(value.toPrecision(6)));

/**
 * Reads a number as people type it, with a point or a comma. A browser's own number field drops
 * what it does not expect, and so makes 25 of 2,5.
 * @param {string} typed
 * @returns {{value: number, fault: string}} the value is NaN for an empty text, and where there is a fault
 */
function parseNumber(typed) {
  const text = typed.normalize("NFKC").trim().replace("−", "-");
  if (/^[-+]?[1-9]\d{0,2},\d{3}$/.test(text)) {
    return { value: NaN, fault: `write ${text.replace(",", "")} or ${text.replace(",", ".")}` };
  }
  const value = /^[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?$/i.test(text) ? Number(text.replace(",", ".")) : NaN;
  return Number.isFinite(value) || text === "" ? { value, fault: "" } : { value: NaN, fault: "not a number" };
}

/** @returns {number} where the window ends, or the bar that lies over its foot begins */
function screenBottom() {
  return document.querySelector(".saving:has(#revert:enabled)")?.getBoundingClientRect().top ?? window.innerHeight;
}

/** @param {Element} inner it is visible if it is within the window, and within the box that scrolls it */
function isOnScreen(inner) {
  const { top, bottom, height } = inner.getBoundingClientRect();
  const box = inner.closest(".rows")?.getBoundingClientRect() ?? { top, bottom };
  return height > 0 && top >= Math.max(box.top, 0) - 1 && bottom <= Math.min(box.bottom, screenBottom()) + 1;
}
