package oddsmith.engine.ir;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Prints routines as text, for people and for tests. The same IR always gives the same text.
 *
 * <ul>
 *   <li>{@code %1} is a temporary, {@code $1} unnamed storage, {@code L1} a label and {@code h1} a
 *       hand.
 *   <li>{@code x'2} is the second thing that is called {@code x}.
 *   <li>{@code a[i]} is a cell, and {@code &a[i]} the place where it lies.
 *   <li>{@code +!}, {@code -!} and {@code *!} have no check for overflow, and {@code /^} rounds up.
 * </ul>
 */
public final class IrPrinter implements Stmt.Visitor<String>, Expr.Visitor<String> {
  private static final int CONSTANT_CELLS_SHOWN = 36;

  /** Gives each object a name of its own. */
  private static final class Names<T> {
    private final String unnamed;
    private final Map<T, String> given = new LinkedHashMap<>();
    private final Map<String, Integer> uses = new HashMap<>();

    Names(String unnamed) {
      this.unnamed = unnamed;
    }

    String of(T thing, String name) {
      return given.computeIfAbsent(
          thing,
          absent -> {
            int number = uses.merge(name, 1, Integer::sum);
            return name.isEmpty() ? unnamed + number : number == 1 ? name : name + "'" + number;
          });
    }

    void clear() {
      given.clear();
      uses.clear();
    }
  }

  private final Names<Routine> routines = new Names<>("routine");
  private final Names<Storage> storages = new Names<>("$");
  private final Names<Local> locals = new Names<>("%");
  private final Names<Label> labels = new Names<>("L");
  private final Names<Hand> hands = new Names<>("h");
  private final List<Routine> toPrint = new ArrayList<>();

  private IrPrinter() {}

  /** The storage that a routine uses, then the routine, then all those that it leads to. */
  public static String print(Routine entry) {
    return print(entry, Routine::body);
  }

  /** The same, with other statements in place of each routine's own. */
  public static String print(Routine entry, Function<Routine, List<Stmt>> bodyOf) {
    IrPrinter printer = new IrPrinter();
    printer.name(entry);
    StringJoiner code = new StringJoiner("\n");
    for (int i = 0; i < printer.toPrint.size(); i++) {
      Routine routine = printer.toPrint.get(i);
      code.add(printer.routine(routine, bodyOf.apply(routine)));
    }
    StringBuilder text = new StringBuilder();
    printer.storages.given.forEach(
        (storage, name) ->
            text.append(storage.isParameter() ? "" : declaration(storage, name) + "\n"));
    return text.append(text.isEmpty() ? "" : "\n").append(code).toString();
  }

  private static String declaration(Storage storage, String name) {
    String head =
        storage.kind().name().toLowerCase(Locale.ROOT) + " " + name + "[" + storage.size() + "]";
    if (storage.kind() != Storage.Kind.CONSTANT) {
      return head;
    }
    StringJoiner cells =
        new StringJoiner(" ", head + " = ", storage.size() > CONSTANT_CELLS_SHOWN ? " ..." : "");
    for (int i = 0; i < Math.min(storage.size(), CONSTANT_CELLS_SHOWN); i++) {
      cells.add(Integer.toString(storage.constantAt(i)));
    }
    return cells.toString();
  }

  private String routine(Routine routine, List<Stmt> body) {
    locals.clear();
    labels.clear();
    hands.clear();
    StringJoiner head = new StringJoiner(", ", "routine " + name(routine) + "(", ")");
    routine.parameters().forEach(parameter -> head.add(text(parameter)));
    for (Storage storage : routine.storageParameters()) {
      head.add((storage.kind() == Storage.Kind.REFERENCE ? "ref " : "") + declared(storage));
    }
    return head
        + (routine.result() == null ? "" : " -> " + text(routine.result()))
        + block(body)
        + "\n";
  }

  private String declared(Storage storage) {
    return storages.of(storage, storage.name()) + "[" + storage.size() + "]";
  }

  private String name(Routine routine) {
    if (!routines.given.containsKey(routine)) {
      toPrint.add(routine);
    }
    return routines.of(routine, routine.name());
  }

  private String block(List<Stmt> body) {
    StringBuilder lines = new StringBuilder();
    body.forEach(statement -> lines.append(statement.accept(this)).append('\n'));
    return " {\n" + lines.toString().indent(2) + "}";
  }

  private String text(Expr expr) {
    return expr.accept(this);
  }

  /** An expression within another. */
  private String operand(Expr expr) {
    boolean infix = expr instanceof Expr.Binary binary && !isPrefix(binary.op());
    return infix ? "(" + text(expr) + ")" : text(expr);
  }

  private static boolean isPrefix(Op op) {
    return op == Op.MIN || op == Op.MAX;
  }

  private String cell(Place place) {
    return storages.of(place.storage(), place.storage().name()) + "[" + text(place.offset()) + "]";
  }

  private String list(Expr... values) {
    return arguments(List.of(values), List.of());
  }

  private String arguments(List<Expr> values, List<Place> places) {
    StringJoiner all = new StringJoiner(", ", "(", ")");
    values.forEach(value -> all.add(text(value)));
    places.forEach(place -> all.add("&" + cell(place)));
    return all.toString();
  }

  private String setting(@Nullable Local target) {
    return target == null ? "" : text(target) + " = ";
  }

  private String hand(Hand hand) {
    return hands.of(hand, "");
  }

  private String term(DiceTerm term) {
    StringBuilder text = new StringBuilder(diceNumber(term.count())).append('d');
    text.append(term.faces().isEmpty() ? diceNumber(term.sides()) : term.faces().toString());
    term.suffixes()
        .forEach(
            suffix ->
                text.append(' ')
                    .append(suffix.keyword())
                    .append(optional(suffix.operands(), List.of())));
    return text
        + " "
        + term.reading().keyword()
        + optional(term.reading().operands(), term.places());
  }

  private String optional(List<Expr> values, List<Place> places) {
    return values.isEmpty() && places.isEmpty() ? "" : arguments(values, places);
  }

  private String diceNumber(Expr number) {
    return number instanceof Expr.Const ? text(number) : list(number);
  }

  @Override
  public String visitConst(Expr.Const e) {
    return Integer.toString(e.value());
  }

  @Override
  public String visitLocal(Local e) {
    return locals.of(e, e.name());
  }

  @Override
  public String visitLoad(Expr.Load e) {
    return cell(e.place());
  }

  @Override
  public String visitBinary(Expr.Binary e) {
    if (isPrefix(e.op())) {
      return e.op().symbol() + list(e.left(), e.right());
    }
    String mark =
        switch (e.op()) {
          case SAFE_ADD, SAFE_SUBTRACT, SAFE_MULTIPLY -> "!";
          case DIVIDE_UP -> "^";
          default -> "";
        };
    return operand(e.left()) + " " + e.op().symbol() + mark + " " + operand(e.right());
  }

  @Override
  public String visitSelect(Expr.Select e) {
    return "select" + list(e.condition(), e.whenTrue(), e.whenFalse());
  }

  @Override
  public String visitRangeCheck(Expr.RangeCheck e) {
    return SmallIntegers.isGuard(e)
        ? "small" + list(e.value())
        : "check" + list(e.value(), e.low(), e.high());
  }

  @Override
  public String visitAssign(Stmt.Assign s) {
    return setting(s.target()) + text(s.value());
  }

  @Override
  public String visitStore(Stmt.Store s) {
    return cell(s.target()) + " = " + text(s.value());
  }

  @Override
  public String visitCopy(Stmt.Copy s) {
    return "copy " + operand(s.size()) + " from &" + cell(s.source()) + " to &" + cell(s.target());
  }

  @Override
  public String visitClear(Stmt.Clear s) {
    return "clear " + operand(s.size()) + " at &" + cell(s.target());
  }

  @Override
  public String visitIf(Stmt.If s) {
    return "if "
        + text(s.condition())
        + block(s.then())
        + (s.otherwise().isEmpty() ? "" : " else" + block(s.otherwise()));
  }

  @Override
  public String visitSwitch(Stmt.Switch s) {
    StringJoiner lines = new StringJoiner("\n", "switch " + text(s.value()) + "\n", "");
    for (Stmt.Case each : s.cases()) {
      lines.add("case " + each.ranges() + block(each.body()));
    }
    return lines.add("default" + block(s.otherwise())).toString();
  }

  @Override
  public String visitGuarded(Stmt.Guarded s) {
    return "guarded " + text(s.guard()) + block(s.body());
  }

  @Override
  public String visitBlock(Stmt.Block s) {
    return labels.of(s.label(), "") + ":" + block(s.body());
  }

  @Override
  public String visitBreak(Stmt.Break s) {
    return "break " + labels.of(s.label(), "");
  }

  @Override
  public String visitLoop(Stmt.Loop s) {
    return "loop" + block(s.body());
  }

  @Override
  public String visitFor(Stmt.For s) {
    return "for "
        + text(s.counter())
        + " in "
        + operand(s.from())
        + ".."
        + operand(s.to())
        + block(s.body());
  }

  @Override
  public String visitCall(Stmt.Call s) {
    return setting(s.target()) + "call " + name(s.routine()) + arguments(s.values(), s.places());
  }

  @Override
  public String visitSolve(Stmt.Solve s) {
    return setting(s.target())
        + "solve "
        + name(s.routine())
        + arguments(s.values(), s.places())
        + " times "
        + operand(s.scale());
  }

  @Override
  public String visitLibraryCall(Stmt.LibraryCall s) {
    String call =
        setting(s.target()) + "library " + s.rule().name() + arguments(s.values(), s.lists());
    return call
        + (s.texts().isEmpty() ? "" : " " + s.texts())
        + (s.listTarget() == null ? "" : " to &" + cell(s.listTarget()));
  }

  @Override
  public String visitRoll(Stmt.Roll s) {
    return setting(s.target())
        + "roll "
        + term(s.term())
        + " from "
        + hand(s.hand())
        + (s.quiet() ? " quietly" : "");
  }

  @Override
  public String visitNewHand(Stmt.NewHand s) {
    return hand(s.hand()) + " = hand of " + s.hand().stream();
  }

  @Override
  public String visitNewLots(Stmt.NewLots s) {
    return hand(s.lots()) + " = lots from " + hand(s.hand());
  }

  @Override
  public String visitDrawLot(Stmt.DrawLot s) {
    return setting(s.target())
        + "lot"
        + list(s.position(), s.leader(), s.rivals())
        + " from "
        + hand(s.lots());
  }

  @Override
  public String visitLuck(Stmt.Luck s) {
    return "luck " + s.name() + arguments(s.keys(), List.of()) + block(s.body());
  }

  @Override
  public String visitChoose(Stmt.Choose s) {
    return "choose \""
        + s.decision().label()
        + "\" for "
        + text(s.seat())
        + " from "
        + cell(s.options());
  }

  @Override
  public String visitForce(Stmt.Force s) {
    return "force"
        + arguments(s.rolls(), List.of())
        + (s.stream() == null ? "" : " in " + s.stream());
  }

  @Override
  public String visitReportValue(Stmt.ReportValue s) {
    return "report "
        + s.report().name()
        + (s.key() == null ? "" : "[" + text(s.key()) + "]")
        + " = "
        + text(s.value());
  }

  @Override
  public String visitFail(Stmt.Fail s) {
    return "fail" + arguments(s.values(), List.of());
  }

  @Override
  public String visitTraced(Stmt.Traced s) {
    return "traced" + block(s.body());
  }

  @Override
  public String visitLog(Stmt.Log s) {
    return "log "
        + s.event().kind().name().toLowerCase(Locale.ROOT)
        + arguments(s.values(), List.of());
  }
}
