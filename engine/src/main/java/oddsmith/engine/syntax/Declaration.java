package oddsmith.engine.syntax;

import java.util.List;
import java.util.Objects;
import oddsmith.engine.source.Span;
import org.apache.commons.math3.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** Something that a file declares, as written. Texts that are optional may be empty. */
public sealed interface Declaration {
  /** Its name; for an {@code expect}, a {@code view} or a {@code use}, its text. */
  Name name();

  /** The word that declares it. */
  String keyword();

  /** What it declares, for a message: "a param", "a list of modifiers". */
  default String described() {
    return switch (keyword()) {
      case "modifiers" -> "a list of modifiers";
      case "state" -> "a piece of state";
      case "const" -> "a constant";
      default -> ("aeiou".indexOf(keyword().charAt(0)) >= 0 ? "an " : "a ") + keyword();
    };
  }

  /** Whether it declares no name, and is known by a text in quotes or by what it is about. */
  default boolean isLabelled() {
    return this instanceof Line
        || this instanceof Added
        || this instanceof Expect
        || this instanceof View
        || this instanceof Section
        || this instanceof Label
        || this instanceof Omit;
  }

  /** The members of an enum or the readings of a ruling; none for anything else. */
  default List<Member> members() {
    return this instanceof Ruling ruling ? ruling.readings() : List.of();
  }

  /** What follows {@code change} or {@code extend}; for any other declaration, itself. */
  default Declaration inner() {
    return this instanceof Change change
        ? change.replacement()
        : this instanceof Extend extend ? extend.addition() : this;
  }

  /** The same, with another {@link #inner}. */
  default Declaration about(Declaration other) {
    return this instanceof Change
        ? new Change(other)
        : this instanceof Extend ? new Extend(other) : other;
  }

  /** A param or input. The leeway is what follows {@code give or take}. */
  record Param(
      Name name,
      @Nullable TypeName type,
      @Nullable Expression value,
      Expression.@Nullable RangeLiteral range,
      @Nullable Expression leeway,
      String text,
      boolean assumed)
      implements Declaration {
    @Override
    public String keyword() {
      return "param";
    }
  }

  /** A {@code ruling}. */
  record Ruling(Name name, String question, List<Member> readings, boolean assumed)
      implements Declaration {
    @Override
    public String keyword() {
      return "ruling";
    }
  }

  /** A {@code const} or a piece of {@code state}. */
  record Variable(String keyword, Name name, @Nullable TypeName type, @Nullable Expression value)
      implements Declaration {}

  /** An {@code enum}. One with a source has no members until its file has been read. */
  record Enumeration(Name name, List<Member> members, @Nullable SheetSource source)
      implements Declaration {
    @Override
    public String keyword() {
      return "enum";
    }
  }

  /** A member of an enum, or a reading of a ruling. */
  record Member(Name name, String text) {}

  /** A {@code record}. */
  record Struct(Name name, List<Parameter> fields) implements Declaration {
    @Override
    public String keyword() {
      return "record";
    }
  }

  /** A parameter, or a field of a record. */
  record Parameter(Name name, boolean ref, TypeName type, @Nullable Expression initial) {}

  /** What can be called: a rule, chart, table or list of modifiers. */
  sealed interface Callable extends Declaration {
    List<Parameter> parameters();

    @Nullable TypeName result();
  }

  /** A {@code rule}. A short one, written with {@code =}, gives the value of its body. */
  record Rule(
      Name name,
      List<Parameter> parameters,
      @Nullable TypeName result,
      StatementBlock body,
      boolean isShort)
      implements Callable {
    @Override
    public String keyword() {
      return "rule";
    }
  }

  /**
   * A {@code chart}. One with a source has no rows until its file has been read.
   *
   * @param on its dice, which only an {@code extend} may leave out
   */
  record Chart(
      Name name,
      List<Parameter> parameters,
      @Nullable TypeName result,
      String title,
      @Nullable Expression on,
      List<Row> rows,
      @Nullable ChartSource source)
      implements Callable {
    @Override
    public String keyword() {
      return "chart";
    }

    public Expression dice() {
      return Objects.requireNonNull(on);
    }
  }

