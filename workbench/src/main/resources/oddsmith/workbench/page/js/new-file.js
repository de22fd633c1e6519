// Adding an empty file to the pack.

import { byId, toast } from "./dom.js";
import { openFile } from "./drafts.js";
import { openFileName } from "./editor.js";
import { pick } from "./file-tree.js";
import { askName } from "./naming.js";
import { madeEditable } from "./pack.js";
import { ask } from "./server.js";

/** A pack of one file has only the files that it uses. */
async function use({ name, user }) {
  const { doc } = await openFile(user);
  const text = doc.getValue();
  doc.replaceRange(`${text.endsWith("\n") ? "" : "\n"}use "${name}"\n`, doc.posFromIndex(text.length));
  toast(`Added a line to ${user} that uses the new file. Save that file too.`);
}

byId("new-file").onclick = async () => {
  if (!(await madeEditable("A bundled pack is read-only, so a new file needs a copy of it."))) return;
  const made = await askName({
    title: "A new file of rules",
    lead: "Put a folder before the name if you like, as in `sea/storms`. A file under `variants/` is an overlay.",
    name: openFileName()?.replace(/[^/]*$/, "") ?? "",
    verb: "Make it",
    write: name => ask("new-file", [["name", name]]),
  });
  if (!made) return;
  if (made.user) await use(made);
  pick({ file: made.name, line: 1 });
};
