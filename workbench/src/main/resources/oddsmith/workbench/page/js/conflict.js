// A file that has changed on disk under unsaved edits: both versions, side by side.

import { byId, fill, h, toast } from "./dom.js";
import { followDisk, revert, save } from "./drafts.js";
import { worded } from "./problems.js";
import { ignoreIfUnreachable } from "./server.js";

const dialog = byId("conflict");
const trouble = dialog.querySelector(".error");

/** Shows the disk's version beside the file's own text, so typing here is kept like any other edit. */
function showVersions(file) {
  const disk = file.newer;
  const mine = file.doc.linkedDoc({ sharedHist: true });
  const view = CodeMirror.MergeView(fill(byId("merge")), {
    value: mine,
    origLeft: disk.text,
    mode: "rules",
    lineNumbers: true,
    lineWrapping: true,
    extraKeys: { "Tab": false, "Shift-Tab": false },
    phrases: { "Revert chunk": "Take the disk's lines", "Toggle locked scrolling": "Scroll both together, or not" },
  });
  view.editor().setOption("screenReaderLabel", "Your version");
  view.leftOriginal().setOption("screenReaderLabel", "The version on disk");
  view.editor().scrollIntoView({ line: view.leftChunks()[0]?.editFrom ?? 0, ch: 0 }, 120);
  return {
    disk,
    close() {
      file.doc.unlinkDoc(mine);
      fill(byId("merge"));
    },
  };
}

/** Ends when the dialog closes, whether or not a version was chosen. */
export function settleConflict(file) {
  byId("conflict-title").textContent = `${file.name} has changed on disk`;
  trouble.hidden = true;
  dialog.showModal();
  let shown = showVersions(file);
  byId("keep-disk").onclick = () => {
    dialog.close();
    revert(file);
    toast("Took the disk's version. Undo brings yours back.");
  };
  byId("keep-mine").onclick = async () => {
    try {
      // Only the version that was seen may be written over.
      await save(file, shown.disk.version);
      dialog.close();
      toast(`Saved ${file.name}.`);
    } catch (failure) {
      await followDisk().catch(ignoreIfUnreachable);
      const again = dialog.open && file.newer && file.newer.version !== shown.disk.version;
      fill(trouble, again ? "It has changed on disk again, so nothing was saved. This is the latest." : h("span", worded(`Not saved: ${failure.message}.`)));
      trouble.hidden = false;
      if (!again) return;
      shown.close();
      shown = showVersions(file);
    }
  };
  return new Promise(resolve => (dialog.onclose = () => resolve(shown.close())));
}

byId("conflict-later").onclick = () => dialog.close();
