/** One load of a page: the real keeper, connection, address and notices, joined as the shell does. */

import { Notices } from "../../../player/web/shell/notices.js";
import { Store } from "../../../player/web/store.js";
import { Address } from "../../../player/web/sync/address.js";
import { Connection } from "../../../player/web/sync/connection.js";
import { Keeper } from "../../../player/web/sync/keeper.js";

const page = { root: {}, state: {}, effects: [], requests: [], render() {} };
const adapter = { send: (request) => page.requests.push(JSON.stringify(request)), silence: "…" };

page.store = new Store({});
page.keeper = new Keeper(page.root);
page.address = new Address(page.store, page.keeper.tab, "query");
page.notices = new Notices(page);
page.connection = new Connection(adapter, page.keeper, page.store, (state, effects, answered) => {
  page.state = state;
  page.effects.push(...effects);
  if (state.link) page.address.set(state.link, state.page);
  page.notices.take(effects, answered);
  page.notices.mention(state.unreadable);
});
globalThis.addEventListener("pagehide", () => page.connection.save(true));
globalThis.page = page;
page.connection.flush();
