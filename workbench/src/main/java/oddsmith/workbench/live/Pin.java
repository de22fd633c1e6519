package oddsmith.workbench.live;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import oddsmith.engine.program.Lineup;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.Scenario;
import oddsmith.engine.program.Setting;
import oddsmith.engine.program.Settings;
import oddsmith.experiments.game.Game;
import oddsmith.experiments.game.Setup;
import oddsmith.workbench.folder.PackCache;
import oddsmith.workbench.folder.StartingMap;
import oddsmith.workbench.http.Form;

/**
 * The "before" of a comparison. It keeps its own loaded rules, whatever happens to the files.
 *
 * @param rules the hash of those rules
 * @param drafts the files that had unsaved edits
 */
public record Pin(
    Setup setup,
    Program program,
    List<String> overlays,
    StartingMap map,
    String rules,
    List<String> drafts) {
  public static Pin of(RunRequest request, PackCache packs) {
    Game game = request.game(packs);
    Setup setup = request.setupIn(game);
    return new Pin(
        setup,
        setup.program(),
        request.overlays(),
        request.map(),
        game.hash(),
        request.draftsIn(game, packs));
  }

  /** The pinned rules' scenarios. */
  public List<String> scenarios() {
    return setup.game().outline().scenarios().stream().map(Scenario::name).toList();
  }

  /** The same rules in whichever scenario the page has turned to, with the inputs pinned for it. */
  public Pin following(Form form) {
    if (!form.has("pin-scenario") || form.text("pin-scenario").equals(setup.scenario())) {
      return this;
    }
    Settings settings = RunRequest.settingsOf(form.all("pin-set"));
    Setup other = RunRequest.setup(setup.game(), form.text("pin-scenario"), settings);
    return new Pin(other, other.program(), overlays, map, rules, drafts);
  }

  /** Whether the rules that were pinned are still those on the page. */
  private boolean hasSameRules(RunRequest now, PackCache packs) {
    return packs.folder().variants().containsAll(overlays)
        && packs.game(now.drafts(), overlays, map).hash().equals(rules);
  }

  /** What has changed since, in a few words each. */
  List<String> changes(RunRequest now, Program after, PackCache packs) {
    List<String> changes = new ArrayList<>();
    if (!hasSameRules(now, packs)) {
      changes.add("Rules edited");
    }
    if (!now.map().equals(map)) {
      changes.add(
          now.map().equals(StartingMap.NONE)
              ? "Without the map"
              : "On the map " + now.map().name());
    }
    now.overlays().stream()
        .filter(name -> !overlays.contains(name))
        .forEach(name -> changes.add("With " + name));
    overlays.stream()
        .filter(name -> !now.overlays().contains(name))
        .forEach(name -> changes.add("Without " + name));
    Map<String, Setting> before = settings();
    for (Setting setting : after.settings()) {
      Setting was = before.get(setting.name());
      if (was != null && differs(was, setting) && !onlyFollows(was, setting)) {
        String values =
            setting.type().isScalar()
                ? " from " + was.value().label() + " to " + setting.value().label()
                : " changed";
        changes.add(setting.label() + values);
      }
    }
    return changes;
  }

  /**
   * What {@code compare} would take after {@code --try}, if one argument can express the change.
   */
  Optional<String> tried(RunRequest now, Program after, PackCache packs) {
    if (!hasSameRules(now, packs) || !now.map().equals(map)) {
      return Optional.empty();
    } else if (now.overlays().equals(overlays)) {
      Map<String, Setting> before = settings();
      String moved =
          after.settings().stream()
              .filter(one -> isMoved(before.getOrDefault(one.name(), one), one))
              .map(one -> one.name() + "=" + one.value().written())
              .collect(Collectors.joining(","));
      return Optional.of(moved).filter(text -> !text.isEmpty());
    }
    int kept = overlays.size();
    boolean oneMore =
        now.overlays().size() == kept + 1 && now.overlays().subList(0, kept).equals(overlays);
    Settings applied = now.settingsIn(now.game(packs));
    boolean sameSettings =
        Set.copyOf(applied.changes()).equals(Set.copyOf(setup.settings().changes()));
    return oneMore && sameSettings ? Optional.of(now.overlays().get(kept)) : Optional.empty();
  }

  /** Of these settings, the ones that were already so when it was pinned. */
  public Settings unmoved(Settings now) {
    List<Settings.Change> pinned = setup.settings().changes();
    return new Settings(
        now.changes().stream()
            .filter(change -> pinned.containsAll(about(change.name(), now)))
            .toList());
  }

  private static List<Settings.Change> about(String name, Settings settings) {
    return settings.changes().stream().filter(change -> change.name().equals(name)).toList();
  }

  /** A setting newly set to its old value counts too, since its default may depend on another. */
  private static boolean isMoved(Setting was, Setting now) {
    return (differs(was, now) && !onlyFollows(was, now)) || (now.changed() && !was.changed());
  }

  /** A seat that was never singled out moves with all the others. */
  private static boolean onlyFollows(Setting was, Setting now) {
    return Lineup.isOfOneSeat(now) && !was.changed() && !now.changed();
  }

  private static boolean differs(Setting was, Setting now) {
    return !was.value().written().equals(now.value().written());
  }

  private Map<String, Setting> settings() {
    return program.settings().stream().collect(Collectors.toMap(Setting::name, one -> one));
  }
}
