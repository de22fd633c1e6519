package oddsmith.engine;

/** How much a pack may ask for. Each is far above real use, and going past it is a clear error. */
public final class Limits {
  public static final int FILE_BYTES = 4 << 20;
  public static final int FILES_IN_A_PACK = 2_000;

  /** All that a pack reads, with an xlsx file as what it unpacks to. */
  public static final int BYTES_IN_A_PACK = 64 << 20;

  /** Words, numbers, marks and line ends, with each line of a chart's file as one. */
  public static final int WORDS_IN_A_PACK = 400_000;

  /** Letters in one name, number or text in quotes. */
  public static final int LETTERS = 5_000;

  /** Expressions, table cells and solving, over all the scenarios of one load. */
  public static final int STEPS_TO_CHECK = 3_000_000;

  /** Rows, other than blank ones, in a file that a chart is read from. */
  public static final int CHART_FILE_ROWS = 10_000;

  /** What an xlsx file may unpack to. */
  public static final int UNPACKED_BYTES = 32 << 20;

  public static final int NESTING = 200;

  /** Operators in one unbracketed sum, and branches in one run of {@code else if}. */
  public static final int CHAIN = 2_000;

  public static final int DICE_IN_A_TERM = 100_000;
  public static final int LISTED_FACES = 10_000;

  /** Numbers held by one array, list or record. */
  public static final int VALUE_SIZE = 100_000;

  /** Numbers held by a trial's state, tables and local arrays together. */
  public static final int MEMORY_SIZE = 2_000_000;

  /** Turns of a loop, calls of a large rule and dice of a large pool, in one trial. */
  public static final int STEPS_IN_A_TRIAL = 20_000_000;

  public static final int PARAMETERS = 60;

  /**
   * Room in the list that {@code pool} or {@code all} gives, where nothing says how long it can be.
   */
  public static final int UNSIZED_LIST = 200;

  /** Options of one choice, where a seat looks ahead. */
  public static final int OPTIONS = 10_000;

  public static final int FORCED_ROLLS = 10_000;
  public static final int SHOWS_IN_A_TRACE = 2_000;
  public static final int VIEW_POINTS = 2_500;
  public static final int CALL_DEPTH = 5_000;
  public static final int LUCK_BLOCKS_IN_A_TRIAL = 1_000_000;

  /** Choices that are thought about in one trial. Each rollout replays all those before it. */
  public static final int THOUGHTS_IN_A_TRIAL = 2_000;

  /** The options of one choice, times {@code think_trials}. */
  public static final int ROLLOUTS_FOR_A_CHOICE = 10_000_000;

  /** Keys of all the keyed reports of one scenario together. */
  public static final int REPORT_KEYS = 5_000;

  /** How far from 0 each key of a report with two may be, since they share one cell. */
  public static final int PAIRED_KEY = 32_767;

  public static final int DISTINCT_REPORT_VALUES = 100_000;

  private Limits() {}
}
