package oddsmith.engine.optimiser;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Makes up a pack that is shaped like a whole game, by expanding a grammar at random.
 *
 * <p>In a production, {@code <int>} is a symbol to expand, {@code <+int>} declares a variable, and
 * {@code <=>} repeats that name. {@code <@>} repeats what {@code <@LIST>} gave. A name comes into
 * scope at the next {@code |} and leaves it with the production, or for a {@code let} or {@code
 * var} with the block. A symbol in capitals is a variable that can change.
 */
final class RandomGame {
  private static final String DECLARATIONS =
      """
      record Unit { owner: int, size: int = 2 }
      param bonus = <number>
      param rates: int[3] = [1, 2, <number>]
      const prices: int[4] = [3, 1, 0, <number>]
      state purse = 3
      state gold: int[4] = [2, 7, 1, 0]
      state board: int[3][4]
      state road: int[20]
      state deck: int[up to 20] = [4, 1, 3, 1]
      state army: Unit[up to 9] = [Unit(owner: 1), Unit(owner: 2, size: 5)]
      rule digest(items: int[up to 20]) = items.size + sum(i in 1..items.size: items[i] mod 997 * i)
      rule beside(items: int[up to 20]) -> int[up to 20] {
        var both: int[up to 20] = [2]
        for i in 1..min(items.size, deck.size, 6) { both.add(items[i] mod 9); both.add(deck[i]) }
        return both
      }
      """;

  private static final String REPORTS =
      """
      report purse
      report rich = purse > 4194303 or gold[1] < -4194304 or road[7] > 4194303
      report settings = bonus mod 7 + rates[1] mod 7
      for i in 1..4 { report golds[i] = gold[i] }
      for i in 1..3 { for j in 1..4 { report cells[4 * i + j] = board[i][j] } }
      report roads = sum(i in 1..20: road[i] mod 997 * i)
      report decks = digest(deck)
      for i in 1..army.size { report units[i] = army[i].owner mod 997 + 3 * (army[i].size mod 997) }
      """;

