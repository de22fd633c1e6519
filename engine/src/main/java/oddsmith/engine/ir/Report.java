package oddsmith.engine.ir;

import java.util.List;
import oddsmith.engine.source.Span;
import oddsmith.engine.types.Type;
import org.jspecify.annotations.Nullable;

/**
 * A value that a scenario records. It gives one figure, or one for each key.
 *
 * @param index its place among the scenario's reports
 * @param label what results call it
 * @param keyType null unless it is keyed; a {@link Type.KeyPair} if it has two keys
 * @param keyLabel what its keys are, such as "Seat"; empty unless it is keyed
 */
public record Report(
    int index,
    String name,
    String label,
    Type type,
    @Nullable Type keyType,
    String keyLabel,
    Span span) {

  /** None, one or two. */
  public List<Type.Key> keys() {
    if (keyType instanceof Type.KeyPair pair) {
      return List.of(pair.first(), pair.second());
    }
    return keyType == null ? List.of() : List.of(new Type.Key(keyType, keyLabel));
  }

  /** The name of all its figures together: {@code hits}, {@code won[*]}, {@code earned[*][*]}. */
  public String nameOfAll() {
    return name + "[*]".repeat(keys().size());
  }
}
