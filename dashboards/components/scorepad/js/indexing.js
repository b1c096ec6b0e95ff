// Numbers in the corners of the tiles, for whoever cannot read them yet. All the pad's pages share the choice.

import { tr } from "../../web/messages.js";
import { button } from "./parts.js";
import { store } from "./storage.js";

export function isIndexed() {
  return !!store.recall("indexed");
}

/** @param {"erase" | "round"} look among the keys, or in a title */
export function indexKey(look) {
  const options = { on: isIndexed(), label: tr("Numbers on the tiles") };
  return button(`${look}.index`, () => store.keep("indexed", !isIndexed()), options, "123");
}