  /**
   * An indented line goes on with the symbol above. A production may start with what it needs, and
   * then its weight: {@code !} to be allowed side effects, {@code ^} a loop around it, {@code $} a
   * game with large numbers, {@code ?} one with mistakes. The first is the simplest. A {@code busy}
   * loop asks something costly, and then may change what it asked about.
   */
  private static final String GRAMMAR =
      """
      number: 3* 1 ~ 3* 2 ~ 0 ~ 3 ~ 5 ~ -1 ~ 12 ~ $ <large>
      large: 4194303 ~ 4194304 ~ -4194304 ~ -4194305 ~ 4000000 ~ 5000000 ~ 70000 ~ 2147483640
      int: 4* <atom> ~ 4* (<int> + <int>) ~ 2* (<int> - <int>) ~ (<int> * <number>)
        (<int> mod 7 * <atom>) ~ (<int> / 3) ~ ? (<int> / <int>) ~ $ (<atom> * 600) ~ abs(<int>)
        min(<int>, <int>) ~ max(<int>, <int>) ~ (if <bool> { <int> } else { <int> })
        8* <call int> ~ 3* sum(<+int> in <range>|: <int>) ~ count(<+int> in <list>| where <bool>)
        max(<+int> in 1..4|: <int>) ~ sum(<+unit> in army| where <bool>: <int>) ~ 2* max(road)
        sum(<list>) ~ ? min(<list>) ~ digest(<list>) ~ <unit>.size ~ $ number(<atom> > <large>)
        $ 3* number([1, 5000000, 2][<three>] > 4194304) ~ 2* <ask>
        ! (best <+int> in <range>| by <int> else 0) ~ ! (pick <+int> in <list>| where <bool> else 1)
        ! (<four>)d4 ~ ! count((<four>)d6 >= 4) ~ ! pool(3d{1, 2, <number>})[<three>]
      atom: purse ~ 2* <number> ~ 8* <name int> ~ 3* <name INT> ~ 2* <name unit>.owner ~ bonus
        2* gold[<four>] ~ board[<three>][<four>] ~ road[<twenty>] ~ prices[<four>] ~ rates[<three>]
        2* <name row>[<four>] ~ 2* <name ROW>[<four>] ~ <list>.size ~ ? <list>[<three>]
        ! 3* d6 ~ ! 2d4
      three: 2 ~ 1 ~ 3 ~ 3* 1 + <atom> mod 3 ~ ! 2* d3
      four: 1 ~ 4 ~ 2 ~ 3* 1 + <atom> mod 4 ~ clamp(<int>, 1, 4) ~ ! 2* d4 ~ ? <atom>
      twenty: 7 ~ <four> ~ 1 + <int> mod 20 ~ ! d20
      range: 1..3 ~ 2* 1..4 ~ 0..1 ~ 1..<four> ~ <three>..<four> ~ 1..18 ~ <row> ~ 2* <list>
      bool: 3* <atom> > <number> ~ 2* <int> <= <int> ~ <int> mod 2 == 0 ~ <atom> != <atom>
        (<bool> and <bool>) ~ (<bool> or <bool>) ~ (not <bool>) ~ <atom> in <list> ~ ! 2* d6 > 3
        (any <+int> in <range>| where <bool>) ~ <list> == <list> ~ <row> == <row> ~ <unit> in army
      row: gold ~ 2* <ROW> ~ 2* <name row> ~ prices ~ [<atom>, <atom>, 1, <int>] ~ 2* <call row>
      list: deck ~ 3* <name LIST> ~ 2* <name list> ~ 3* <call list> ~ beside(<list>)
      unit: Unit(owner: <atom>) ~ <name unit> ~ <name UNIT> ~ army[1] ~ 2* <call unit>
        Unit(owner: <int>, size: <int>) ~ ! (best <+unit> in army| by <int> else Unit())
      INT: purse ~ 5* <name INT> ~ 2* <ROW>[<four>] ~ road[<twenty>] ~ <UNIT>.size
      ROW: gold ~ 3* <name ROW> ~ board[<three>]
      LIST: 2* deck ~ 3* <name LIST>
      UNIT: army[1] ~ 3* <name UNIT>
      swap: var <+LIST> = beside(<list>); if <bool> { continue }; <name LIST> = <=>
      ending: 2* <return> ~ <search>; assert false; <return>
      search: for <+int> in 0..<four>| { if <=> > 0 or <bool> { <return> } }
      ask: sum(<LIST>) ~ 3* digest(<LIST>) ~ max(road) ~ 2* <call int>
      change: <@LIST> = beside(<@>) ~ 3* if <@LIST>.size < 12 { <@>.add(<atom>) } ~ ! 3* <call void>
        ! road[<twenty>] += 2 ~ <step> ~ ^ if digest(<LIST>) mod 2 == 0 { break }
      busy: for <+int> in 0..17| { <name INT> += <ask> mod 50; <loop change> }
      step: 5* <INT> += <int> mod 50 ~ 2* <INT> = <int> ~ <INT> -= <atom> ~ <ROW> = <row>
        3* <LIST> = <list> ~ <UNIT> = <unit> ~ 3* let <+int> = <int>| ~ 2* var <+INT> = <int>|
        var <+ROW> = <row>| ~ let <+row> = <row>| ~ 2* var <+LIST> = <list>| ~ let <+list> = <list>|
        var <+UNIT> = <unit>| ~ var <+LIST>: int[up to 20] = all(x in <list> where x > <number>)|
        4* if <bool> { <block> } ~ 2* if <bool> { <block> } else { <block> }
        match <atom> { 1 -> { <block> }; 2, 4..6 -> { <block> }; else -> { <block> } }
        6* for <+int> in <range>| { <loop> } ~ for <+unit> in army| where <bool> { <loop> }
        repeat <four> { <loop> } ~ for <+row> in board| { <loop> }
        var <+int> = 0|; while <=> < 3 and <bool> { <=> += 1; <loop> }
        ^ 2* if <bool> { break } ~ ^ 2* if <bool> { continue } ~ 2* if <bool> { <return> }
        2* if <@LIST>.size < 12 { <@>.add(<int>) } ~ if <@LIST>.size > 1 { <@>.remove_at(1) }
        if 1 in <@LIST> { <@>.remove(1) } ~ <LIST>.sort() ~ <ROW>.reverse() ~ ? <LIST>.remove(<atom>)
        sort <+int> in <LIST>| by <int> ~ ? assert <bool> or <bool> ~ ! 6* <call void>
        ! <LIST>.shuffle() ~ ! 2* luck(<atom>) { <block> } ~ ! if army.size < 6 { army.add(<unit>) }
        ! if army.size > 2 { army.remove_at(2) } ~ ! sort <+unit> in army| by <int>
        8* <busy> ~ 2* <change> ~ $ 3* <INT> = <large> + <atom> ~ 2* <@LIST> = beside(<@>)
        3* var <+LIST> = <list>|; repeat 17 { <loop swap> }; <name INT> += digest(<=>) mod 50
        ! if <@LIST>.size > 1 { <INT> += <@>.draw() }
      """;

