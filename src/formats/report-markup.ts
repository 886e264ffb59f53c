/** Users' text in HTML and XML. */
import { printable } from "./report-text.js";

/** Makes text safe as an element's content or a quoted attribute, in HTML and in XML 1.0. */
export function escapeMarkup(text: string): string {
  return printable(text).replace(/[&<>"'\n]/g, (character) => `&#${character.charCodeAt(0)};`);
}
