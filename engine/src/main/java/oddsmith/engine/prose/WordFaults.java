package oddsmith.engine.prose;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import oddsmith.engine.lower.LoweringPass;
import oddsmith.engine.pack.ParsedPack;
import oddsmith.engine.source.Diagnostic;
import oddsmith.engine.source.DiagnosticException;
import oddsmith.engine.source.Span;
import oddsmith.engine.syntax.ParsedFile;

/**
 * Decides what a fault in a handout's words costs. It is an error for whoever wrote them. But an
 * overlay or a setting may take away what the pack's words quote, and the game must still load.
 * Then the words are left out, with a warning.
 */
final class WordFaults {
  private final LoweringPass pass;
  private final boolean loading;
  private final List<ParsedFile> overlays;
  private final List<Diagnostic> warnings = new ArrayList<>();

  WordFaults(LoweringPass pass, boolean loading) {
    this.pass = pass;
    this.loading = loading;
    overlays =
        pass.symbols().pack().layers().stream()
            .filter(ParsedPack.Layer::overlay)
            .flatMap(layer -> layer.files().stream())
            .toList();
  }

  List<ParsedFile> overlays() {
    return overlays;
  }

  boolean inOverlay(Span place) {
    return overlays.stream().anyMatch(file -> file.source().equals(place.file()));
  }

  /** Works out something that is written at this place. It is empty if that fails. */
  <T> Optional<T> attempt(Span place, Supplier<T> step) {
    if (loading) {
      return overlays.isEmpty() || inOverlay(place)
          ? pass.build().attemptValue(step)
          : Optional.empty();
    }
    try {
      return Optional.of(step.get());
    } catch (DiagnosticException fault) {
      warn(
          Diagnostic.warning(
                  place, "the handout leaves this out, since it no longer fits the rules")
              .note(fault.diagnostics().get(0).message()));
      return Optional.empty();
    }
  }

  void warn(Diagnostic warning) {
    warnings.add(warning);
  }

  List<Diagnostic> warnings() {
    return List.copyOf(warnings);
  }
}