  private static final Pattern PRODUCTION = Pattern.compile("([!^$?] )?(?:(\\d)\\* )?(.*)");
  private static final Pattern SYMBOL = Pattern.compile("<([+=@]?)([A-Za-z]*)(?: (\\w+))?>|\\|");
  private static final Map<String, String> TYPES =
      Map.of("int", "int", "row", "int[4]", "list", "int[up to 20]", "unit", "Unit");

  /** The scenario calls every rule, so that none is dead code. */
  private static final Map<String, String> SHOWN =
      Map.of(
          "void", "%2$s",
          "int", "report %s = %s",
          "row", "report %s = sum(item in %s: item mod 997)",
          "list", "report %s = digest(%s)",
          "unit", "report %s = %s.size");

  private static final List<String> KINDS = List.of("int", "int", "row", "list", "list", "unit");
  private static final List<String> NESTING = List.of("step", "int", "bool");
  private static final Map<String, List<String>> PRODUCTIONS = productions();

  /** Keeps a trial well inside the limit on its steps, which optimised code reaches later. */
  private static final int MOST_WORK = 3_000;

  private record Variable(String kind, String name) {}

  private record Helper(String name, String gives, List<String> takes, boolean pure, int work) {}

  private final SplittableRandom random;
  private final boolean large;
  private final boolean mistakes;
  private final List<Helper> helpers = new ArrayList<>();
  private final List<Variable> scope = new ArrayList<>();
  private int names;
  private String gives = "";
  private boolean pure = true;
  private boolean inLoop;
  private int turns = 1;
  private int work;

  private RandomGame(long seed) {
    random = new SplittableRandom(seed);
    large = random.nextInt(3) == 0;
    mistakes = random.nextInt(4) == 0;
  }

  static String text(long seed) {
    return new RandomGame(seed).pack();
  }

  private static Map<String, List<String>> productions() {
    Map<String, List<String>> all = new HashMap<>();
    for (String rule : GRAMMAR.split("\n(?! )")) {
      String[] sides = rule.split(": ", 2);
      List<String> weighted = all.computeIfAbsent(sides[0], symbol -> new ArrayList<>());
      for (String production : sides[1].split(" ~ |\n +")) {
        Matcher parts = PRODUCTION.matcher(production);
        parts.find();
        for (int i = parts.group(2) == null ? 1 : Integer.parseInt(parts.group(2)); i > 0; i--) {
          weighted.add((parts.group(1) == null ? "  " : parts.group(1)) + parts.group(3));
        }
      }
    }
    return all;
  }

