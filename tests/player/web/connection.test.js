import assert from "node:assert/strict";
import { test } from "node:test";

import { Store } from "../../../player/web/store.js";
import { Connection } from "../../../player/web/sync/connection.js";

Object.assign(globalThis, { history: {}, location: { href: "" } });

const STROKE = { kind: "add", label: 0, points: [[0, 0]] };
const degree = (value) => ({ kind: "control", name: "degree", key: "degree", value });
const brief = ({ actions }) => actions.map(({ kind, value }) => value ?? kind);

/** A connection that Python has greeted, with a clock that only the test moves. */
async function connected(t) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const [sent, shown, applied] = [[], [], []];
  const tab = {
    keep: ({ record }) => (tab.saved = { record }),
    save: (changes) => Object.assign(tab.saved ?? {}, changes),
  };
  const everything = () => ({ record: tab.saved?.record });
  const keeper = { tab, everything, apply: (effect) => applied.push(effect) };
  const host = { send: (request) => sent.push(request), silence: "No answer." };
  const store = new Store({});
  const connection = new Connection(host, keeper, store, (parts) => shown.push(parts));
  const pause = async (ms = 0) => (t.mock.timers.tick(ms), await new Promise(setImmediate));

  let revision = 0;
  /** Python applies all of the request, unless `more` says otherwise. */
  const answer = async (request, more = {}) => {
    const json = JSON.stringify({
      session: "first",
      revision: ++revision,
      base: 0,
      heard: [request.tab, request.number],
      confirmed: { [request.tab]: request.actions.at(-1)?.seq ?? 0 },
      changed: { page: "playground", step: null, view: {}, record: revision },
      removed: [],
      effects: [],
      ...more,
    });
    const bytes = new TextEncoder().encode(`....${json}`);
    new DataView(bytes.buffer).setUint32(0, bytes.length - 4, true);
    await connection.receive(bytes);
    await pause();
  };
  connection.flush();
  await pause();
  await answer(sent.pop());
  return { connection, store, tab, sent, shown, applied, pause, answer };
}

test("one request is on its way, and only a control's last unsent value follows it", async (t) => {
  const { connection, sent, answer } = await connected(t);
  for (const action of [degree(2), degree(3), degree(4), STROKE, degree(5)]) connection.act(action);
  assert.deepEqual(sent.map(brief), [[2]]);
  await answer(sent[0]);
  assert.deepEqual(brief(sent[1]), [4, "add", 5]);
  await answer(sent[1]);
  assert.deepEqual([sent.length, connection.actions, connection.busy], [2, [], false]);
});

test("an action is stored, and sent again ever more slowly until it is confirmed", async (t) => {
  const { connection, tab, sent, pause, answer } = await connected(t);
  connection.act(STROKE);
  const counts = [];
  for (let i = 0; i < 3; i++) counts.push((await pause(1500), sent.length));
  assert.deepEqual(counts, [2, 2, 3]);
  assert.deepEqual(sent[2].actions, sent[0].actions);
  assert.deepEqual(brief(tab.saved), ["add"]);
  await answer(sent[0]);
  await pause(60_000);
  assert.deepEqual([sent.length, tab.saved.actions, connection.attempts], [3, [], 0]);
});

test("a Python that has forgotten the tab is sent the record and the actions", async (t) => {
  const { connection, sent, shown, answer } = await connected(t);
  connection.act(STROKE);
  await answer(sent[0]);
  connection.act(degree(2));
  await answer(sent[1], { session: "second", confirmed: {} });
  assert.equal(shown.length, 2);
  assert.deepEqual([sent[2].hello, brief(sent[2])], [{ record: 2, seq: 1 }, [2]]);
});

test("changes of view are merged, wait for a rest, and outlast an older answer", async (t) => {
  const { connection, store, sent, pause, answer } = await connected(t);
  connection.act(STROKE);
  for (const values of [{ log: true }, { tab: "probe" }, { tab: "weights" }]) store.setView(values);
  await answer(sent[0]);
  assert.deepEqual([sent.length, store.view], [1, { log: true, tab: "weights" }]);
  await pause(1000);
  assert.deepEqual([brief(sent[1]), sent[1].actions[0].values], [["view"], store.view]);
});

test("the step on show goes before an action, and Python's own seek replaces it", async (t) => {
  const { connection, store, sent, answer } = await connected(t);
  store.step = 3;
  connection.act(STROKE);
  assert.deepEqual(brief(sent[0]), ["seek", "add"]);
  store.step = 4;
  store.emit("rest");
  await answer(sent[0], { effects: [[2, { kind: "seek", step: 7 }]] });
  assert.deepEqual([store.step, connection.actions], [7, []]);
});

test("an answer builds on its base, and an effect that comes twice happens once", async (t) => {
  const { connection, sent, shown, applied, answer } = await connected(t);
  const effects = [[2, { kind: "play" }]];
  connection.act(STROKE);
  await answer(sent[0], { base: 1, changed: { lesson: 1 }, removed: ["record"], effects });
  assert.deepEqual(shown[1], { page: "playground", step: null, view: {}, lesson: 1 });
  await answer(sent[0], { revision: 2, effects });
  await answer(sent[0], { effects });
  assert.deepEqual([shown.length, applied.length], [3, 1]);
});

test("each part of a file has a request of its own, and none is stored", async (t) => {
  const { connection, tab, sent, answer } = await connected(t);
  for (const at of [0, 1, 2]) connection.act({ kind: "file_part", at });
  connection.act({ kind: "file" });
  assert.deepEqual(tab.saved.actions, []);
  for (const i of [0, 1]) await answer(sent[i]);
  assert.deepEqual(sent.map(brief), [["file_part"], ["file_part"], ["file_part", "file"]]);
});
