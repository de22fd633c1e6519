package oddsmith.workbench.tools;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.importer.layout.ImportRequest;
import oddsmith.reports.model.Document;
import oddsmith.reports.model.DocumentBuilder;
import oddsmith.reports.wording.Labels;
import oddsmith.workbench.jobs.CommandWords;
import oddsmith.workbench.jobs.ToolResult;

/**
 * Where a table can be read in two ways, the importer's error names the flag for each. This offers
 * each as a button, and words every flag as the form's field for it.
 */
record ImportQuestion(List<Diagnostic> problems) {
  static final String DICE = "Dice";
  static final String WEIGHTS = "Weights";
  static final String COLUMN = "Column";
  static final String SHEET = "Sheet or title";

  private static final Map<String, String> LABELS =
      Map.of("dice", DICE, "weights", WEIGHTS, "column", COLUMN, "sheet", SHEET);

  /** A flag, perhaps with a value, as {@link ImportRequest#flag} writes it. */
  private static final Pattern FLAG =
      Pattern.compile("`--(dice|weights|column|sheet|table)(?: (\\w+|\"[^\"]*\"|'[^`]*'))?`");

  private static final Pattern QUOTED = Pattern.compile("`([^`]+)`");

  private record Choice(String field, String value) {
    /** The value is empty where the message leaves it to the reader. */
    static Choice of(MatchResult flag) {
      String word = Objects.requireNonNullElse(flag.group(2), "");
      String value =
          word.matches("\\w*") ? word : word.substring(1, word.length() - 1).replace("'\\''", "'");
      return new Choice(
          flag.group(1).replace("table", "sheet"), value.matches("NAME|COLUMN") ? "" : value);
    }

    String label() {
      return switch (field) {
        case "dice" -> "Roll it on " + value;
        case "weights" ->
            value.equals(ImportRequest.EQUAL)
                ? "Each row is as likely as the next"
                : "“" + value + "” says how likely each row is";
        case "column" -> "“" + value + "” heads the column to read";
        default -> "Read “" + value + "”";
      };
    }

    String inWords() {
      String box = "“" + LABELS.get(field) + "”";
      return value.isEmpty() ? box : box + " as “" + value + "”";
    }
  }

  static String inWords(String message) {
    return FLAG.matcher(message)
        .replaceAll(flag -> Matcher.quoteReplacement(Choice.of(flag).inWords()));
  }

  /** The question with its buttons. Throws the problems if they offer no choice. */
  ToolResult asked(CommandWords command) {
    List<Choice> choices = problems.stream().flatMap(ImportQuestion::choices).distinct().toList();
    List<Diagnostic> quoted = problems.stream().map(Pasted::quoted).toList();
    if (choices.isEmpty()) {
      throw new DiagnosticException(quoted.stream().map(ImportQuestion::worded).toList());
    }
    DocumentBuilder page = Document.titled("Which do you mean?");
    for (Diagnostic problem : quoted) {
      Diagnostic plain = worded(problem);
      // The buttons say what the help would.
      List<String> help = choices(problem).findAny().isPresent() ? List.of() : plain.help();
      page.paragraph(
          Stream.of(List.of(plain.message()), plain.notes(), help)
              .flatMap(List::stream)
              .map(line -> Labels.sentence(Labels.opening(line)))
              .collect(Collectors.joining(" ")));
    }
    ToolResult result = new ToolResult(page.build(), command);
    for (Choice choice : choices) {
      Map<String, String> answers = new HashMap<>(Map.of(choice.field, choice.value));
      // Dice and weights can't both be given.
      if (choice.field.equals("dice") || choice.field.equals("weights")) {
        answers.put(choice.field.equals("dice") ? "weights" : "dice", "");
      }
      result.withAction("answer", choice.label(), answers);
    }
    return result;
  }

  private static Stream<Choice> choices(Diagnostic problem) {
    List<Choice> named =
        problem.help().stream()
            .flatMap(help -> FLAG.matcher(help).results())
            .map(Choice::of)
            .toList();
    // The sheets to choose from are listed after the file's own name.
    return named.contains(new Choice("sheet", ""))
        ? QUOTED
            .matcher(problem.message())
            .results()
            .skip(1)
            .map(name -> new Choice("sheet", name.group(1)))
        : named.stream().filter(choice -> !choice.value.isEmpty());
  }

  private static Diagnostic worded(Diagnostic problem) {
    Diagnostic plain =
        Diagnostic.error(
            inWords(problem.message()).replace("`" + ImportTool.PASTED + "`", "the table"));
    for (String note : problem.notes()) {
      plain = plain.note(inWords(note));
    }
    for (String help : problem.help()) {
      plain = plain.help(inWords(help));
    }
    return plain;
  }
}
