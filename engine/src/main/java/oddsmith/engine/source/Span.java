package oddsmith.engine.source;

/** A stretch of a file, from {@code start} up to but not including {@code end}. */
public record Span(SourceFile file, int start, int end) {
  public int line() {
    return file.lineAt(start);
  }

  public int column() {
    return file.text().codePointCount(file.line(line()).start(), start) + 1;
  }

  public String text() {
    return file.text().substring(start, end);
  }

  /** From the start of this span to the end of a later one. */
  public Span to(Span last) {
    return new Span(file, start, Math.max(end, last.end));
  }

  @Override
  public String toString() {
    return file.name() + ":" + line() + ":" + column();
  }
}
