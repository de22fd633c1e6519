package oddsmith.workbench.folder;

import java.util.ArrayList;
import java.util.List;
import oddsmith.engine.pack.ParsedPack;
import oddsmith.engine.source.Span;
import oddsmith.engine.syntax.Declaration;
import oddsmith.engine.syntax.ParsedFile;
import oddsmith.experiments.game.Game;

/**
 * A declaration and its place in the source.
 *
 * @param own whether it is in the pack itself, not in an overlay or a library
 */
record DeclarationText(Declaration declaration, Span extent, boolean own) {
  /** In the order of loading, so an overlay's come after those that it replaces. */
  static List<DeclarationText> allOf(Game game) {
    List<DeclarationText> all = new ArrayList<>();
    for (ParsedPack.Layer layer : game.book().pack().layers()) {
      boolean own = !layer.overlay() && layer.library().isEmpty();
      for (ParsedFile file : layer.files()) {
        for (int i = 0; i < file.declarations().size(); i++) {
          all.add(new DeclarationText(file.declarations().get(i), file.extents().get(i), own));
        }
      }
    }
    return all;
  }

  /** Without any {@code change} or {@code extend}. */
  Declaration subject() {
    if (declaration instanceof Declaration.Change change) {
      return change.replacement();
    }
    return declaration instanceof Declaration.Extend extend ? extend.addition() : declaration;
  }

  /**
   * What it declares, changes or extends. A rule may be changed into a chart, so those are alike.
   */
  String identity() {
    Declaration subject = subject();
    String kind = subject instanceof Declaration.Callable ? "rule" : subject.keyword();
    return kind.equals("title") ? kind : kind + " " + subject.name().text();
  }

  /** Whether it is an {@code extend rule}, which no {@code change} of its rule replaces. */
  boolean followsRule() {
    return declaration instanceof Declaration.Extend && subject() instanceof Declaration.Rule;
  }

  /**
   * Tells it from the pack's others. One name may have many extensions, so those go by their text.
   */
  String key() {
    return declaration instanceof Declaration.Extend ? extent.text() : identity();
  }

  boolean holds(Span span) {
    return extent.file().name().equals(span.file().name())
        && extent.start() <= span.start()
        && span.end() <= extent.end();
  }
}