  private String pack() {
    StringBuilder text = new StringBuilder(fill(DECLARATIONS, 1));
    for (int i = 2 + random.nextInt(6); i > 0; i--) {
      text.append(helper());
    }
    start("");
    text.append("scenario game {\n  gold[d4] = d6; road[d20] = d6; deck.add(d6)\n  ");
    text.append(fill("var <+INT> = 0|\n  <busy>\n  <step>\n  <step>\n  report own = <=>\n", 4));
    for (Helper helper : helpers) {
      String shown = SHOWN.get(helper.gives()).formatted(helper.name(), call(helper, 1));
      text.append("  ").append(shown).append('\n');
    }
    return text + REPORTS.indent(2) + "}\n";
  }

  private void start(String result) {
    scope.clear();
    gives = result;
    pure = false;
    work = 1;
  }

  private String helper() {
    String name = "rule" + ++names;
    start(random.nextInt(3) == 0 ? "void" : any(KINDS));
    pure = !gives.equals("void") && random.nextInt(4) > 0;
    boolean recurs = random.nextInt(5) == 0;
    List<String> takes = new ArrayList<>();
    List<String> declared = new ArrayList<>(List.of("depth: int"));
    StringBuilder again = new StringBuilder(name + "(depth - 1");
    for (int i = random.nextInt(4); i > 0; i--) {
      String kind = any(KINDS);
      boolean ref = !pure && random.nextInt(4) > 0;
      takes.add(ref ? changeable(kind) : kind);
      scope.add(new Variable(takes.get(takes.size() - 1), "p" + i));
      declared.add((ref ? "ref p" : "p") + i + ": " + TYPES.get(kind));
      again.append(", p").append(i);
    }
    int depth = 3 + random.nextInt(2);
    String body = fill("var <+INT> = depth|\n  ", depth);
    String total = scope.get(scope.size() - 1).name();
    if (!gives.equals("void")) {
      body += fill("var <+%s> = <%s>|\n  ".formatted(changeable(gives), gives), depth);
    }
    if (recurs) {
      String call = (gives.equals("void") ? "" : "let <+" + gives + "> = ") + again + ")";
      call += gives.equals("void") ? "" : "|; <name " + changeable(gives) + "> = <=>";
      body +=
          fill(
              "repeat min(depth, 2) { " + total + " += <ask> mod 50; " + call + " }\n  ",
              depth - 1);
      body += pure ? "" : "road[7] += 7; deck.reverse()\n  ";
    }
    String steps = "<step>\n  ".repeat(1 + random.nextInt(3)) + (pure ? "" : "<busy>\n  ");
    String shown = pure ? "" : "purse = (purse + " + total + ") mod 997\n  ";
    body += fill(steps + shown + "<ending>", depth);
    helpers.add(new Helper(name, gives, takes, pure, recurs ? 5 * work : work));
    return "rule %s(%s)%s {\n  %s\n}\n"
        .formatted(
            name,
            String.join(", ", declared),
            gives.equals("void") ? "" : " -> " + TYPES.get(gives),
            body);
  }

