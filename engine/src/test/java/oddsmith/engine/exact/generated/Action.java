package oddsmith.engine.exact.generated;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Some statements: their lines of text, and what they do. */
record Action(String text, Function<Playthrough, Exit> meaning) {
  /** How statements end. */
  enum Exit {
    NEXT,
    BREAK,
    CONTINUE,
    RETURN
  }

  static Action simple(String text, Consumer<Playthrough> meaning) {
    return new Action(
        text,
        play -> {
          meaning.accept(play);
          return Exit.NEXT;
        });
  }

  static Action all(List<Action> actions) {
    return new Action(
        actions.stream().map(Action::text).collect(Collectors.joining("\n")),
        play -> {
          Exit exit = Exit.NEXT;
          for (int i = 0; i < actions.size() && exit == Exit.NEXT; i++) {
            exit = actions.get(i).run(play);
          }
          return exit;
        });
  }

  static Action when(Term condition, Action then) {
    return new Action(
        "if " + condition.at(Term.OR) + " " + then.braced(),
        play -> condition.holds(play) ? then.run(play) : Exit.NEXT);
  }

  static Action returning(Term value) {
    return new Action(
        "return " + value.text(),
        play -> {
          play.returned = value.value(play);
          return Exit.RETURN;
        });
  }

  Exit run(Playthrough play) {
    return meaning.apply(play);
  }

  String braced() {
    return "{\n" + text.indent(2) + "}";
  }
}
