// The types that all components share. Only the checker reads this file.

declare global {
  /** A language's sentences by their ids, each with its plural forms, and the form for a count. */
  const CATALOGUE:
    | { language: string; texts: Record<string, (string | null)[]>; form: (n: number) => number }
    | undefined;
}

/** What may go into an element. Numbers may not, so that `count && ...` cannot show a stray 0. */
export type Child = Node | string | false | null | undefined | Child[];

export interface Attributes {
  onclick?: (() => unknown) | null;
  oninput?: (event: { target: HTMLInputElement }) => unknown;
  onchange?: (event: { target: HTMLSelectElement }) => unknown;
  onkeydown?: (event: KeyboardEvent & { target: HTMLElement }) => unknown;
  [name: string]: string | number | boolean | null | undefined | ((event: never) => unknown);
}
export type Content = [(Attributes | Child)?, ...Child[]];

/** The kind of element that a selector such as "button.primary" names. */
export type Named<Selector extends string> = Selector extends keyof HTMLElementTagNameMap
  ? HTMLElementTagNameMap[Selector]
  : Selector extends `${infer Tag}.${string}`
    ? Named<Tag>
    : HTMLElement;

/** Such as "5m", or "?" for a hidden one. */
export type Tile = string;
/** Tiles in their notation, such as "123m0p". */
export type Tiles = string;
/** A tile, and the classes that say how it lies. */
export type Posed = [tile: Tile, pose: string];

/** `lesson` in lessons.py. */
export interface Lesson {
  sets: Tiles[];
  melds: Tiles[];
  patterns: [name: string, amount: string, meaning: string, tiles: Tiles[]][];
  fu: [name: string, amount: string][];
  steps: string[];
}

/** A word of the glossary. Its forms are in lower case. */
export type Term = [title: string, forms: string[], meaning: string];

/** What Streamlit hands to a component, again whenever the data or the theme changes. */
export interface Mount<Data> {
  data: Data;
  parentElement: ShadowRoot;
  setTriggerValue(name: string, value: unknown): void;
}
