package oddsmith.reports.answer;

import java.util.ArrayList;
import java.util.List;
import oddsmith.engine.program.Setting;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.types.Type;
import oddsmith.experiments.compare.ComparisonResult;
import oddsmith.reports.wording.Formulas;
import oddsmith.reports.wording.Labels;

/** Names a comparison's variants in the game's own words. */
public record VariantNames(ComparisonResult comparison) {
  public static final String BASE = "No change";

  /** The settings that it changes in the game's own words, or the name of its overlay. */
  public String name(ComparisonResult.Variant variant) {
    String words = inWords(variant);
    boolean alone =
        comparison.variants().stream().map(VariantNames::inWords).filter(words::equals).count()
            == 1;
    return alone ? words : variant.name();
  }

  /** To follow "with": its name in quotes, or where it is one setting, what that was and now is. */
  public String inProse(ComparisonResult.Variant variant) {
    for (Setting now : variant.run().settings()) {
      if (variant.name().equals(now.name() + "=" + now.value().written())) {
        return Labels.settingsInProse(List.of(now))
            + comparison.base().settings().stream()
                .filter(was -> was.name().equals(now.name()) && !was.type().equals(Type.BOOL))
                .filter(was -> !Labels.value(was).equals(Labels.value(now)))
                .map(was -> " instead of " + Labels.value(was))
                .findFirst()
                .orElse("");
      }
    }
    return "“" + name(variant) + "”";
  }

  /** The name of the change that was typed like this. */
  public String name(String typed) {
    return comparison.variants().stream()
        .filter(variant -> variant.name().equals(typed))
        .findFirst()
        .map(this::name)
        .orElse(typed);
  }

  private static String inWords(ComparisonResult.Variant variant) {
    String typed = variant.name();
    if (!typed.contains("=")) {
      String file = typed.replaceAll("[/\\\\]+$|^.*[/\\\\](?=.)|\\.rules$", "");
      return file.isBlank() ? typed : Spelling.inWords(file.replace('-', ' '));
    }
    List<String> parts = new ArrayList<>();
    for (String part : typed.split(",(?![^\\[]*])", -1)) {
      parts.add(
          variant.run().settings().stream()
              .filter(one -> part.strip().equals(one.name() + "=" + one.value().written()))
              .findFirst()
              .map(one -> Labels.settings(List.of(one)))
              .orElse(Labels.opening(Formulas.setting(part.strip()))));
    }
    return String.join("; ", parts);
  }
}
