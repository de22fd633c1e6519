package oddsmith.experiments.game;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import oddsmith.engine.compile.Rulebook;
import oddsmith.engine.program.OpenProgram;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.Setting;
import oddsmith.engine.sampler.Sampler;
import oddsmith.engine.sampler.SamplerTemplate;

/**
 * The compiled rules of one game, shared between its settings. Every experiment gets its samplers
 * here, so HotSpot compiles a scenario once however many settings it is played under.
 *
 * <p>A setting is folded into the code until it is known to vary: because a caller says so ahead,
 * or because two programs have differed in it. From then on it is data. Where it also decides a
 * size, a type or a row's head, each of those gets code of its own.
 */
public final class SamplerCache {
  /** For each scenario. The one used longest ago is dropped. */
  private static final int TEMPLATES_KEPT = 16;

  private final Rulebook book;
  private final Map<String, Templates> byScenario = new ConcurrentHashMap<>();

  SamplerCache(Rulebook book) {
    this.book = book;
  }

  /** Says that these setups are about to be played, so that the first is compiled to serve all. */
  public static void expect(Collection<Setup> setups) {
    Map<List<Object>, Setup> firsts = new HashMap<>();
    for (Setup setup : setups) {
      Setup first = firsts.putIfAbsent(List.of(setup.game(), setup.scenario()), setup);
      if (first != null) {
        setup
            .game()
            .samplers()
            .vary(setup.scenario(), first.settings().differences(setup.settings()));
      }
    }
  }

  /** Says that a scenario will be played under many values of the settings of these names. */
  public void vary(String scenario, Collection<String> settings) {
    templatesOf(scenario).vary(settings);
  }

  /** A sampler of one of the game's programs. */
  public Sampler samplerOf(Program program) {
    return templatesOf(program.scenario())
        .fitting(program)
        .map(template -> template.samplerOf(program))
        .orElseGet(() -> Sampler.compile(program));
  }

  private Templates templatesOf(String scenario) {
    return byScenario.computeIfAbsent(scenario, unused -> new Templates());
  }

  private final class Templates {
    private final Deque<SamplerTemplate> latestFirst = new ArrayDeque<>();
    private final Set<String> varied = new LinkedHashSet<>();

    /** The settings that the rules don't allow to be data. */
    private final Set<String> refused = new HashSet<>();

    /** The settings of the program that was last compiled. */
    private List<Setting> previous = List.of();

    synchronized void vary(Collection<String> settings) {
      varied.addAll(settings);
    }

    synchronized Optional<SamplerTemplate> fitting(Program program) {
      Optional<SamplerTemplate> found =
          latestFirst.stream()
              .filter(template -> template.fits(program))
              .findFirst()
              .or(() -> newTemplate(program));
      found.ifPresent(
          template -> {
            latestFirst.remove(template);
            latestFirst.addFirst(template);
          });
      if (latestFirst.size() > TEMPLATES_KEPT) {
        latestFirst.removeLast();
      }
      return found;
    }

    private Optional<SamplerTemplate> newTemplate(Program program) {
      // How the seats play is the shape of the code, and never data.
      List<Setting> settings =
          program.settings().stream().filter(one -> one.kind() != Setting.Kind.PLAY).toList();
      for (int i = 0; i < previous.size(); i++) {
        if (!previous.get(i).value().equals(settings.get(i).value())) {
          varied.add(previous.get(i).name());
        }
      }
      previous = settings;
      Optional<SamplerTemplate> closed = SamplerTemplate.of(OpenProgram.closed(program));
      List<String> wanted =
          varied.stream()
              .filter(name -> !refused.contains(name))
              .filter(name -> settings.stream().anyMatch(one -> one.name().equals(name)))
              .toList();
      return closed.isEmpty() || wanted.isEmpty()
          ? closed
          : openMost(program, new HashSet<>(), wanted).or(() -> closed);
    }

    /** Adds to the open settings all those wanted, or by bisection as many as the rules allow. */
    private Optional<SamplerTemplate> openMost(
        Program program, Set<String> open, List<String> wanted) {
      Set<String> all = new HashSet<>(open);
      all.addAll(wanted);
      Optional<SamplerTemplate> template = book.open(program, all).flatMap(SamplerTemplate::of);
      if (template.isPresent()) {
        open.addAll(wanted);
        return template;
      } else if (wanted.size() == 1) {
        refused.addAll(wanted);
        return template;
      }
      int half = wanted.size() / 2;
      Optional<SamplerTemplate> first = openMost(program, open, wanted.subList(0, half));
      return openMost(program, open, wanted.subList(half, wanted.size())).or(() -> first);
    }
  }
}
