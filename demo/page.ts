/** The page's elements. Text from a user's file reaches them only as text. */

export function element<T extends Element = HTMLElement>(id: string): T {
  return document.querySelector(`#${id}`) as T;
}

/** Whether the panel and the controls can start open, and leave the sea in sight. */
export const isRoomy = () => innerWidth >= 800 && innerHeight >= 500;

export function withText(tag: string, text: string): HTMLElement {
  return Object.assign(document.createElement(tag), { textContent: text });
}

export function fillTable(id: string, rows: readonly (readonly string[])[]): void {
  const table = element<HTMLTableElement>(id);
  table.replaceChildren();
  for (const row of rows) table.insertRow().append(...row.map((text) => withText("td", text)));
}

/** Shows a line at the foot of the page, or hides it. A busy one says what is being waited for. */
export function say(text = "", kind: "note" | "busy" | "error" = "note"): void {
  Object.assign(element("message"), { textContent: text, className: kind });
}

const textOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

export function sayError(error: unknown): void {
  say(textOf(error), "error");
}

/** Adds to the list above that line. */
export function warn(text: string): void {
  element("warnings").append(withText("li", `Warning: ${text}`));
}

export function clearWarnings(): void {
  element("warnings").replaceChildren();
}

/** Shows the button that undoes the opening of a file. Without an action, hides it. */
export function offerWayBack(goBack?: () => unknown): void {
  Object.assign(element("back"), { hidden: !goBack, onclick: goBack ?? null });
}

/** A reason that the viewer cannot run, and what its user can do about it. */
export class CannotRun extends Error {
  readonly remedy: string;

  constructor(message: string, remedy: string, options?: ErrorOptions) {
    super(message, options);
    this.remedy = remedy;
  }
}

/** Covers the page with a still picture, the cause and the remedy. */
export function showStopped(error: unknown): void {
  element("cause").textContent = textOf(error);
  element("remedy").textContent =
    error instanceof CannotRun
      ? error.remedy
      : "Reload the page, without the part of its address from # on. If that fails too, update the browser and the graphics driver.";
  element("stopped").hidden = false;
  element("over-sea").inert = true;
}
