package oddsmith.engine;

import oddsmith.engine.source.BadInput;
import oddsmith.engine.source.Diagnostic;

/** Puts whatever stopped the work into a user's words, so that nobody is shown a stack trace. */
public final class Mishaps {
  private Mishaps() {}

  public static boolean isBug(Throwable trouble) {
    return !(trouble instanceof BadInput || trouble instanceof OutOfMemoryError);
  }

  public static BadInput worded(Throwable trouble) {
    if (trouble instanceof BadInput badInput) {
      return badInput;
    } else if (trouble instanceof OutOfMemoryError) {
      return new BadInput(
          Diagnostic.error("this needs more memory than Java was given")
              .help("ask for less at once, use fewer `--threads`, or set `JAVA_OPTS=-Xmx4g`"));
    }
    StackTraceElement[] stack = trouble.getStackTrace();
    return new BadInput(
        Diagnostic.error("a bug in Oddsmith " + Version.NUMBER + ", not in your rules")
            .note(trouble + (stack.length == 0 ? "" : ", in " + stack[0]))
            .help("please report it, with the command and the pack"));
  }
}
