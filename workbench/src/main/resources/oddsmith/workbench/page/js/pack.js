// The pack on disk: following its files, copying it if it is bundled, and adding an overlay.

import { changed, choices } from "./choices.js";
import { byId, opening, say, toast } from "./dom.js";
import { revert, unsavedFiles } from "./drafts.js";
import { showPack } from "./editor.js";
import { askName } from "./naming.js";
import { resultFields } from "./results.js";
import { showOverlays } from "./run-options.js";
import { ask } from "./server.js";

const LOOK_EVERY_MILLIS = 400;
let pack = null;

async function take(next) {
  if (next.revision === pack?.revision && next.source === pack.source) return;
  pack = next;
  say(byId("pack-source"), pack.source + (pack.bundled ? " (bundled, read-only)" : ""));
  showOverlays(pack.variants);
  await showPack(pack);
  changed();
}

/** Runs the scenario now, and again whenever a file changes. */
export async function followPack() {
  try {
    const next = await ask("pack");
    byId("offline").hidden = true;
    await take(next);
  } catch (failure) {
    if (!failure.problems) throw failure;
    byId("offline").hidden = !failure.unreachable;
  } finally {
    setTimeout(followPack, LOOK_EVERY_MILLIS);
  }
}

async function copyPack(why) {
  const copy = await askName({
    title: "Copy this pack",
    lead: `${why} The copy goes in a new folder in \`${pack.workingFolder}\`, and the workbench turns to it.`,
    name: "my-" + pack.source,
    verb: "Copy",
    write: name => ask("copy", [["name", name]]),
  });
  if (copy) {
    await take(copy);
    toast(`Now working on ${copy.source}.`);
  }
  return copy;
}

async function saveOverlay() {
  const fields = resultFields();
  const { text } = await ask("overlay", fields);
  if (pack.bundled && !(await copyPack("A bundled pack is read-only, so an overlay needs a copy of it."))) return;
  const drafts = unsavedFiles();
  const saved = await askName({
    title: "Save the change as an overlay",
    lead: "It goes under `variants/`, and the pack's own rules stay as they are." +
      (drafts.length > 0 ? " Your unsaved edits move into it." : ""),
    name: "",
    verb: "Save",
    preview: text,
    write: async name => ({ name, ...(await ask("overlay", [...fields, ["name", name]])) }),
  });
  if (!saved) return;
  drafts.forEach(revert);
  choices.sets = new Map([...choices.sets].filter(([target]) => saved.kept.includes(target)));
  choices.overlays.push(saved.name);
  changed();
  toast(`Saved ${saved.file}, and turned it on.`);
}

byId("copy-pack").onclick = async () => {
  if (await copyPack("A bundled pack is read-only.")) byId("file").focus();
};

byId("save-overlay").onclick = () =>
  saveOverlay().catch(({ problems: [{ message, advice }] }) =>
    toast([message, ...advice].map(text => opening(text).replaceAll("`", "") + ".").join(" ")));
