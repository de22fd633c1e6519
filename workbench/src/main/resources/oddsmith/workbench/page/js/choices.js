// What the designer has chosen. The page's address holds all of it.

import { debounced } from "./dom.js";

const USUAL = { scenario: "", trials: "100000", seed: "1", side: "settings", view: "results", trial: "1", dice: "3d6", tool: "", file: "" };

/**
 * With `sets`, a map from each setting to its value; `parked`, such a map of inputs for each scenario that is not on show;
 * `overlays`; `map`: null, or a `name` and `text`; and `pin`: null, or those four and whether the rules were `edited`.
 */
export const choices = {};

/** What the pack has, as last heard: its `scenarios`, and the names of its `overlays`. */
export const offered = { scenarios: [], overlays: null };

/** An overlay whose file is gone stays ticked, for when it comes back. */
export const hasOverlay = name => offered.overlays?.includes(name) ?? true;

const listeners = [];

export const onChange = listener => listeners.push(listener);

/** Call after a change that moves the results. */
export function changed() {
  remember();
  listeners.forEach(listener => listener());
}

export const nameOf = target => target.replace(/\[.*/, "");

export const targetsOf = name => [...choices.sets.keys()].filter(target => [target, nameOf(target)].includes(name));

function read(fields, prefix) {
  const settings = key =>
    new Map(fields.getAll(key).map(text => text.split(/=(.*)/s)).map(([target, value]) => [target, value ?? ""]));
  const lead = prefix + "in-";
  return {
    sets: settings(prefix + "set"),
    parked: new Map([...fields.keys()].filter(key => key.startsWith(lead)).map(key => [key.slice(lead.length), settings(key)])),
    overlays: fields.getAll(prefix + "with"),
    map: fields.has(prefix + "map") ? { name: fields.get(prefix + "map"), text: fields.get(prefix + "map-text") ?? "" } : null,
  };
}

const settingFields = (key, sets) => [...sets].map(([target, value]) => [key, `${target}=${value}`]);

function written({ sets, parked, overlays, map }, prefix) {
  return [
    ...settingFields(prefix + "set", sets),
    ...[...parked].flatMap(([scenario, inputs]) => settingFields(`${prefix}in-${scenario}`, inputs)),
    ...overlays.map(name => [prefix + "with", name]),
    ...(map ? [[prefix + "map", map.name], [prefix + "map-text", map.text]] : []),
  ];
}

export function readAddress(url) {
  const fields = new URLSearchParams(new URL(url).hash.slice(1));
  for (const [key, usual] of Object.entries(USUAL)) choices[key] = fields.get(key) ?? usual;
  const pin = fields.has("pin") ? { ...read(fields, "pin-"), edited: fields.get("pin") === "edited" } : null;
  Object.assign(choices, read(fields, ""), { pin });
}

/** All that follows the # in the page's address. */
export function address() {
  const plain = Object.keys(USUAL).filter(key => choices[key] !== USUAL[key]).map(key => [key, choices[key]]);
  const pin = choices.pin ? [["pin", choices.pin.edited ? "edited" : "1"], ...written(choices.pin, "pin-")] : [];
  return new URLSearchParams([...plain, ...written(choices, ""), ...pin]).toString().replaceAll("%3D", "=");
}

/** Whether anything is chosen that would take work to choose again. */
export const hasSettings = () =>
  written(choices, "").length > 0 || choices.pin !== null || ["trials", "seed"].some(key => choices[key] !== USUAL[key]);

// Browsers refuse to change the address as often as a slider moves.
export const remember = debounced(() => {
  history.replaceState(null, "", "#" + address());
  document.dispatchEvent(new Event("remembered"));
}, 150);

/** A copy of what a pin keeps. */
export const snapshot = () => structuredClone({ sets: choices.sets, parked: choices.parked, overlays: choices.overlays, map: choices.map });

/** Each scenario keeps its own inputs, on both sides of a pin. */
export function turnToScenario(name) {
  const inputs = offered.scenarios.flatMap(one => one.inputs);
  for (const side of choices.pin ? [choices, choices.pin] : [choices]) {
    const leaving = new Map([...side.sets].filter(([target]) => inputs.includes(nameOf(target))));
    side.parked.set(choices.scenario, leaving);
    side.sets = new Map([...[...side.sets].filter(([target]) => !leaving.has(target)), ...(side.parked.get(name) ?? [])]);
    side.parked.delete(name);
  }
  choices.scenario = name;
  if (choices.pin) choices.pin.scenario = name;
}

/** As the server takes them, with the page's own settings or with the pin's. */
export function choiceFields(side = choices) {
  return [
    ...["scenario", "trials", "seed"].map(key => [key, choices[key]]),
    ...offered.scenarios.map(({ name }) => ["known", name]),
    ...written({ ...side, parked: [], overlays: side.overlays.filter(hasOverlay) }, ""),
  ];
}

/** Whether there is a pin whose rules have the scenario that is on show. */
export function isCompared() {
  const { pin } = choices;
  return pin !== null && (!pin.scenario || !pin.scenarios || pin.scenarios.includes(pin.scenario));
}

export function pinFields() {
  const { pin } = choices;
  if (!isCompared()) return [];
  return [["pinned", ""], ...(pin.scenario ? [["pin-scenario", pin.scenario], ...settingFields("pin-set", pin.sets)] : [])];
}
