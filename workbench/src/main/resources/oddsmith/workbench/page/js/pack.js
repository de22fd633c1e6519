// The pack on disk: following its files, copying it if it is bundled, and adding an overlay.

import { address, changed, choices, hasSettings, onChange } from "./choices.js";
import { byId, fill, h, opening, say, toast } from "./dom.js";
import { followDrafts, keepDrafts, revert, unkeptFiles, unsavedFiles } from "./drafts.js";
import { showEditorState, showPack } from "./editor.js";
import { areSettingsKept, offerLastVisit } from "./last-visit.js";
import { askName } from "./naming.js";
import { restorePin, resultFields } from "./results.js";
import { showOverlays } from "./run-options.js";
import { ask } from "./server.js";
import { isSetAside } from "./settings.js";

const LOOK_EVERY_MILLIS = 400;
let pack = null;

async function take(next, again = false) {
  const edited = next.draftRevision !== pack?.draftRevision && (await followDrafts());
  const moved = next.revision !== pack?.revision || next.source !== pack.source;
  if (moved) showOverlays((await ask("overlays")).all);
  if (pack === null) await Promise.all([restorePin(), offerLastVisit()]);
  if (moved) {
    say(byId("pack-source"), next.source + (next.bundled ? " (bundled, read-only)" : ""));
    await showPack(next);
  }
  pack = next;
  if (moved || edited || again) changed();
}

function showStopped() {
  const unkept = unkeptFiles().map(file => file.name);
  const edits = unkept.length > 0
    ? `Your last edit to ${unkept.join(", ")} came too late to be kept, so copy it first. `
    : unsavedFiles().length > 0 && "Your unsaved edits are kept, and will be there. ";
  const settings = hasSettings() && (areSettingsKept()
    ? ["It will offer to bring back your settings. "]
    : ["To take your settings along, add this to its end: ", h("code", "#" + address()), " "]);
  fill(byId("offline"), h("span", "The workbench has stopped, so nothing here is live. Run ",
    h("code", pack?.restart ?? "oddsmith serve"), " again, and open the new address. ", settings, edits));
  byId("offline").hidden = false;
  showEditorState();
}

/** Runs the scenario now, and again whenever a file or another page's edit of one changes. */
export async function followPack() {
  const stopped = !byId("offline").hidden;
  try {
    await take(await ask("pack"), stopped);
    byId("offline").hidden = true;
    if (stopped) keepDrafts();
  } catch (failure) {
    if (!failure.problems) throw failure;
    if (failure.unreachable && !stopped) showStopped();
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

/** Whether the pack can be changed, after offering to copy it if it is bundled. */
export const madeEditable = async why => !pack.bundled || Boolean(await copyPack(why));

async function saveOverlay() {
  const fields = resultFields();
  const { text } = await ask("overlay", fields);
  if (!(await madeEditable("A bundled pack is read-only, so an overlay needs a copy of it."))) return;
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
  choices.sets = new Map([...choices.sets].filter(([target]) => saved.kept.includes(target) || isSetAside(target)));
  choices.overlays.push(saved.name);
  await take(await ask("pack"), true);
  toast(`Saved ${saved.file}, and turned it on.`);
}

onChange(() => byId("offline").hidden || showStopped());

byId("copy-pack").onclick = async () => {
  if (await copyPack("A bundled pack is read-only.")) byId("files-toggle").focus();
};

byId("save-overlay").onclick = () =>
  saveOverlay().catch(({ problems: [{ message, advice }] }) =>
    toast([message, ...advice].map(text => opening(text).replaceAll("`", "") + ".").join(" ")));
