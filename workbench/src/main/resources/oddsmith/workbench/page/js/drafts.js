// The files that have been opened: each one's text in the page, and its text as last seen on disk.

import "./rules-mode.js";
import { ask } from "./server.js";

/** By name. `newer` is what the disk holds, if that has changed under unsaved edits. */
const files = new Map();

// A read that overtook a save would bring the old text back, so they take turns.
let queue = Promise.resolve();
function inTurn(work) {
  const result = queue.then(work);
  queue = result.catch(() => {});
  return result;
}

export const isUnsaved = file => file.doc.getValue() !== file.text;

export const unsavedFiles = () => [...files.values()].filter(isUnsaved);

export const draftFields = () =>
  unsavedFiles().flatMap(file => [["draft", file.name], ["draft-text", file.doc.getValue()]]);

export const openFile = name => inTurn(async () => {
  if (!files.has(name)) {
    const saved = await ask("read", [["file", name]]);
    files.set(name, { name, ...saved, doc: new CodeMirror.Doc(saved.text, "rules"), newer: null, gone: false });
  }
  return files.get(name);
});

/** Takes the disk's text. Undo brings back what the page had. */
export function revert(file) {
  Object.assign(file, file.newer, { newer: null });
  if (isUnsaved(file)) {
    const cursor = file.doc.getCursor();
    const scroll = file.doc.getEditor()?.getScrollInfo();
    file.doc.changeGeneration(true);
    file.doc.setValue(file.text);
    file.doc.setCursor(cursor, null, { scroll: false });
    file.doc.getEditor()?.scrollTo(scroll.left, scroll.top);
  }
}

export const save = file => inTurn(async () => {
  const fields = [["file", file.name], ["text", file.doc.getValue()], ["version", file.version]];
  Object.assign(file, await ask("save", fields), { newer: null });
});

/** Brings the open files up to date, but never at the cost of an unsaved edit. */
export const followDisk = () => inTurn(async () => {
  for (const file of files.values()) {
    const saved = await ask("read", [["file", file.name]]).catch(() => null);
    file.gone = saved === null;
    file.newer = saved && saved.version !== file.version ? saved : null;
    if (file.newer && (!isUnsaved(file) || file.doc.getValue() === saved.text)) revert(file);
  }
});

addEventListener("beforeunload", event => {
  if (unsavedFiles().length > 0) event.preventDefault();
});
