// The settings of the last visit. A new start has a new address, so the server keeps them.

import { address, hasSettings } from "./choices.js";
import { byId } from "./dom.js";
import { ask } from "./server.js";

const offer = byId("last-visit");

/** What the server has from this page, or null while it has an earlier page's. */
let kept = null;
let sending = Promise.resolve();

const worthKeeping = () => (hasSettings() ? address() : "");

/** Whether a later start would offer the settings as they are now. */
export const areSettingsKept = () => kept === worthKeeping();

function keep() {
  sending = sending.then(async () => {
    const next = worthKeeping();
    if (next === kept) return;
    await ask("keep-choices", [["address", next]]);
    kept = next;
  }).catch(() => {});
}

export async function offerLastVisit() {
  const last = await ask("last-choices");
  offer.hidden = last.address === "" || hasSettings();
  byId("bring-back").onclick = () => {
    location.hash = last.address;
    closeOffer();
  };
  document.addEventListener("remembered", () => (hasSettings() || kept !== null) && keep());
}

function closeOffer() {
  offer.hidden = true;
  byId("tab-settings").focus();
}

byId("start-afresh").onclick = () => {
  closeOffer();
  keep();
};
