package oddsmith.workbench.folder;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import oddsmith.engine.compile.Rulebook;
import oddsmith.engine.pack.ParsedPack;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.ProgramDigest;
import oddsmith.engine.program.Setting;
import oddsmith.engine.program.Settings;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.SourceFile;
import oddsmith.engine.source.Span;
import oddsmith.engine.syntax.Declaration;
import oddsmith.engine.syntax.ParsedFile;
import oddsmith.engine.syntax.Statement;
import oddsmith.engine.types.Type;
import oddsmith.experiments.game.Game;
import oddsmith.experiments.game.Setup;

/** Writes unsaved edits and changed settings as an overlay, reusing the pack's source text. */
public final class OverlayWriter {
  private record Edit(int start, int end, String text) {}

  private OverlayWriter() {}

  /**
   * The overlay that turns the saved game into the wanted setup.
   *
   * @param outside those of the wanted settings that stay outside the overlay
   */
  public static String write(Game saved, Setup wanted, Settings outside) {
    Program program = wanted.program();
    // How the seats play is no part of the rules.
    Settings kept =
        outside.then(
            new Settings(
                wanted.settings().changes().stream()
                    .filter(
                        change ->
                            Setting.changedBy(change.target(), program.settings())
                                .filter(one -> one.kind() == Setting.Kind.PLAY)
                                .isPresent())
                    .toList()));
    List<String> moved =
        wanted.settings().changes().stream()
            .filter(change -> !kept.changes().contains(change))
            .map(Settings.Change::name)
            .toList();
    List<Setting> settings =
        program.settings().stream().filter(setting -> moved.contains(setting.name())).toList();
    Map<String, String> before = new LinkedHashMap<>();
    DeclarationText.allOf(saved).stream()
        .filter(DeclarationText::own)
        .forEach(old -> before.put(old.key(), old.extent().text()));

    Map<Span, String> rewritten = new HashMap<>();
    for (DeclarationText source : DeclarationText.allOf(wanted.game())) {
      String was = source.own() ? before.remove(source.key()) : source.extent().text();
      List<Setting> within = settings.stream().filter(one -> source.holds(one.span())).toList();
      if (!within.isEmpty() || !source.extent().text().equals(was)) {
        rewritten.put(source.extent(), (was == null ? "" : "change ") + text(source, within));
      }
    }
    if (!before.isEmpty()) {
      throw cannot(
          "an overlay can't remove `"
              + before.keySet().iterator().next().split("\\s*\\{", -1)[0]
              + "`");
    } else if (rewritten.isEmpty()) {
      throw new DiagnosticException(
          Diagnostic.error("there is no change to save")
              .help("move a control, or edit a rule and leave the file unsaved"));
    }
    String overlay = heading(settings) + withComments(rewritten, saved, wanted.game()) + "\n";
    requireSameGame(saved, overlay, kept, program, settings);
    return overlay;
  }

  private static String heading(List<Setting> settings) {
    return settings.isEmpty()
        ? ""
        : settings.stream()
            .map(setting -> setting.name() + " = " + setting.value().written())
            .collect(Collectors.joining(", ", "# With ", ".\n\n"));
  }

  private static String withComments(Map<Span, String> rewritten, Game saved, Game edited) {
    Map<String, SourceFile> onDisk = new HashMap<>();
    for (ParsedPack.Layer layer : saved.book().pack().layers()) {
      layer.files().forEach(file -> onDisk.put(file.source().name(), file.source()));
    }
    List<String> paragraphs = new ArrayList<>();
    for (ParsedPack.Layer layer : edited.book().pack().layers()) {
      for (ParsedFile file : layer.files()) {
        SourceFile old = onDisk.getOrDefault(file.source().name(), file.source());
        paragraphs.addAll(new CommentMerger(file, old).around(rewritten));
      }
    }
    return String.join("\n\n", paragraphs);
  }

