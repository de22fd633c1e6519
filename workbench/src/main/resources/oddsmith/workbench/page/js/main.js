// Joins the panels together and starts the page.

import { changed, choices, onChange, readAddress } from "./choices.js";
import { runDice } from "./dice.js";
import { byId, debounced } from "./dom.js";
import { showEditor, showEditorState, showFile } from "./editor.js";
import "./names.js";
import "./new-file.js";
import { followPack } from "./pack.js";
import { refitResults, restorePin, runResults } from "./results.js";
import { showRunOptions } from "./run-options.js";
import { markChanges } from "./settings.js";
import { tabs } from "./tabs.js";
import { showTools } from "./tools.js";
import { runTrial } from "./trial.js";

const VIEWS = { results: refitResults, trial: runTrial, dice: runDice, tools: showTools };

const openView = tabs(byId("view-tabs"), "view", name => VIEWS[name]());
const openSide = tabs(byId("side-tabs"), "side", name => {
  if (name === "rules") showEditor();
  refitResults();
});

onChange(() => {
  showRunOptions();
  markChanges();
  showEditorState();
  runResults();
  if (choices.view === "trial") runTrial();
});

function takeAddress(url) {
  readAddress(url);
  openSide(choices.side);
  openView(choices.view);
}

document.addEventListener("open-rules", async ({ detail }) => {
  await showFile(detail.file);
  openSide("rules");
  showFile(detail.file, detail);
});
// By now `remember` may have written the old choices over the new address.
addEventListener("hashchange", ({ newURL }) => {
  takeAddress(newURL);
  restorePin().then(changed);
});
addEventListener("resize", debounced(refitResults, 200));
byId("skip").onclick = () => byId("tab-" + choices.view).focus();

takeAddress(location.href);
followPack();
