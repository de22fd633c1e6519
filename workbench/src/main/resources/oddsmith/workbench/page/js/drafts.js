// The files that have been opened: each one's text in the page, and its text as last seen on disk.
// The server keeps a copy of each unsaved text, which every page on this pack follows.

import "./rules-mode.js";
import { ask } from "./server.js";

/**
 * By name. `newer` is what the disk holds, if that has changed under unsaved edits; `unreadable` is
 * why it can't be read; and `kept` is the server's copy of the unsaved text, or null.
 */
const files = new Map();

// A read that overtook a save would bring the old text back, so requests go one at a time.
let queue = Promise.resolve();
function serially(work) {
  const result = queue.then(work);
  queue = result.catch(() => {});
  return result;
}

export const isUnsaved = file => file.doc.getValue() !== file.text;

export const unsavedFiles = () => [...files.values()].filter(isUnsaved);

export const draftFields = () =>
  unsavedFiles().flatMap(file => [["draft", file.name], ["draft-text", file.doc.getValue()]]);

const draftOf = file => (isUnsaved(file) ? file.doc.getValue() : null);

/** The files whose latest edits exist only in this page. */
export const unkeptFiles = () => unsavedFiles().filter(file => file.kept !== draftOf(file));

/** Why the server's copies can't be written or read, or null. */
export let storeFailure = null;

function noteStore(failure) {
  if (!failure?.unreachable) storeFailure = failure;
  document.dispatchEvent(new Event("drafts-stored"));
}

async function store() {
  for (const file of files.values()) {
    const text = draftOf(file);
    if (text === file.kept) continue;
    if (text === null) await ask("discard", [["file", file.name]]);
    else await ask("keep", [["file", file.name], ["version", file.version], ["text", text]]);
    file.kept = text;
  }
}

/** Sends the server whatever it lacks. Keys pressed meanwhile go together in the next request. */
export const keepDrafts = () => serially(store).then(() => noteStore(null), noteStore);

function add(name, { text, version }) {
  const doc = new CodeMirror.Doc(text, "rules");
  doc.on("change", keepDrafts);
  files.set(name, { name, text, version, doc, newer: null, unreadable: null, kept: null });
}

export const openFile = name => serially(async () => {
  if (!files.has(name)) add(name, await ask("read", [["file", name]]));
  return files.get(name);
});

/** Replaces a file's text as one step of Undo. */
function show(file, text) {
  if (file.doc.getValue() === text) return;
  const cursor = file.doc.getCursor();
  const scroll = file.doc.getEditor()?.getScrollInfo();
  file.doc.changeGeneration(true);
  file.doc.setValue(text);
  file.doc.setCursor(cursor, null, { scroll: false });
  file.doc.getEditor()?.scrollTo(scroll.left, scroll.top);
}

/** Takes the disk's text. Undo brings back what the page had. */
export function revert(file) {
  Object.assign(file, file.newer, { newer: null });
  show(file, file.text);
  keepDrafts();
}

/** It is refused unless the disk still has this version. */
export const save = (file, version) => serially(async () => {
  const fields = [["file", file.name], ["text", file.doc.getValue()], ["version", version ?? file.version]];
  Object.assign(file, await ask("save", fields), { newer: null });
  await store().catch(noteStore);
});

/** Gives null for a file that can't be read, and throws if the server is the cause. */
async function readAgain(file) {
  try {
    const saved = await ask("read", [["file", file.name]]);
    file.unreadable = null;
    return saved;
  } catch (failure) {
    if (failure.unreachable) throw failure;
    file.unreadable = failure.message;
    return null;
  }
}

async function follow(file) {
  const saved = await readAgain(file);
  if (saved?.version === file.version) file.text = saved.text;
  file.newer = saved && saved.version !== file.version ? saved : null;
  if (file.newer && (!isUnsaved(file) || file.doc.getValue() === saved.text)) revert(file);
}

/** Brings the open files up to date, but never at the cost of an unsaved edit. */
export const followDisk = () => serially(async () => {
  for (const file of files.values()) await follow(file);
});

/** Takes the edits of an earlier page or another one, and gives whether there were any. */
export const followDrafts = () => serially(async () => {
  const drafts = new Map((await ask("drafts")).all.map(draft => [draft.name, draft]));
  for (const { name, version } of drafts.values()) {
    if (!files.has(name)) add(name, { text: "", version });
  }
  let moved = false;
  for (const file of files.values()) {
    const draft = drafts.get(file.name);
    if ((draft?.text ?? null) === file.kept) continue;
    const saved = await readAgain(file);
    // What is being typed here is newer still.
    if (draftOf(file) !== file.kept) continue;
    Object.assign(file, saved, { version: draft?.version ?? saved?.version ?? file.version });
    file.newer = saved && saved.version !== file.version ? saved : null;
    file.kept = draft?.text ?? null;
    const fresh = file.doc.getValue() === "";
    show(file, file.kept ?? file.text);
    if (fresh) file.doc.clearHistory();
    if (file.newer && !isUnsaved(file)) revert(file);
    moved = true;
  }
  return moved;
}).catch(failure => {
  if (failure.unreachable || !failure.problems) throw failure;
  noteStore(failure);
  return false;
});

addEventListener("beforeunload", event => {
  if (unkeptFiles().length > 0) event.preventDefault();
});