  /** The declaration, with these settings' values as its defaults. */
  private static String text(DeclarationText source, List<Setting> settings) {
    if (!settings.isEmpty() && settings.get(0).kind() == Setting.Kind.RULING) {
      return ruling(settings.get(0));
    }
    Declaration declaration = source.subject();
    if (source.declaration() instanceof Declaration.Extend && !settings.isEmpty()) {
      throw cannot("`" + settings.get(0).name() + "` is added by another overlay");
    }
    List<Edit> edits = new ArrayList<>();
    for (Setting setting : settings) {
      Declaration.Param param = paramOf(declaration, setting);
      Span name = param.name().span();
      edits.add(new Edit(name.start(), name.end(), setting.name()));
      int typeEnd = param.type() == null ? name.end() : param.type().span().end();
      int end = param.value() == null ? typeEnd : endOf(param.value().span(), typeEnd);
      // Without its type, a member that two enums share would be ambiguous.
      boolean needsType = param.type() == null && !(setting.type() instanceof Type.Basic);
      String type = needsType ? ": " + setting.type().written() : "";
      edits.add(new Edit(typeEnd, end, type + " = " + setting.value().written()));
    }
    edits.sort(Comparator.comparingInt(Edit::start).reversed());
    int offset = source.extent().start();
    StringBuilder text = new StringBuilder(source.extent().text());
    edits.forEach(edit -> text.replace(edit.start() - offset, edit.end() - offset, edit.text()));
    return text.toString().replaceFirst("^change\\s+", "");
  }

  /** An expression's span leaves out the brackets around it. */
  private static int endOf(Span value, int from) {
    String text = value.file().text();
    String upToEnd = text.substring(from, value.end()).replaceAll("#.*", "");
    int open = upToEnd.chars().map(c -> c == '(' ? 1 : c == ')' ? -1 : 0).sum();
    int end = value.end();
    for (; open > 0; open--) {
      end = text.indexOf(')', end) + 1;
    }
    return end;
  }

  private static Declaration.Param paramOf(Declaration declaration, Setting setting) {
    if (declaration instanceof Declaration.Param param) {
      return param;
    } else if (declaration instanceof Declaration.Input input) {
      return input.param();
    } else if (declaration instanceof Declaration.Scenario scenario) {
      for (Statement statement : scenario.body().statements()) {
        if (statement instanceof Statement.Input input
            && input.param().name().text().equals(setting.name())) {
          return input.param();
        }
      }
    }
    throw new IllegalStateException(setting.name() + " isn't declared where it is said to be");
  }

  /** The first reading is the default. */
  private static String ruling(Setting setting) {
    List<Type.Member> readings = new ArrayList<>(((Type.EnumType) setting.type()).members());
    readings.add(0, readings.remove(setting.value().scalar()));
    String head = (setting.assumed() ? "assume ruling " : "ruling ") + setting.name();
    return readings.stream()
        .map(reading -> "  " + reading.name() + quoted(reading.description()))
        .collect(Collectors.joining("\n", head + quoted(setting.description()) + " {\n", "\n}"));
  }

  private static String quoted(String text) {
    return text.isEmpty() ? "" : " \"" + text.replace("\\", "\\\\").replace("\"", "\\\"") + "\"";
  }

  /**
   * Loads the overlay, and refuses it unless it lowers to the program whose results are on show.
   */
  private static void requireSameGame(
      Game saved, String overlay, Settings kept, Program wanted, List<Setting> moved) {
    ParsedPack pack = saved.book().pack().withOverlayText("overlay", overlay);
    Program made = Rulebook.of(pack).program(wanted.scenario(), kept);
    // Readings in a new order have new numbers, so the steps can differ where the results don't.
    boolean reordered = moved.stream().anyMatch(one -> one.kind() == Setting.Kind.RULING);
    boolean sameSteps =
        reordered
            ? made.reports().size() == wanted.reports().size()
            : ProgramDigest.same(made, wanted);
    if (!sameSteps || !values(made).equals(values(wanted))) {
      throw cannot("as an overlay, this change would not give the results that are on show");
    }
  }

  private static Map<String, String> values(Program program) {
    return program.settings().stream()
        .collect(Collectors.toMap(Setting::name, setting -> setting.value().written()));
  }

  private static DiagnosticException cannot(String why) {
    return new DiagnosticException(
        Diagnostic.error(why).help("save the rules themselves, or write the overlay by hand"));
  }
}
