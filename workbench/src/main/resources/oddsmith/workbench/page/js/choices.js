// What the designer has chosen. The page's address holds all of it.

import { debounced } from "./dom.js";

const USUAL = { scenario: "", trials: "100000", seed: "1", side: "settings", view: "results", trial: "1", dice: "3d6", tool: "" };

/** With `sets`, a map from each setting to its value; `overlays`; `map`: null, or a `name` and `text`; and `pin`: null, or those three and whether the rules were `edited`. */
export const choices = {};

const listeners = [];

export const onChange = listener => listeners.push(listener);

/** Call after a change that moves the results. */
export function changed() {
  remember();
  listeners.forEach(listener => listener());
}

export const nameOf = target => target.replace(/\[.*/, "");

export const targetsOf = name => [...choices.sets.keys()].filter(target => [target, nameOf(target)].includes(name));

function read(address, prefix) {
  const pairs = address.getAll(prefix + "set").map(text => text.split(/=(.*)/s));
  return {
    sets: new Map(pairs.map(([target, value]) => [target, value ?? ""])),
    overlays: address.getAll(prefix + "with"),
    map: address.has(prefix + "map") ? { name: address.get(prefix + "map"), text: address.get(prefix + "map-text") ?? "" } : null,
  };
}

function written({ sets, overlays, map }, prefix) {
  return [
    ...[...sets].map(([target, value]) => [prefix + "set", `${target}=${value}`]),
    ...overlays.map(name => [prefix + "with", name]),
    ...(map ? [[prefix + "map", map.name], [prefix + "map-text", map.text]] : []),
  ];
}

export function readAddress(url) {
  const address = new URLSearchParams(new URL(url).hash.slice(1));
  for (const [key, usual] of Object.entries(USUAL)) choices[key] = address.get(key) ?? usual;
  const pin = address.has("pin") ? { ...read(address, "pin-"), edited: address.get("pin") === "edited" } : null;
  Object.assign(choices, read(address, ""), { pin });
}

// Browsers refuse to change the address as often as a slider moves.
export const remember = debounced(() => {
  const plain = Object.keys(USUAL).filter(key => choices[key] !== USUAL[key]).map(key => [key, choices[key]]);
  const pin = choices.pin ? [["pin", choices.pin.edited ? "edited" : "1"], ...written(choices.pin, "pin-")] : [];
  const address = new URLSearchParams([...plain, ...written(choices, ""), ...pin]);
  history.replaceState(null, "", "#" + address.toString().replaceAll("%3D", "="));
}, 150);

/** As the server takes them, with the page's own settings or with the pin's. */
export function choiceFields(side = choices) {
  return [...["scenario", "trials", "seed"].map(key => [key, choices[key]]), ...written(side, "")];
}
