/** A few sentences that point at the parts of the Playground, and end at the lessons. */

/** @import {Store} from "../store.js" */

import { el, iconButton, setText } from "../dom.js";

const SEEN = "boundary-lab:tour";
const VERSION = 1;

/** @type {[string, string, string][]} The part to point at, the words, and the button. */
const STOPS = [
  ["", "Boundary Lab shows how a computer learns to tell kinds of points apart.", "Take the tour"],
  [
    "stage",
    "Each point has a class, shown by its colour and shape. The shading is the model's guess for " +
      "every place. Hollow points are kept from it as a test, which is called validation.",
    "Next",
  ],
  ["play", "Press Play. The model starts from a random guess and improves in small steps.", "Next"],
  [
    "loss",
    "The loss, charted beside or below the picture, says how badly the model fits. The steps " +
      "bring it down. Softmax, in the Loss menu, is one way of counting it.",
    "Next",
  ],
  [
    "tools",
    "Add points of your own with these tools, or pick other data above, and it learns again.",
    "Next",
  ],
  [
    "",
    "The lessons go on from here: predict what happens, try it, and see why.",
    "Start the lessons",
  ],
];

export class Tour {
  #at = 0;
  #words = el("p", { "aria-live": "polite" });
  #count = el("span");
  #next = el("button", { type: "button", class: "bl-primary" });
  opener = iconButton("help", "Tour", () => this.#reopen(), "A short tour of this page");

  /**
   * @param {Store} store
   * @param {HTMLElement} player
   */
  constructor(store, player) {
    this.player = player;
    this.opener.classList.add("bl-tour-opener");
    this.#next.onclick = () => {
      if (STOPS[this.#at + 1]) return this.#show(this.#at + 1);
      this.#close();
      return store.edit({ kind: "lessons" });
    };
    const close = iconButton("remove", "Dismiss the tour", () => {
      this.#close();
      player.focus({ preventScroll: true });
    });
    const group = { class: "bl-tour", role: "group", "aria-label": "Tour", hidden: true };
    this.root = el("div", group, this.#words, this.#count, this.#next, close);
    if (store.newcomer && !wasSeen()) this.#show(0);
  }

  /** @param {number} at */
  #show(at) {
    const [part, words, button] = STOPS[(this.#at = at)];
    this.root.hidden = false;
    this.player.dataset.tour = part;
    setText(this.#words, words);
    setText(this.#count, at ? `${at} of ${STOPS.length - 1}` : "");
    setText(this.#next, button);
  }

  #reopen() {
    this.#show(1);
    this.#next.focus();
  }

  #close() {
    this.root.hidden = true;
    delete this.player.dataset.tour;
    try {
      localStorage.setItem(SEEN, JSON.stringify({ version: VERSION }));
    } catch {
      // Without storage, it is offered again on the next visit.
    }
  }
}

function wasSeen() {
  try {
    return localStorage.getItem(SEEN) !== null;
  } catch {
    return false;
  }
}
