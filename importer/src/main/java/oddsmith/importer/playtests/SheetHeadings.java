package oddsmith.importer.playtests;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import oddsmith.engine.ir.Report;
import oddsmith.engine.program.Figure;
import oddsmith.engine.program.Program;
import oddsmith.engine.program.Setting;
import oddsmith.engine.sheet.MemberLabels;
import oddsmith.engine.source.Spelling;
import oddsmith.engine.types.Datum;
import oddsmith.engine.types.Type;
import oddsmith.importer.rolls.RollRangeParser;
import oddsmith.importer.sheet.DataSheet;

/** Matches a sheet's headings to a scenario's settings and figures, in any case and spacing. */
record SheetHeadings(Program program) {
  private static final Pattern NEGATIVE = Pattern.compile("[\\[(]\\s*-\\d+\\s*[\\])]$");
  private static final Pattern WITH_A_REMARK = Pattern.compile("(.+?)\\s*\\(\\D*\\)");
  private static final Pattern BEFORE_A_KEY = Pattern.compile("[\\[(,_\\s]");
  private static final int LONGEST = 300;

  /** What a column holds. */
  sealed interface Meaning {
    String name();

    Type type();
  }

  /** A setting, or one item of a table, with the value that it has unless a game says otherwise. */
  record OfSetting(String name, Datum usual) implements Meaning {
    @Override
    public Type type() {
      return usual.type();
    }
  }

  /** A report, or one key of it. */
  record OfFigure(Figure figure) implements Meaning {
    @Override
    public String name() {
      return figure.name();
    }

    @Override
    public Type type() {
      return figure.report().type();
    }
  }

  /** Where names clash, an input comes first, then a report, then any other setting. */
  Optional<Meaning> meaningOf(String heading) {
    if (heading.length() > LONGEST || DataSheet.key(heading).isEmpty()) {
      return Optional.empty();
    }
    List<Meaning> named = new ArrayList<>();
    program.settings().stream()
        .filter(one -> one.kind() == Setting.Kind.INPUT)
        .forEach(one -> setting(one, heading).ifPresent(named::add));
    program.reports().forEach(one -> figure(one, one.name(), heading).ifPresent(named::add));
    program.settings().forEach(one -> setting(one, heading).ifPresent(named::add));
    if (!named.isEmpty()) {
      return named.stream()
          .filter(one -> one.name().equalsIgnoreCase(heading))
          .findFirst()
          .or(() -> Optional.of(named.get(0)));
    }
    List<Meaning> labelled =
        program.reports().stream()
            .flatMap(one -> figure(one, one.label(), heading).stream())
            .toList();
    return labelled.size() == 1 ? Optional.of(labelled.get(0)) : Optional.empty();
  }

  private static Optional<Meaning> figure(Report report, String called, String heading) {
    Optional<Integer> key;
    if (report.keyType() instanceof Type.KeyPair pair) {
      key =
          BEFORE_A_KEY
              .matcher(heading)
              .results()
              .flatMap(gap -> pairOf(pair, called, heading, gap.start()).stream())
              .findFirst();
    } else if (report.keyType() != null) {
      key = keyAfter(called, report.keys().get(0), heading);
    } else {
      key = after(called, heading).filter(String::isEmpty).map(none -> 0);
    }
    return key.map(found -> new OfFigure(new Figure(report, found)));
  }

  private static Optional<Integer> pairOf(
      Type.KeyPair pair, String called, String heading, int split) {
    return keyAfter(called, pair.first(), heading.substring(0, split))
        .flatMap(
            first ->
                keyAfter("", pair.second(), heading.substring(split))
                    .map(second -> first * Type.KeyPair.STRIDE + second));
  }

  /** Reads {@code won[1]}, "Won 1" and "won, seat 1". */
  private static Optional<Integer> keyAfter(String name, Type.Key key, String heading) {
    return Stream.of(name, name + key.label())
        .flatMap(start -> after(start, heading).stream())
        .flatMap(text -> key(key.type(), text, heading).stream())
        .map(Datum::scalar)
        .findFirst();
  }

