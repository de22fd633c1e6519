// The scratch box: the odds of one dice expression.

import { Answer } from "./answer.js";
import { chartWidth } from "./chart-card.js";
import { choices, remember } from "./choices.js";
import { byId, debounced } from "./dom.js";
import { Lane } from "./server.js";
import { Stage, methodBadge } from "./stage.js";

const box = byId("expression");
const stage = new Stage("dice");
const answer = new Answer(stage.answer, true);

const lane = new Lane("dice", {
  results(results) {
    stage.showing(results.title);
    answer.show(results);
    stage.stand("sampling", methodBadge(results), results.method);
  },
  done: () => stage.settle(),
  failure: problems => stage.fail(problems),
});

export function runDice() {
  if (document.activeElement !== box) box.value = choices.dice;
  stage.waiting();
  lane.start([...["dice", "trials", "seed"].map(key => [key, choices[key]]), ["width", chartWidth(stage.room)]]);
}

function take() {
  if (box.value.trim() === "") return;
  choices.dice = box.value.trim();
  remember();
  runDice();
}

box.oninput = debounced(take, 200);

for (const example of byId("examples").querySelectorAll("button")) {
  example.onclick = () => {
    box.value = example.textContent;
    take();
  };
}
