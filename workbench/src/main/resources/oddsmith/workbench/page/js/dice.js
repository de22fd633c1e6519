// The scratch box: the odds of one dice expression.

import { Answer } from "./answer.js";
import { chartWidth } from "./chart-card.js";
import { choices, remember } from "./choices.js";
import { byId, debounced, showIn, takeFrom } from "./dom.js";
import { RequestQueue } from "./server.js";
import { PanelFrame, methodBadge } from "./panel-frame.js";

const box = byId("expression");
const frame = new PanelFrame("dice");
const answer = new Answer(frame.answer, true);
let typing = false;

const requests = new RequestQueue("dice", {
  results(results) {
    frame.showing(results.title);
    answer.show(results);
    if (!requests.superseded && !typing) answer.command.show(results.command, results.commandNote);
    frame.setStatus("sampling", methodBadge(results), results.method);
  },
  done: () => frame.settle(),
  failure(problems) {
    frame.fail(problems);
    if (!typing) answer.command.fail();
  },
});

export function runDice() {
  showIn(box, choices.dice);
  answer.command.expect();
  frame.waiting();
  requests.start([...["dice", "trials", "seed"].map(key => [key, choices[key]]), ["width", chartWidth(frame.room)]]);
}

function take() {
  typing = false;
  choices.dice = takeFrom(box, box.value.trim());
  remember();
  runDice();
}

const takeAfterPause = debounced(take, 200);

box.oninput = () => {
  typing = true;
  answer.command.expect();
  frame.waiting();
  takeAfterPause();
};

for (const example of byId("examples").querySelectorAll("button")) {
  example.onclick = () => {
    box.value = example.textContent;
    take();
  };
}
