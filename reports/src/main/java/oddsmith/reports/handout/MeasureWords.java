package oddsmith.reports.handout;

import java.util.Map;
import java.util.Optional;
import oddsmith.engine.ir.Report;
import oddsmith.engine.program.Glossary;
import oddsmith.engine.program.Measure;
import oddsmith.engine.program.Setting;
import oddsmith.engine.source.SourceFile;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.syntax.Expression;
import oddsmith.engine.syntax.Parser;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Type;
import oddsmith.experiments.results.Run;
import org.jspecify.annotations.Nullable;

/** Says what a measure counts, in the words of its reports. Each answer is empty if it can't. */
record MeasureWords(Glossary glossary, Run run) {
  private static final Map<String, String> BETWEEN =
      Map.of(
          "+",
          " plus ",
          "-",
          " less ",
          "*",
          " times ",
          "/",
          " divided by ",
          "and",
          " and ",
          "or",
          " or ");
  private static final Map<String, String> TESTS =
      Map.of(
          "==",
          "%s",
          "!=",
          "not %s",
          "<",
          "under %s",
          "<=",
          "%s or less",
          ">",
          "over %s",
          ">=",
          "%s or more",
          "in",
          "%s");

  /** "Wounds lost, on average", "Hits: 3 or more". */
  Optional<String> subject(Measure measure) {
    return say(parsed(measure), null);
  }

  /** What follows {@code given}. */
  Optional<String> condition(Measure measure) {
    return parsed(measure) instanceof Expression.Call call
            && call.arguments().get(0).value() instanceof Expression.Infix infix
            && infix.operator().equals("given")
        ? say(infix.right(), null)
        : Optional.empty();
  }

  private static Expression parsed(Measure measure) {
    return Parser.parseMeasure(Parser.whole(new SourceFile("measure", measure.written())));
  }

  /** A value is said as one of the report that it is compared with, if there is one. */
  private Optional<String> say(Expression expression, @Nullable Report of) {
    if (expression instanceof Expression.Call call && call.arguments().size() == 1) {
      return statistic(call.callee().span().text(), call.arguments().get(0).value());
    } else if (expression instanceof Expression.Infix infix) {
      return infix(infix);
    } else if (expression instanceof Expression.Not not) {
      return operand(not.operand(), null).map(words -> words + ": no");
    } else if (expression instanceof Expression.Index index) {
      return keyed(index);
    } else if (expression instanceof Expression.RangeLiteral range) {
      return say(range.low(), of)
          .flatMap(low -> say(range.high(), of).map(high -> low + " to " + high));
    } else if (expression instanceof Expression.Tuple tuple) {
      return tuple.items().stream()
          .map(item -> say(item, of))
          .reduce((all, next) -> all.flatMap(first -> next.map(last -> first + " or " + last)))
          .flatMap(words -> words);
    } else if (expression instanceof Expression.Dot dot) {
      return of == null ? Optional.empty() : value(dot.name().text(), of);
    }
    String written = expression.span().text();
    Optional<String> value = of == null ? Optional.empty() : value(written, of);
    return value
        .or(() -> run.report(written).map(this::heading))
        .or(() -> setting(written))
        .or(() -> Optional.of(written).filter(text -> text.matches("-?[\\d.]+%?")));
  }

  String heading(Report report) {
    return glossary.heading(run.scenario(), report.name()).orElse(report.label());
  }

  private Optional<String> value(String written, Report of) {
    return Datum.parse(of.type(), written)
        .map(value -> glossary.words(run.scenario(), of.name(), value).orElse(value.label()));
  }

  /** By its name, since it may be one that the grid varies. */
  private Optional<String> setting(String name) {
    return run.settings().stream()
        .filter(setting -> setting.name().equals(name) && setting.kind() != Setting.Kind.PLAY)
        .findFirst()
        .map(setting -> "“" + new SettingWords(glossary, run.scenario()).heading(setting) + "”");
  }

  private Optional<String> statistic(String word, Expression argument) {
    Expression counted =
        argument instanceof Expression.Infix infix && infix.operator().equals("given")
            ? infix.left()
            : argument;
    boolean chance =
        counted instanceof Expression.Not
            || (counted instanceof Expression.Infix infix
                && (infix.isTest() || infix.operator().matches("and|or")))
            || reportIn(counted).filter(report -> !report.type().equals(Type.INT)).isPresent();
    Optional<String> words = say(counted, null);
    return switch (word) {
      case "mean" -> words.map(subject -> chance ? subject : subject + ", on average");
      case "chance" -> words;
      case "median" -> words.map(subject -> subject + ", typically");
      case "sd" -> words.map(subject -> subject + ", usual swing either way");
      case "share" -> words.map(subject -> subject + ": comes up at all");
      default -> Optional.empty();
    };
  }

  private Optional<String> infix(Expression.Infix infix) {
    String operator = infix.operator();
    Optional<String> left = operand(infix.left(), null);
    if (infix.isTest()) {
      String pattern = TESTS.getOrDefault(operator, "%s");
      return operand(infix.right(), reportIn(infix.left()).orElse(null))
          .flatMap(right -> left.map(subject -> subject + ": " + pattern.formatted(right)));
    }
    return Optional.ofNullable(BETWEEN.get(operator))
        .flatMap(word -> left.map(first -> first + word))
        .flatMap(start -> operand(infix.right(), null).map(last -> start + last));
  }

  private Optional<String> operand(Expression expression, @Nullable Report of) {
    boolean compound = expression instanceof Expression.Infix;
    if (expression instanceof Expression.Call call && isGiven(call)) {
      return Optional.empty();
    }
    return say(expression, of).map(words -> compound ? "(" + words + ")" : words);
  }

  private static boolean isGiven(Expression.Call call) {
    return call.arguments().stream()
        .anyMatch(one -> one.value() instanceof Expression.Infix i && i.operator().equals("given"));
  }

  private Optional<Report> reportIn(Expression expression) {
    return expression instanceof Expression.Index index
        ? reportIn(index.owner())
        : run.report(expression.span().text());
  }

  private Optional<String> keyed(Expression.Index index) {
    Optional<String> owner = say(index.owner(), null);
    Optional<Report> report = reportIn(index);
    int place = index.owner() instanceof Expression.Index ? 1 : 0;
    if (index.index() instanceof Expression.EveryKey || report.isEmpty()) {
      return owner.filter(words -> report.isPresent());
    }
    Type.Key key = report.get().keys().get(place);
    String written = index.index().span().text();
    String words =
        Datum.parse(key.type(), written).map(key::phrase).orElse(Spelling.inWords(written));
    return owner.filter(any -> written.matches("-?\\w+")).map(name -> name + " (" + words + ")");
  }
}
