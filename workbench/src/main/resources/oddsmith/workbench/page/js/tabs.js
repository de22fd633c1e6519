// A row of tabs that the arrow keys move along. The open one is among the choices.

import { choices, remember } from "./choices.js";
import { byId } from "./dom.js";

const STEPS = { ArrowLeft: -1, ArrowRight: 1 };

/** Gives a function that opens a tab by its panel's name. */
export function tabs(list, key, onOpen) {
  const buttons = [...list.querySelectorAll("[role=tab]")];
  const panelOf = button => button.getAttribute("aria-controls");

  function open(name) {
    const chosen = buttons.find(button => panelOf(button) === name) ?? buttons[0];
    for (const button of buttons) {
      button.setAttribute("aria-selected", button === chosen);
      button.tabIndex = button === chosen ? 0 : -1;
      byId(panelOf(button)).hidden = button !== chosen;
    }
    document.body.dataset[key] = choices[key] = panelOf(chosen);
    remember();
    onOpen(panelOf(chosen));
  }

  buttons.forEach((button, place) => {
    button.onclick = () => open(panelOf(button));
    button.onkeydown = event => {
      if (!STEPS[event.key] || event.altKey) return;
      const next = buttons.at((place + STEPS[event.key]) % buttons.length);
      next.focus();
      next.click();
    };
  });
  return open;
}
