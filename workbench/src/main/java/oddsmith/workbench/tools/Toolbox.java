package oddsmith.workbench.tools;

import java.util.List;
import oddsmith.workbench.jobs.Tool;

/** All the tools, in the order of the page. */
public final class Toolbox {
  static final String EXPLORE = "Explore";
  static final String EXPLAIN = "Explain";
  static final String BALANCE = "Balance";
  static final String BRING = "Bring in";
  static final String DOWNLOAD = "Download";

  private Toolbox() {}

  public static List<Tool> all() {
    return List.of(
        new ViewsTool(),
        new SweepTool(),
        new MatchUpTool(),
        new CloserLookTool(),
        new WhyTool(),
        new AdviseTool(),
        new RulingsTool(),
        new CoverageTool(),
        new CheckTool(),
        new TuneTool(),
        new FitTool(),
        new MapTool(),
        new ImportTool(),
        new ReportTool(),
        new HandoutTool(),
        new RowsTool());
  }
}
