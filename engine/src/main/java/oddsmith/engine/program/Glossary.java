package oddsmith.engine.program;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Range;
import oddsmith.engine.types.Type;

/** The pack's {@code label}s, by name. One for {@code scenario.name} wins over one for the name. */
public record Glossary(Map<String, Term> terms) {
  /** The words for a name, which may be empty, and for its values. The first that fits is used. */
  public record Term(String heading, List<Wording> values) {}

  /** The words for some values: pieces, between which the value itself stands. */
  public record Wording(Range values, List<String> pieces) {}

  /** A value with no label. A ruling's is the text of its reading. */
  public static String plain(Datum value) {
    String reading =
        value.type() instanceof Type.EnumType type
            ? type.members().get(value.scalar()).description()
            : "";
    return reading.isEmpty() ? value.label() : reading;
  }

  public boolean has(String owner, String name) {
    return term(owner, name).isPresent();
  }

  public Optional<String> heading(String owner, String name) {
    return term(owner, name).map(Term::heading).filter(heading -> !heading.isEmpty());
  }

  public Optional<String> words(String owner, String name, Datum value) {
    if (!value.type().isScalar()) {
      return Optional.empty();
    }
    return term(owner, name).stream()
        .flatMap(term -> term.values().stream())
        .filter(one -> one.values().contains(value.scalar()))
        .findFirst()
        .map(one -> String.join(value.label(), one.pieces()));
  }

  private Optional<Term> term(String owner, String name) {
    return Optional.ofNullable(terms.getOrDefault(owner + "." + name, terms.get(name)));
  }
}
