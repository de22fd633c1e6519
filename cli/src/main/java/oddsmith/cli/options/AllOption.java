package oddsmith.cli.options;

import picocli.CommandLine.Option;

/** Asks for everything, where a result would show only its answer and its main figures. */
public final class AllOption {
  @Option(
      names = "--all",
      order = 61,
      description =
          "Show every figure and setting, not only the main ones. JSON and CSV always do.")
  boolean all;

  public boolean given() {
    return all;
  }
}
