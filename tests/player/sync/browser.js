/**
 * A browser without a screen, for browser.py. It reads a command from each line of its input, and
 * answers with what the command's tab then shows. The first line is the script of the page.
 */

import { createInterface } from "node:readline";
import { createContext, runInContext } from "node:vm";

import { Storage, Timers, addressBar, clock, databases } from "./stand-ins.js";

const tabs = new Map();
const local = new Storage();
let script;
let blocked = false;

/** Each load of a page has globals of its own, and loses its storage when it ends. */
function load(tab) {
  const [events, timers] = [new EventTarget(), new Timers()];
  const { location, history } = tab;
  const globals = {
    ...{ URL, URLSearchParams, Event, EventTarget, DOMException, TextDecoder, ReadableStream },
    ...{ DecompressionStream, queueMicrotask, location, history },
    History: { prototype: history },
    setTimeout: timers.setTimeout,
    clearTimeout: timers.clearTimeout,
    addEventListener: events.addEventListener.bind(events),
    performance: { now: () => clock.now },
  };
  const stores = { sessionStorage: tab.session, localStorage: local, indexedDB: databases.factory };
  for (const [name, store] of Object.entries(stores)) {
    const get = () => {
      if (blocked || tab.events !== events) throw new DOMException("Denied.", "SecurityError");
      return store;
    };
    Object.defineProperty(globals, name, { get });
  }
  Object.assign(tab, { events, timers });
  const context = createContext(globals);
  runInContext("globalThis.window = globalThis.parent = globalThis;", context);
  runInContext(`Date.now = () => performance.now(); "use strict"; ${script}`, context);
  tab.page = globals.page;
}

/** Writes that have not ended by then never do. */
function unload(tab) {
  tab.events.dispatchEvent(new Event("pagehide"));
  tab.events = null;
  for (const transaction of [...databases.transactions]) transaction.abort();
}

/** Reads a store of a database, after putting some rows in it. */
function rowsOf(name, store, rows = []) {
  return new Promise((resolve) => {
    const request = databases.factory.open(name, 1);
    request.onupgradeneeded = () => request.result.createObjectStore(store, { keyPath: "id" });
    request.onsuccess = () => {
      const objects = request.result.transaction(store, "readwrite").objectStore(store);
      rows.forEach((row) => objects.put(row));
      objects.getAll().onsuccess = ({ target }) => resolve(target.result);
    };
  });
}

const commands = {
  async store(_, { records, datasets }) {
    Object.assign(local, records);
    await rowsOf("boundary-lab", "datasets", datasets);
  },
  limit(_, given) {
    if ("local" in given) local.limit(given.local);
    if ("session" in given) tabs.forEach(({ session }) => session.limit(given.session));
    databases.full = given.databases_full ?? databases.full;
    blocked = given.blocked ?? blocked;
  },
  wait(_, { ms }) {
    clock.now += ms;
    tabs.forEach(({ timers }) => timers.runDue());
  },
  open(old, { tab: name, address, history, session }) {
    if (old) unload(old);
    const storage = Object.assign(old?.session ?? new Storage(), session);
    tabs.set(name, { session: storage, ...addressBar(address, history) });
    load(tabs.get(name));
  },
  reload(tab) {
    unload(tab);
    load(tab);
  },
  close(tab, { tab: name }) {
    unload(tab);
    tabs.delete(name);
  },
  focus: ({ events }) => void events.dispatchEvent(new Event("focus")),
  act: ({ page }, { action }) => page.connection.act(action),
  seek({ page: { store } }, { step, rest }) {
    store.step = step;
    if (rest) store.emit("rest");
  },
  view: ({ page }, { values }) => page.store.setView(values),
  edit: ({ page }, { id, dataset }) => page.keeper.datasets.edit(id, dataset),
  async receive(tab, { answer, reload }) {
    await tab.page.connection.receive(new Uint8Array(Buffer.from(answer, "base64")));
    if (reload) commands.reload(tab);
  },
  datasets: ({ page }) => page.keeper.datasets.all,
  stored: async (tab) => ({
    session: { ...tab.session },
    local: { ...local },
    datasets: await rowsOf("boundary-lab", "datasets"),
    attachments: (await rowsOf("boundary-lab-attachments", "texts")).length,
  }),
};

/** Tabs hear of each other's changes to local storage. */
function announce(before, writer) {
  for (const [key, newValue] of Object.entries(local)) {
    if (before[key] === newValue) continue;
    for (const { events } of [...tabs.values()].filter((tab) => tab !== writer)) {
      events.dispatchEvent(Object.assign(new Event("storage"), { key, newValue }));
    }
  }
}

function shown({ page, location, history }) {
  const { connection, keeper, address, store } = page;
  const small = Object.entries(page.state).filter(([n]) => !/^(scene|packed|attachment:)/.test(n));
  return {
    requests: page.requests.splice(0),
    effects: page.effects.splice(0),
    state: Object.fromEntries(small),
    points: page.state.scene?.total ?? null,
    step: store.step,
    view: store.view,
    unanswered: connection.actions.map(({ kind }) => kind),
    busy: connection.busy || address.behind,
    notices: page.notices.all.map(({ words }) => words),
    where_kept: keeper.whereKept,
    address: location.href,
    history: history.state,
    link: address.link(),
  };
}

for await (const line of createInterface({ input: process.stdin })) {
  const given = JSON.parse(line);
  if (!script) {
    script = given;
    continue;
  }
  const before = { ...local };
  const result = await commands[given.command](tabs.get(given.tab), given);
  do await new Promise(setImmediate);
  while ([...tabs.values()].some(({ page }) => page.keeper.busy));
  const tab = tabs.get(given.tab);
  announce(before, tab);
  console.log(JSON.stringify({ result, shown: tab && shown(tab) }));
}
