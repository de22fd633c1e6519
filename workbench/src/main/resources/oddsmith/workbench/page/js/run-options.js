// The choices that aren't the pack's settings: the scenario, the overlays and the sampling.

import { changed, choices, offered, remember, turnToScenario } from "./choices.js";
import { byId, fill, h, showIn, takeFrom, toast } from "./dom.js";
import { worded } from "./problems.js";

const SAMPLING = ["trials", "seed"];
const scenario = byId("scenario");
const overlays = byId("overlays");

/** Takes the pack's scenarios, and the one that the server ran, which differs if the chosen one is gone. */
export function showScenarios(scenarios, ran) {
  const chosen = choices.scenario;
  const renamed = offered.scenarios.length > 0 && !offered.scenarios.some(({ name }) => name === ran);
  const gone = chosen !== "" && chosen !== ran && !renamed;
  if (gone) {
    toast(`These rules have no scenario ${chosen}, so this is ${ran}.`);
    turnToScenario(ran);
  }
  choices.scenario = ran;
  if (JSON.stringify(scenarios) !== JSON.stringify(offered.scenarios)) {
    fill(scenario, scenarios.map(({ name, title }) => new Option(title ? `${name}: ${title}` : name, name)));
  }
  offered.scenarios = scenarios;
  showRunOptions();
  if (gone) changed();
  else remember();
}

function overlayOption({ name, text }) {
  const box = h("input", { type: "checkbox", value: name, onchange: () => tick(name, box.checked) });
  return h("label.option", box, h("span", name, text && h("span.description", worded(text))));
}

export function showOverlays(all) {
  offered.overlays = all.map(({ name }) => name);
  const focused = overlays.contains(document.activeElement) && document.activeElement.value;
  fill(overlays.querySelector(".overlay-list"), all.map(overlayOption));
  overlays.querySelector(".size").textContent = all.length;
  overlays.hidden = all.length === 0;
  [...overlays.querySelectorAll("input")].find(input => input.value === focused)?.focus();
  showRunOptions();
}

export function tick(name, wanted) {
  choices.overlays = choices.overlays.filter(other => other !== name).concat(wanted ? [name] : []);
  changed();
}

export function showRunOptions() {
  scenario.value = choices.scenario;
  overlays.querySelectorAll("input").forEach(box => (box.checked = choices.overlays.includes(box.value)));
  overlays.querySelector(".count").textContent = choices.overlays.length || "";
  for (const key of SAMPLING) showIn(byId(key), choices[key]);
}

scenario.onchange = () => {
  turnToScenario(scenario.value);
  changed();
};

for (const key of SAMPLING) {
  byId(key).oninput = () => {
    choices[key] = takeFrom(byId(key), byId(key).value);
    changed();
  };
}