  /** A {@code table}. One with a source has no rows until its file has been read. */
  record Table(
      Name name,
      List<Parameter> parameters,
      @Nullable TypeName result,
      List<Row> rows,
      @Nullable SheetSource source)
      implements Callable {
    @Override
    public String keyword() {
      return "table";
    }
  }

  /** A list of {@code modifiers}. */
  record Modifiers(Name name, List<Parameter> parameters, List<Modifier> lines)
      implements Callable {
    @Override
    public String keyword() {
      return "modifiers";
    }

    @Override
    public @Nullable TypeName result() {
      return null;
    }
  }

  /** One line of a list of modifiers. */
  record Modifier(
      String label, Expression amount, @Nullable Expression condition, Words words, Span span) {}

  /** A {@code scenario}. */
  record Scenario(Name name, String title, StatementBlock body) implements Declaration {
    @Override
    public String keyword() {
      return "scenario";
    }
  }

  /** A scenario with settings, as an {@code expect} or {@code view} names it. */
  record Subject(Name scenario, List<Given> settings) {}

  /** One setting of a {@link Subject}. */
  record Given(Span target, Span value) {}

  /** An {@code expect}. */
  record Expect(
      Name name,
      Subject subject,
      Expression measure,
      @Nullable BigFraction low,
      @Nullable BigFraction high,
      Span test)
      implements Declaration {
    @Override
    public String keyword() {
      return "expect";
    }
  }

  /** A {@code view}. */
  record View(
      Name name, Subject subject, List<Expression> measures, List<Axis> axes, @Nullable Name style)
      implements Declaration {
    @Override
    public String keyword() {
      return "view";
    }
  }

  /** What a view goes {@code by}. */
  record Axis(Name setting, @Nullable Expression values) {}

  /** A {@code use}, {@code title}, {@code about} or {@code caveat}: a keyword and a text. */
  record Line(String keyword, Name name) implements Declaration {}

  /** An input of a scenario, named {@code scenario.input}, for {@code change} to replace. */
  record Input(Name name, Name scenario, Param param) implements Declaration {
    @Override
    public String keyword() {
      return "input";
    }
  }

  /** The names that a pack gained after overlays may have been written for it. */
  record Added(Name name, List<Name> names) implements Declaration {
    @Override
    public String keyword() {
      return "added";
    }
  }

  /** A {@code section} of the handout. */
  record Section(Name name, @Nullable Expression condition, List<Part> parts)
      implements Declaration {
    @Override
    public String keyword() {
      return "section";
    }
  }

  /** One line of a section. */
  sealed interface Part {
    Words words();
  }

  /** A {@code text}, {@code step} or {@code item}. */
  record Prose(String keyword, Words words) implements Part {}

  /** A {@code print}, with any words after its {@code else}. */
  record Print(Name subject, boolean isView, String blank, Words words) implements Part {}

  /** A {@code label}. */
  record Label(Name name, String heading, List<ValueLabel> values) implements Declaration {
    @Override
    public String keyword() {
      return "label";
    }
  }

  /** One row of a label; with no heads, its {@code else}. */
  record ValueLabel(List<Row.Head> heads, Template text) {}

  /** An {@code omit}. */
  record Omit(List<Name> names) implements Declaration {
    @Override
    public Name name() {
      return names.get(0);
    }

    @Override
    public String keyword() {
      return "omit";
    }
  }

  /** A declaration after {@code change}. */
  record Change(Declaration replacement) implements Declaration {
    @Override
    public Name name() {
      return replacement.name();
    }

    @Override
    public String keyword() {
      return "change";
    }
  }

  /** A declaration after {@code extend}. */
  record Extend(Declaration addition) implements Declaration {
    @Override
    public Name name() {
      return addition.name();
    }

    @Override
    public String keyword() {
      return "extend";
    }
  }
}