  private static Optional<OfSetting> setting(Setting setting, String heading) {
    Optional<String> rest = after(setting.name(), heading);
    if (setting.type() instanceof Type.ArrayType table && table.element().isScalar()) {
      return rest.flatMap(
              text -> key(table.index() == null ? Type.INT : table.index(), text, heading))
          .flatMap(key -> item(setting, key));
    } else if (!setting.type().isScalar()) {
      return Optional.empty();
    }
    boolean isBySeat = setting.kind() == Setting.Kind.PLAY && !setting.type().equals(Type.INT);
    return rest.filter(seat -> seat.isEmpty() || (isBySeat && seat.matches("\\d{1,4}")))
        .map(seat -> setting.name() + (seat.isEmpty() ? "" : "[" + seat + "]"))
        .map(name -> new OfSetting(name, setting.value()));
  }

  private static Optional<OfSetting> item(Setting table, Datum key) {
    List<Datum> items = table.value().parts();
    int place = key.scalar() - (key.type().equals(Type.INT) ? 1 : 0);
    return place < 0 || place >= items.size()
        ? Optional.empty()
        : Optional.of(new OfSetting(table.name() + "[" + key.written() + "]", items.get(place)));
  }

  /** What follows a name at the start of a heading. */
  private static Optional<String> after(String name, String heading) {
    String key = DataSheet.key(heading);
    String start = DataSheet.key(name);
    return key.startsWith(start) ? Optional.of(key.substring(start.length())) : Optional.empty();
  }

  private static Optional<Datum> key(Type type, String text, String heading) {
    OptionalInt key = OptionalInt.empty();
    if (type instanceof Type.EnumType members) {
      key = new MemberLabels(members).find(text);
    } else if (type.equals(Type.BOOL) && text.matches("true|yes|false|no")) {
      key = OptionalInt.of(text.matches("true|yes") ? 1 : 0);
    } else if (type.equals(Type.INT) && text.matches("\\d{1,9}")) {
      int sign = NEGATIVE.matcher(RollRangeParser.hyphenated(heading)).find() ? -1 : 1;
      key = OptionalInt.of(sign * Integer.parseInt(text));
    }
    return key.stream().mapToObj(value -> new Datum(type, value)).findFirst();
  }

  /** The heading that an unknown one is nearest to, if it is near enough to be a slip. */
  Optional<String> meantBy(String heading) {
    if (heading.length() > LONGEST) {
      return Optional.empty();
    }
    Matcher remark = WITH_A_REMARK.matcher(heading);
    Optional<Meaning> bare = remark.matches() ? meaningOf(remark.group(1)) : Optional.empty();
    int bracket = heading.indexOf('[');
    String name = (bracket < 0 ? heading : heading.substring(0, bracket)).strip().replace(' ', '_');
    List<String> names = examples().map(example -> example.split("\\[", 2)[0]).toList();
    return bare.map(Meaning::name)
        .or(
            () ->
                names.stream()
                    .filter(one -> DataSheet.key(one).equals(DataSheet.key(name)))
                    .findFirst()
                    .or(() -> Spelling.closest(name, names))
                    .map(found -> withKey(found, heading, names)));
  }

  private String withKey(String name, String heading, List<String> names) {
    String key = heading.contains("[") ? heading.substring(heading.indexOf('[')) : "";
    return meaningOf(name + key)
        .map(Meaning::name)
        .orElseGet(() -> examples().toList().get(names.indexOf(name)));
  }

  private Stream<String> examples() {
    return Stream.concat(
        reportExamples().stream(),
        program.settings().stream()
            .filter(one -> program.settingsRead().contains(one.name()))
            .flatMap(
                one ->
                    one.type() instanceof Type.ArrayType table
                        ? Stream.of(
                            one.name() + firstKey(table.index() == null ? Type.INT : table.index()))
                        : Stream.of(one.name()).filter(name -> one.type().isScalar())));
  }

  /** A heading for each report. */
  List<String> reportExamples() {
    return program.reports().stream()
        .map(
            one ->
                one.name()
                    + one.keys().stream()
                        .map(key -> firstKey(key.type()))
                        .collect(Collectors.joining()))
        .toList();
  }

  private static String firstKey(Type type) {
    return "[" + new Datum(type, type instanceof Type.EnumType ? 0 : 1).written() + "]";
  }
}
