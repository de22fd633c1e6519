package oddsmith.engine.resolve;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import oddsmith.engine.pack.ParsedPack;
import oddsmith.engine.source.SourceFile;
import oddsmith.engine.source.Span;
import oddsmith.engine.syntax.Declaration;
import oddsmith.engine.syntax.ParsedFile;
import oddsmith.engine.syntax.Parser;
import oddsmith.engine.syntax.TypeName;

/**
 * The names that a pack lists as {@code added}. An overlay may be older than they are, and have its
 * own use for one. It then keeps the name, and the pack's files go by another.
 */
public final class AddedNames {
  private static final String PREFIX = "pack_";

  private final Set<SourceFile> packFiles = new HashSet<>();
  private final Set<String> added = new HashSet<>();
  private final Set<String> takenDeclarations = new HashSet<>();
  private final Set<String> takenReports = new HashSet<>();
  private final List<ParsedFile> overlays = new ArrayList<>();

  AddedNames(ParsedPack pack) {
    Map<String, Declaration> declared = new HashMap<>();
    for (ParsedPack.Layer layer : pack.layers()) {
      if (layer.overlay()) {
        overlays.addAll(layer.files());
      } else if (layer.library().isEmpty()) {
        layer.files().forEach(file -> readPackFile(file, declared));
      }
    }
    if (!added.isEmpty()) {
      readOverlays(declared);
    }
  }

  private void readPackFile(ParsedFile file, Map<String, Declaration> declared) {
    packFiles.add(file.source());
    for (Declaration one : file.declarations()) {
      if (one instanceof Declaration.Added list) {
        list.names().forEach(name -> added.add(name.text()));
      } else if (!one.isLabelled()) {
        declared.putIfAbsent(one.name().text(), one);
      }
    }
  }

  private void readOverlays(Map<String, Declaration> declared) {
    List<String> words = new ArrayList<>();
    overlays.forEach(file -> words.addAll(Parser.tokensOf(Parser.whole(file.source()))));
    for (int at = 1; at < words.size(); at++) {
      if (words.get(at - 1).equals("report")) {
        takenReports.add(words.get(at));
      } else if (words.get(at - 1).equals("input")) {
        takenDeclarations.add(words.get(at));
      }
    }
    for (Declaration one : overlays.stream().flatMap(f -> f.declarations().stream()).toList()) {
      one.inner().members().forEach(member -> takenDeclarations.add(member.name().text()));
      String name = one.name().text();
      Declaration packs = declared.get(name);
      // A copy that nothing uses lacks its `change`, and mustn't pass as having no effect.
      boolean slip =
          packs != null && isAlike(one, packs) && words.indexOf(name) == words.lastIndexOf(name);
      if (!one.isLabelled() && one.inner().equals(one) && !slip) {
        takenDeclarations.add(name);
        takenReports.add(name);
      }
    }
    takenReports.retainAll(added);
    takenDeclarations.retainAll(added);
    takenDeclarations.retainAll(declared.keySet());
  }

  private static boolean isAlike(Declaration one, Declaration other) {
    return one.keyword().equals(other.keyword()) && typeOf(one).equals(typeOf(other));
  }

  private static String typeOf(Declaration declaration) {
    TypeName type = declaration instanceof Declaration.Param param ? param.type() : null;
    return type == null ? "" : type.span().text().replace(" ", "");
  }

  /** The name of the declaration that a word means, where it is written. */
  public String declaration(String word, Span where) {
    return takenDeclarations.contains(word) && isInPack(where) ? PREFIX + word : word;
  }

  /** The same for a report. */
  public String report(String word, Span where) {
    return takenReports.contains(word) && isInPack(where) ? PREFIX + word : word;
  }

  /**
   * Whether this part of one of the pack's views or expects names an addition that an overlay has
   * taken, or has left out by replacing the rule that reported it.
   */
  public boolean isOutdated(Span part, Predicate<String> exists) {
    return !added.isEmpty()
        && !overlays.isEmpty()
        && isInPack(part)
        && Parser.tokensOf(part).stream()
            .filter(added::contains)
            .anyMatch(
                word ->
                    takenDeclarations.contains(word)
                        || takenReports.contains(word)
                        || !exists.test(word));
  }

  private boolean isInPack(Span where) {
    return packFiles.contains(where.file());
  }
}
