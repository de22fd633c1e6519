package oddsmith.workbench.folder;

import oddsmith.engine.source.SourceFile;
import oddsmith.experiments.game.Game;

/**
 * The map that a page plays on from. The page holds its text, so no file has to be written.
 *
 * @param name what commands and errors call it
 */
public record StartingMap(String name, String text) {
  public static final StartingMap NONE = new StartingMap("", "");

  public Game under(Game game) {
    return equals(NONE) ? game : game.onMap(new SourceFile(name, text));
  }
}
