package oddsmith.workbench.folder;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.ProgramDigest;
import oddsmith.engine.program.Setting;
import oddsmith.engine.program.Settings;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.syntax.Declaration;
import oddsmith.experiments.game.Game;
import oddsmith.experiments.game.Setup;

/**
 * A notice that says whether unsaved edits affect a run, and what overrides them if not.
 *
 * @param file where the edit is, if it has no effect; otherwise empty
 * @param overlay the overlay that overrides it, if any
 * @param setting the target of the setting that overrides it, if any
 */
public record DraftEffect(String text, String file, int line, String overlay, String setting) {
  private DraftEffect(String text) {
    this(text, "", 1, "", "");
  }

  /** Compares the edited setup, whose program this is, with the pack as it is saved. */
  public static List<DraftEffect> allOf(
      PackCache packs,
      Set<String> drafts,
      List<String> overlays,
      StartingMap map,
      Setup edited,
      Program program) {
    if (drafts.isEmpty()) {
      return List.of();
    }
    PackFolder folder = packs.folder();
    List<DraftEffect> effects = new ArrayList<>();
    List<String> loaded = folder.filesOf(edited.game());
    for (String file : drafts.stream().filter(one -> !loaded.contains(one)).sorted().toList()) {
      String text = "`" + file + "` isn't part of these rules, so your edits to it do nothing.";
      effects.add(new DraftEffect(text, file, 1, "", ""));
    }
    Game saved;
    try {
      saved = packs.game(Map.of(), overlays, map);
    } catch (DiagnosticException brokenOnDisk) {
      effects.add(
          new DraftEffect("The saved rules have errors. These are from your unsaved text."));
      return effects;
    }
    effects.addAll(underOverlays(saved, edited.game(), folder));
    effects.addAll(underSettings(saved, edited, folder));
    if (effects.isEmpty()) {
      boolean same =
          under(saved, edited).filter(old -> ProgramDigest.same(old, program)).isPresent();
      effects.add(
          new DraftEffect(
              same
                  ? "Your unsaved edits don't change these figures."
                  : "The rules include your unsaved edits."));
    }
    return effects;
  }

  /** Nothing where the scenario or a setting exists only in the edits. */
  private static Optional<Program> under(Game saved, Setup edited) {
    try {
      return Optional.of(edited.in(saved).program());
    } catch (DiagnosticException onlyInTheEdits) {
      return Optional.empty();
    }
  }

  /** The edited declarations that a later {@code change} replaces. */
  private static List<DraftEffect> underOverlays(Game saved, Game edited, PackFolder folder) {
    Set<String> unedited =
        DeclarationText.allOf(saved).stream()
            .map(one -> one.extent().text())
            .collect(Collectors.toSet());
    List<DeclarationText> all = DeclarationText.allOf(edited);
    List<DraftEffect> effects = new ArrayList<>();
    for (int i = 0; i < all.size(); i++) {
      DeclarationText edit = all.get(i);
      if (unedited.contains(edit.extent().text()) || edit.followsRule()) {
        continue;
      }
      String file = folder.nameOf(edit.extent().file()).orElse("");
      all.subList(i + 1, all.size()).stream()
          .filter(later -> later.declaration() instanceof Declaration.Change)
          .filter(later -> later.identity().equals(edit.identity()))
          .map(later -> PackFolder.variantOf(folder.nameOf(later.extent().file()).orElse("")))
          // Within one overlay, every `change` is applied before any `extend`.
          .filter(overlay -> !overlay.equals(PackFolder.variantOf(file)))
          .reduce((earlier, last) -> last)
          .ifPresent(
              overlay -> {
                String text =
                    "The overlay `%s` replaces `%s`, so your edit to it does nothing."
                        .formatted(overlay, edit.declaration().name().text());
                effects.add(new DraftEffect(text, file, edit.extent().line(), overlay, ""));
              });
    }
    return effects;
  }

  /** The settings whose defaults the edits have moved, directly or through a constant. */
  private static List<DraftEffect> underSettings(Game saved, Setup edited, PackFolder folder) {
    Setup usual = edited.game().setup(edited.scenario(), Settings.NONE);
    Map<String, String> before =
        under(saved, usual).map(Program::settings).orElse(List.of()).stream()
            .collect(Collectors.toMap(Setting::name, one -> one.value().written()));
    List<DraftEffect> effects = new ArrayList<>();
    for (Setting setting : usual.program().settings()) {
      String value = setting.value().written();
      for (Settings.Change change : edited.settings().changes()) {
        if (change.name().equals(setting.name())
            && !value.equals(before.getOrDefault(setting.name(), value))
            && !value.equals(change.value())) {
          String part = change.target().equals(change.name()) ? "" : "one entry of ";
          effects.add(
              new DraftEffect(
                  "The setting `%s` overrides %syour edited default, `%s`."
                      .formatted(change, part, value),
                  folder.nameOf(setting.span().file()).orElse(""),
                  setting.span().line(),
                  "",
                  change.target()));
        }
      }
    }
    return effects;
  }
}
