package oddsmith.engine.runtime;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import oddsmith.engine.ir.Report;
import oddsmith.engine.ir.Storage;
import oddsmith.engine.types.Datum;

/**
 * The static data of a compiled program, from which each machine is set up.
 *
 * @param tables the constants and settings, with which memory starts
 * @param stackStart where the frames of recursive routines begin
 * @param streams how many streams of dice have counters
 * @param sites what the compiled code refers to by number: terms, texts, statements and places
 * @param mostOperands the most numbers that the code hands over at once
 * @param odds the answers that all its machines have found
 * @param settings the value of each {@link Storage.Kind#SETTING}, for one machine
 */
public record ProgramImage(
    List<Report> reports,
    List<Storage> tables,
    int stackStart,
    int memorySize,
    int streams,
    List<Object> sites,
    int mostOperands,
    SolvedOdds odds,
    Map<Storage, Datum> settings) {
  /** The same program under other settings. */
  public ProgramImage with(Map<Storage, Datum> values) {
    return new ProgramImage(
        reports, tables, stackStart, memorySize, streams, sites, mostOperands, odds, values);
  }

  int[] cellsOf(Storage table) {
    return table.kind() == Storage.Kind.SETTING
        ? Objects.requireNonNull(settings.get(table), table.name()).cells()
        : table.contents();
  }
}
