// The dialog that asks for a name before anything new is written.

import { byId, fill } from "./dom.js";
import { problemNotes, worded } from "./problems.js";

const dialog = byId("naming");
const problems = dialog.querySelector(".problems");

/** Gives what `write` gives for the name, or null if the designer backs out. */
export function askName({ title, lead, name, verb, preview = "", write }) {
  byId("naming-title").textContent = title;
  fill(byId("naming-lead"), worded(lead));
  Object.assign(byId("naming-preview"), { textContent: preview, hidden: !preview });
  byId("naming-accept").textContent = verb;
  byId("naming-name").value = name;
  fill(problems);
  dialog.showModal();
  // A folder is there to be added to, and a whole name to be typed over.
  byId("naming-name").setSelectionRange(name.endsWith("/") ? name.length : 0, name.length);
  return new Promise(resolve => {
    let writing = null;
    dialog.onclose = () => dialog.open || resolve(writing);
    dialog.querySelector("form").onsubmit = async event => {
      event.preventDefault();
      writing ??= write(byId("naming-name").value.trim()).catch(failure => {
        fill(problems, problemNotes(failure.problems));
        return (writing = null);
      });
      if (await writing) {
        resolve(writing);
        dialog.close();
      }
    };
  });
}

byId("naming-cancel").onclick = () => dialog.close();
