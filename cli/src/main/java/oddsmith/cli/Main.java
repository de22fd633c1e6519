package oddsmith.cli;

import oddsmith.cli.terminal.Terminal;

/** Where the process starts and ends. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    System.setProperty("java.awt.headless", "true");
    Terminal terminal = Terminal.ofProcess();
    System.exit(Dispatcher.execute(terminal, args));
  }
}
