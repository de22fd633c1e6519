package oddsmith.workbench.jobs;

import java.util.List;

/** A command, as the page offers it: a form whose answers start a job. */
public interface Tool {
  /**
   * How the page lists it.
   *
   * @param name in the page's address, and in the names of downloads
   * @param verb on the button that starts it
   */
  record Card(String name, String group, String title, String lead, String verb) {}

  Card card();

  /** The form, filled in so that it can be sent as it is. Throws if the tool is of no use here. */
  List<ToolField> fields(FormLists lists);

  /** Does the work. It may be interrupted, so it mustn't load the pack. */
  ToolResult run(ToolJob job);
}
