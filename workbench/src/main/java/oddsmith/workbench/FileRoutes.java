package oddsmith.workbench;

import java.util.Map;
import oddsmith.workbench.editing.NameIndex;
import oddsmith.workbench.editing.OverlayDescription;
import oddsmith.workbench.editing.PackSearch;
import oddsmith.workbench.folder.DraftStore.UnsavedFile;
import oddsmith.workbench.folder.PackCache;
import oddsmith.workbench.folder.PackFolder;
import oddsmith.workbench.http.Form;
import oddsmith.workbench.http.HttpError;
import oddsmith.workbench.http.Reply;
import oddsmith.workbench.live.RunRequest;

/** The requests that read or write text and play nothing. They work while the rules are broken. */
record FileRoutes(PackCache packs) {
  void answer(String route, Form form, Reply reply) {
    PackFolder folder = packs.folder();
    switch (route) {
      case "read" -> reply.send("file", folder.read(form.text("file")));
      case "save" ->
          reply.send(
              "file", folder.save(form.text("file"), form.text("text"), form.text("version")));
      case "new-file" -> reply.send("file", folder.addFile(form.text("name")));
      case "drafts" -> reply.send("drafts", Map.of("all", packs.drafts().all()));
      case "keep" -> {
        packs
            .drafts()
            .keep(new UnsavedFile(form.text("file"), form.text("version"), form.text("text")));
        reply.send("kept", Map.of());
      }
      case "discard" -> {
        packs.drafts().discard(form.text("file"));
        reply.send("discarded", Map.of());
      }
      case "last-choices" -> reply.send("choices", Map.of("address", packs.drafts().choices()));
      case "keep-choices" -> {
        packs.drafts().keepChoices(form.text("address"));
        reply.send("kept", Map.of());
      }
      case "overlays" -> reply.send("overlays", Map.of("all", OverlayDescription.allOf(folder)));
      case "search" ->
          reply.send(
              "found", PackSearch.of(folder.texts(RunRequest.draftsOf(form)), form.text("text")));
      case "names" -> {
        int offset = (int) form.number("offset", 0, Integer.MAX_VALUE, 0);
        NameIndex index = new NameIndex(folder, form.text("file"), offset);
        reply.send(
            "names",
            Map.of("all", index.names(packs, RunRequest.draftsOf(form), form.all("with"))));
      }
      default -> throw new HttpError(404, "there is no such page");
    }
  }
}
