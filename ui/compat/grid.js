/**
 * Type-ahead for Streamlit's grids. A cell's editor is fetched when it is first needed, and opens
 * and closes some time after the key that asks for it. Keys typed meanwhile would be lost, or start
 * the cell again, so that .25 became 25. They wait here, and are then played in order.
 */

const [GRID, EDITOR] = ["[data-testid=stDataFrame] canvas", "textarea.gdg-input"];
const OPENS = /^\S$/u;
const WAITS = /^(.|Enter|Tab|Escape|Backspace|Arrow\w+)$/u;
/** The row that adds rows takes a key and opens nothing. Half a number is worse than none. */
const GIVE_UP_MS = 3000;

/** @type {KeyboardEvent[]} */
let held = [];
/** @type {(() => boolean) | null} Whether the editor has done what the last key asked. */
let ready = null;
let holding = false;
let deadline = 0;

export function keepKeysInOrder() {
  addEventListener("keydown", pressed, { capture: true });
  // What is still held was meant for the cell that is being left.
  addEventListener("pointerdown", () => ([held, ready] = [[], null]), { capture: true });
}

/** @param {KeyboardEvent} event */
function pressed(event) {
  const { key, shiftKey, ctrlKey, metaKey } = event;
  const target = /** @type {Element} */ (event.target);
  if (ctrlKey || metaKey || event.isComposing) return;
  if (holding && event.isTrusted && WAITS.test(key)) {
    held.push(event);
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if (!target.matches(EDITOR)) {
    if (!target.closest(GRID) || !OPENS.test(key)) return;
    // A cell that cannot be edited leaves the key alone.
    holdUntil(() => !event.defaultPrevented || Boolean(document.activeElement?.matches(EDITOR)));
  } else if (key === "Tab" || key === "Escape" || (key === "Enter" && !shiftKey)) {
    holdUntil(() => !target.isConnected);
  } else {
    // The editor sets a timer for each key. One that fires after Enter discards the edit.
    event.stopPropagation();
  }
}

/** @param {() => boolean} done */
async function holdUntil(done) {
  [ready, deadline] = [done, performance.now() + GIVE_UP_MS];
  if (holding) return;
  holding = true;
  while (ready || held.length) {
    await new Promise((resume) => setTimeout(resume));
    if (ready && !ready()) {
      if (performance.now() < deadline) continue;
      held = [];
    }
    ready = null;
    const next = held.shift();
    if (next) play(next);
  }
  holding = false;
}

/** @param {KeyboardEvent} event A copy of it reaches listeners, but types nothing by itself. */
function play(event) {
  const { key } = event;
  const target = document.activeElement ?? document.body;
  if (!target.dispatchEvent(new KeyboardEvent("keydown", event))) return;
  if (!(target instanceof HTMLTextAreaElement)) return;
  const { selectionStart: start, selectionEnd: end } = target;
  if (key.length === 1) target.setRangeText(key, start, end, "end");
  if (key === "Backspace")
    target.setRangeText("", Math.min(start, Math.max(end - 1, 0)), end, "end");
  target.dispatchEvent(new Event("input", { bubbles: true }));
}
