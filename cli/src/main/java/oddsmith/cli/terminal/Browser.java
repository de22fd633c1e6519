package oddsmith.cli.terminal;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.List;

/** The user's own browser. AWT could open it, but not in the headless mode that charts need. */
public final class Browser {
  private Browser() {}

  public static void open(String address, Terminal terminal) {
    String system = System.getProperty("os.name");
    List<String> command;
    if (system.startsWith("Windows")) {
      command = List.of("rundll32", "url.dll,FileProtocolHandler", address);
    } else if (system.startsWith("Mac")) {
      command = List.of("open", address);
    } else if (System.getenv("DISPLAY") != null || System.getenv("WAYLAND_DISPLAY") != null) {
      command = List.of("xdg-open", address);
    } else {
      return;
    }
    try {
      new ProcessBuilder(command)
          .redirectErrorStream(true)
          .redirectOutput(Redirect.DISCARD)
          .start();
    } catch (IOException e) {
      terminal.tell("No browser could be opened, so paste the address into one.\n");
    }
  }
}
