// The Rules panel: one file at a time, with its errors marked in place.

import { changed, choices, remember } from "./choices.js";
import { settleConflict } from "./conflict.js";
import { byId, debounced, fill, h, opening, say, toast } from "./dom.js";
import { followDisk, isUnsaved, openFile, revert, save, storeFailure, unsavedFiles } from "./drafts.js";
import { showTree } from "./file-tree.js";
import { problemNote, worded } from "./problems.js";
import { tick } from "./run-options.js";
import { ignoreIfUnreachable, isReachable } from "./server.js";

const TYPING_PAUSE_MILLIS = 250;

// Tab is left to the browser, so the keyboard can always leave the editor.
export const editor = CodeMirror(byId("editor"), {
  mode: "rules",
  lineNumbers: true,
  lineWrapping: true,
  matchBrackets: true,
  readOnly: true,
  screenReaderLabel: "The rules",
  extraKeys: {
    "Tab": false,
    "Shift-Tab": false,
    "Ctrl-/": "toggleComment",
    "Cmd-/": "toggleComment",
    "Ctrl-F": "findPersistent",
    "Cmd-F": "findPersistent",
    "Ctrl-H": "replace",
    "Shift-Ctrl-F": false,
  },
  phrases: { "(Use /re/ syntax for regexp search)": "Press Enter to go on, or Esc to close." },
});

// A long line wraps under its own start, so the shape of the rules stays clear.
editor.on("renderLine", (unused, line, element) => {
  const indent = CodeMirror.countColumn(line.text, null, 2) + 2;
  Object.assign(element.style, { textIndent: `-${indent}ch`, paddingLeft: `calc(4px + ${indent}ch)` });
});

let pack = { files: [] };
let file = null;
let problems = [];
let marks = [];

/** Where the scenario is declared. */
let home = null;

export const openFileName = () => file?.name;

export function suggestFile(name) {
  home = name;
  if (choices.side === "rules") showEditor();
}

export async function showPack(next) {
  pack = next;
  await followDisk();
  showEditorState();
  if (!file && choices.side === "rules") showEditor();
}

export function showEditor() {
  editor.refresh();
  const errors = problems.filter(problem => problem.severity === "error");
  const asked = fileNames().includes(choices.file) && choices.file;
  const first = errors.find(error => error.file)?.file || unsavedFiles()[0]?.name || home || (errors.length > 0 && pack.files[0]);
  if (asked ? asked !== file?.name : !file && first) showFile(asked || first);
}

/** With a `line`, it takes the focus there, and selects the `text` at that `column`. */
export async function showFile(name, { line, column = 0, text = "" } = {}) {
  choices.file = name;
  try {
    const opened = await openFile(name);
    if (choices.file !== name) return;
    if (opened !== file) {
      clearMarks();
      editor.swapDoc((file = opened).doc);
      markProblems(problems);
    }
  } catch (failure) {
    choices.file = file?.name ?? "";
    toast(`Can't open the file: ${failure.message.replaceAll("`", "")}.`);
  }
  remember();
  showEditorState();
  if (line && file?.name === name) {
    editor.focus();
    editor.setSelection({ line: line - 1, ch: column }, { line: line - 1, ch: column + text.length });
    editor.scrollIntoView(null, 120);
  }
}

function clearMarks() {
  marks.splice(0).forEach(mark => mark.clear());
}

export function markProblems(found) {
  problems = found;
  editor.operation(() => {
    clearMarks();
    for (const problem of problems.filter(one => file && one.file === file.name)) {
      const end = editor.posFromIndex(problem.end);
      const start = editor.posFromIndex(Math.max(0, Math.min(problem.start, problem.end - 1)));
      marks.push(
        editor.markText(start, end, { className: "marked-" + problem.severity }),
        editor.addLineWidget(start.line, problemNote(problem, false)));
    }
  });
  showEditorState();
  if (!file && choices.side === "rules") showEditor();
}

function note() {
  const overlay = file?.name.match(/^variants\/([^/]+?)(?:\.rules$|\/)/)?.[1];
  const action = (text, act) => h("button", { onclick: () => (editor.focus(), act()) }, text);
  if (file?.unreadable) {
    const why = pack.files.includes(file.name) ? file.unreadable : "this file is no longer on disk";
    return ["error", `${opening(why)}. Copy whatever you want to keep.`];
  }
  if (storeFailure) {
    return ["error", `Unsaved edits may not outlive this page: ${storeFailure.message}.`];
  }
  if (file?.newer) {
    return ["error", "This file has changed on disk since you began to edit.", action("Compare both versions", showConflict)];
  }
  if (overlay && !choices.overlays.includes(overlay)) {
    return ["", "This overlay is off, so it isn't checked or run.", action("Turn it on", () => tick(overlay, true))];
  }
  return pack.bundled ? ["", "A bundled pack is read-only. Copy it to change its rules."] : null;
}

const fileNames = () => [...new Set([...pack.files, ...unsavedFiles().map(one => one.name), ...(file ? [file.name] : [])])];

export function showEditorState() {
  const unsaved = unsavedFiles().map(one => one.name);
  const broken = problems.filter(problem => problem.severity === "error").map(problem => problem.file);
  showTree(fileNames(), { open: file?.name, unsaved, broken });
  say(byId("file"), file ? file.name + (unsaved.includes(file.name) ? " (unsaved)" : "") : "");
  byId("draft-count").textContent = unsaved.length > 0 ? `${unsaved.length} unsaved` : "";
  // Text typed with no server to keep it could never reach the next page.
  editor.setOption("readOnly", pack.bundled || !file || !isReachable());
  byId("copy-pack").hidden = !pack.bundled;
  for (const id of ["save", "revert", "replace"]) byId(id).hidden = pack.bundled;
  for (const id of ["save", "revert"]) byId(id).setAttribute("aria-disabled", !file || !isUnsaved(file));
  const [tone, text, button] = note() ?? [];
  const banner = byId("file-note");
  if (banner.firstChild?.textContent !== text) fill(banner, text && h("span", worded(text)), button);
  Object.assign(banner, { hidden: !text, className: "banner " + tone });
}

function revertFile() {
  if (file) revert(file);
  showEditorState();
}

async function showConflict() {
  await settleConflict(file);
  showEditorState();
}

async function saveFile() {
  if (!file || !isUnsaved(file) || byId("conflict").open) return;
  try {
    await save(file);
    toast(`Saved ${file.name}.`);
  } catch (failure) {
    await followDisk().catch(ignoreIfUnreachable);
    if (file.newer && !failure.unreachable) showConflict();
    else toast(`Not saved: ${failure.message.replaceAll("`", "")}.`);
  }
  showEditorState();
}

const rerun = debounced(changed, TYPING_PAUSE_MILLIS);

editor.on("changes", () => {
  showEditorState();
  rerun();
});
document.addEventListener("editor-resized", () => editor.refresh());
document.addEventListener("drafts-stored", showEditorState);
byId("find").onclick = () => editor.execCommand("findPersistent");
byId("replace").onclick = () => editor.execCommand("replace");
byId("save").onclick = saveFile;
byId("revert").onclick = revertFile;

addEventListener("keydown", event => {
  if (event.key === "s" && (event.ctrlKey || event.metaKey) && choices.side === "rules") {
    event.preventDefault();
    saveFile();
  }
});