  /** The text with each symbol expanded. It throws {@link DeadEnd} if one can't be. */
  private String fill(String production, int depth) {
    StringBuilder text = new StringBuilder();
    Matcher symbol = SYMBOL.matcher(production);
    Variable declared = new Variable("", "");
    String repeated = "";
    int outerScope = scope.size();
    int outerTurns = turns;
    boolean loops = production.matches("[^\n]*(> in |repeat |while ).*\\s*");
    try {
      while (symbol.find()) {
        String word = symbol.group(2);
        String part;
        if (word == null) {
          scope.add(declared);
          part = "";
        } else if (symbol.group(1).equals("+")) {
          declared = new Variable(word, "v" + ++names);
          part = declared.name();
        } else if (symbol.group(1).equals("=")) {
          part = declared.name();
        } else if (symbol.group(1).equals("@")) {
          repeated = word.isEmpty() ? repeated : expand(word, "", 1);
          part = repeated;
        } else {
          turns = loops ? 6 * outerTurns : outerTurns;
          part = expand(word, symbol.group(3), depth);
        }
        symbol.appendReplacement(text, part);
      }
    } catch (DeadEnd deadEnd) {
      scope.subList(outerScope, scope.size()).clear();
      throw deadEnd;
    } finally {
      turns = outerTurns;
    }
    if (!production.matches("(?s)(let|var) .*")) {
      scope.subList(outerScope, scope.size()).clear();
    }
    return symbol.appendTail(text).toString();
  }

  private String expand(String symbol, @Nullable String kind, int depth) {
    work += turns / 4;
    return switch (symbol) {
      case "name" -> any(scope.stream().filter(each -> each.kind().equals(kind)).toList()).name();
      case "call" -> call(kind, depth);
      case "block" -> fill("<step>" + "; <step>".repeat(random.nextInt(3)), depth);
      case "loop" -> loop(kind == null ? "block" : kind, depth);
      case "return" -> giveBack(depth);
      default -> choose(symbol, depth);
    };
  }

  private String loop(String symbol, int depth) {
    boolean outer = inLoop;
    inLoop = true;
    String body = expand(symbol, "", depth);
    inLoop = outer;
    return body;
  }

  private String giveBack(int depth) {
    if (gives.isEmpty()) {
      throw new DeadEnd();
    }
    String own = changeable(gives);
    return gives.equals("void")
        ? "return"
        : fill(
            random.nextBoolean() ? "return <name " + own + ">" : "return <" + gives + ">", depth);
  }

  private String call(@Nullable String kind, int depth) {
    Helper helper =
        any(
            helpers.stream()
                .filter(each -> each.gives().equals(kind) || ("void".equals(kind) && !each.pure()))
                .filter(each -> (each.pure() || !pure) && each.work() * turns < MOST_WORK)
                .toList());
    return call(helper, depth);
  }

  private String call(Helper helper, int depth) {
    work += helper.work() * turns;
    StringBuilder call = new StringBuilder(helper.name() + "(" + any(List.of(0, 1, 2, 2)));
    helper.takes().forEach(each -> call.append(", <").append(each).append('>'));
    return fill(call + ")", Math.min(depth, 1));
  }

  private String choose(String symbol, int depth) {
    List<String> choices = PRODUCTIONS.get(symbol);
    boolean changes = Character.isUpperCase(symbol.charAt(0));
    if (changes && pure) {
      return expand("name", symbol, 0);
    }
    while (true) {
      // Statements and conditions run out of depth first, and variables and numbers last.
      boolean simplest = depth < (changes ? -2 : NESTING.contains(symbol) ? 1 : -1);
      String production = simplest || turns > MOST_WORK ? choices.get(0) : any(choices);
      boolean allowed =
          switch (production.charAt(0)) {
            case '!' -> !pure;
            case '^' -> inLoop;
            case '$' -> large;
            case '?' -> mistakes;
            default -> true;
          };
      try {
        if (allowed) {
          return fill(production.substring(2), production.equals("  <atom>") ? depth : depth - 1);
        }
      } catch (DeadEnd deadEnd) {
        // Another production will do.
      }
    }
  }

  private static String changeable(String kind) {
    return kind.toUpperCase(Locale.ROOT);
  }

  private <T> T any(List<T> choices) {
    if (choices.isEmpty()) {
      throw new DeadEnd();
    }
    return choices.get(random.nextInt(choices.size()));
  }

  /** Thrown where a symbol needs a variable or rule of a kind that there is none of. */
  private static final class DeadEnd extends RuntimeException {
    private static final long serialVersionUID = 1;
  }
}
