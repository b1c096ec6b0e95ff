// What the pad keeps in the browser, where all its tabs share it.

import { Store } from "../../web/store.js";

export const store = new Store("localStorage", "paifu:pad:");
