package oddsmith.experiments.store;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.io.CharacterEscapes;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import oddsmith.engine.source.Printable;
import oddsmith.engine.source.Typeset;
import oddsmith.experiments.results.Numbers;
import org.jspecify.annotations.Nullable;

/**
 * Writes records, maps, iterables, text and numbers as JSON, the same on any machine. A record's
 * keys are its components' names in snake case, in order, and a null component is left out. An
 * iterable may make its items as they are asked for, so a long result needn't be held twice.
 *
 * <p>Jackson databind reads these records back, but doesn't write them: starting it would make a
 * quick command half as slow again.
 */
public final class Json {
  public static final int SCHEMA = 1;

  /** An object or array of no more plain values than this stands on one line. */
  private static final int SHORT = 9;

  /** A record whose keys stand among those of the record that holds it. */
  public interface Inline {}

  /** Any record, treated as {@link Inline} in this one place. */
  public record Inlined(Record parts) {}

  private record Property(String key, Method accessor) {}

  private static final ClassValue<List<Property>> PROPERTIES =
      new ClassValue<>() {
        @Override
        protected List<Property> computeValue(Class<?> type) {
          List<Property> properties = new ArrayList<>();
          for (RecordComponent component : type.getRecordComponents()) {
            Method accessor = component.getAccessor();
            accessor.setAccessible(true);
            String key = component.getName().replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT);
            properties.add(new Property(key, accessor));
          }
          return properties;
        }
      };

  private final JsonGenerator out;
  private boolean oneLine;

  private Json(JsonGenerator out, boolean stored) {
    this.out = out;
    Separators separators =
        Separators.createDefaultInstance()
            .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
            .withObjectEmptySeparator("")
            .withArrayEmptySeparator("");
    Lines lines = new Lines();
    out.setPrettyPrinter(
        new DefaultPrettyPrinter(separators).withObjectIndenter(lines).withArrayIndenter(lines));
    out.setCharacterEscapes(new Escapes(stored));
  }

  /** For a value that is small enough to hold as text. */
  public static String text(Object value) {
    StringWriter text = new StringWriter();
    try {
      write(value, text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  /** A number that isn't finite is written as null. */
  public static void write(Object value, Writer writer) throws IOException {
    write(value, writer, false);
  }

  private static void write(Object value, Writer writer, boolean stored) throws IOException {
    JsonFactory factory =
        JsonFactory.builder().disable(StreamWriteFeature.AUTO_CLOSE_TARGET).build();
    try (JsonGenerator generator = factory.createGenerator(writer)) {
      new Json(generator, stored).value(value);
      generator.writeRaw('\n');
    }
  }

  /** Writes a file for {@link StoredFile} to read. */
  public static void write(Object value, Path file) {
    AtomicFile.write(
        file, out -> write(value, new OutputStreamWriter(out, StandardCharsets.UTF_8), true));
  }

  private void value(@Nullable Object value) throws IOException {
    if (value instanceof Record) {
      value(properties(value, new LinkedHashMap<>()));
    } else if (value instanceof Map<?, ?> map) {
      out.writeStartObject();
      oneLine = isShort(map.values());
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        out.writeFieldName((String) entry.getKey());
        value(entry.getValue());
      }
      out.writeEndObject();
      oneLine = false;
    } else if (value instanceof Iterable<?> items) {
      out.writeStartArray();
      oneLine = items instanceof Collection<?> collection && isShort(collection);
      for (Object item : items) {
        value(item);
      }
      out.writeEndArray();
      oneLine = false;
    } else if (value instanceof Double number) {
      out.writeRawValue(Double.isFinite(number) ? Numbers.data(number) : "null");
    } else if (value instanceof Number number) {
      out.writeNumber(number.longValue());
    } else if (value instanceof Boolean truth) {
      out.writeBoolean(truth);
    } else {
      out.writeString((String) value);
    }
  }

  private static Map<String, Object> properties(Object record, Map<String, Object> into) {
    for (Property property : PROPERTIES.get(record.getClass())) {
      Object value;
      try {
        value = property.accessor().invoke(record);
      } catch (ReflectiveOperationException e) {
        throw new IllegalStateException(e);
      }
      if (value instanceof Inlined inlined) {
        properties(inlined.parts(), into);
      } else if (value instanceof Inline) {
        properties(value, into);
      } else if (value != null) {
        into.put(property.key(), value);
      }
    }
    return into;
  }

  private static boolean isShort(Collection<?> values) {
    for (Object value : values) {
      if (value instanceof Record || value instanceof Map || value instanceof Iterable) {
        return false;
      }
    }
    return values.size() <= SHORT;
  }

  private final class Lines implements DefaultPrettyPrinter.Indenter {
    @Override
    public void writeIndentation(JsonGenerator generator, int level) throws IOException {
      generator.writeRaw(oneLine ? " " : "\n" + "  ".repeat(level));
    }

    @Override
    public boolean isInline() {
      return false;
    }
  }

  /**
   * JSON allows some characters as they are that could steer a terminal. A stored file also escapes
   * its own curly quotes and dashes, so that any found in it later are a word processor's.
   */
  private static final class Escapes extends CharacterEscapes {
    private static final long serialVersionUID = 1;

    private final boolean stored;

    Escapes(boolean stored) {
      this.stored = stored;
    }

    @Override
    public int[] getEscapeCodesForAscii() {
      int[] codes = standardAsciiEscapesForJSON();
      codes[0x7F] = ESCAPE_STANDARD;
      return codes;
    }

    @Override
    public @Nullable SerializableString getEscapeSequence(int code) {
      char c = (char) code;
      return Printable.onAPage(c) == c && (!stored || Typeset.plain(c) == c)
          ? null
          : new SerializedString("\\u" + HexFormat.of().toHexDigits((char) code));
    }
  }
}
