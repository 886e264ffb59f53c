/** The page's elements. Text from a user's file reaches them only as text. */

export function element<T extends Element = HTMLElement>(id: string): T {
  return document.querySelector(`#${id}`) as T;
}

export function withText(tag: string, text: string): HTMLElement {
  return Object.assign(document.createElement(tag), { textContent: text });
}

export function fillTable(id: string, rows: readonly (readonly string[])[]): void {
  const table = element<HTMLTableElement>(id);
  table.replaceChildren();
  for (const row of rows) table.insertRow().append(...row.map((text) => withText("td", text)));
}

/** More would cover the sea. */
const MOST_WARNINGS = 5;

/** Those that the line at the foot of the page holds. */
let warnings: readonly string[] = [];

/** Shows a line at the foot of the page, or hides it. */
export function say(text = "", kind: "error" | "note" = "note"): void {
  warnings = [];
  Object.assign(element("message"), { textContent: text, className: kind });
}

/** Adds to the warnings that are shown. */
export function warn(text: string): void {
  const all = [...warnings, text];
  const more = all.length - MOST_WARNINGS;
  say(all.slice(0, MOST_WARNINGS).join(" ") + (more > 0 ? ` And ${more} more.` : ""));
  warnings = all;
}

export function sayUnlessWarned(text = ""): void {
  if (warnings.length === 0) say(text);
}

export function sayError(error: unknown): void {
  say(error instanceof Error ? error.message : String(error), "error");
}
