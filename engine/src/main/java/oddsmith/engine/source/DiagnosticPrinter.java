package oddsmith.engine.source;

/** Lays a diagnostic out with its source lines. */
final class DiagnosticPrinter {
  private static final int WIDEST_LINE = 140;
  private static final int LEAD_IN = 40;

  private final StringBuilder out = new StringBuilder();
  private final String gutter;

  private DiagnosticPrinter(int gutterWidth) {
    gutter = " ".repeat(gutterWidth);
  }

  static String print(Diagnostic diagnostic) {
    Span span = diagnostic.span();
    int lastLine = span == null ? 1 : span.line();
    for (Diagnostic.Related related : diagnostic.related()) {
      lastLine = Math.max(lastLine, related.span().line());
    }
    DiagnosticPrinter printer = new DiagnosticPrinter(Integer.toString(lastLine).length());
    printer.line((diagnostic.isError() ? "error: " : "warning: ") + diagnostic.message());
    if (span != null) {
      printer.excerpt(span, "--> ", '^', "");
    }
    for (Diagnostic.Related related : diagnostic.related()) {
      printer.excerpt(related.span(), "::: ", '-', " " + related.label());
    }
    diagnostic.notes().forEach(note -> printer.line(printer.gutter + " = note: " + note));
    diagnostic.help().forEach(help -> printer.line(printer.gutter + " = help: " + help));
    return printer.out.toString();
  }

  private void excerpt(Span span, String arrow, char mark, String label) {
    Span whole = span.file().line(span.line());
    String text = whole.text();
    int from = span.start() - whole.start();
    int to = Math.min(span.end(), whole.end()) - whole.start();
    if (text.length() > WIDEST_LINE) {
      int cut = Math.max(0, from - LEAD_IN);
      int end = Math.min(text.length(), cut + WIDEST_LINE);
      String lead = cut > 0 ? "..." : "";
      text = lead + text.substring(cut, end) + (end < text.length() ? "..." : "");
      from += lead.length() - cut;
      to = Math.min(to, end) + lead.length() - cut;
    }
    String number = Integer.toString(span.line());
    line(gutter + arrow + span);
    line(gutter + " |");
    line(gutter.substring(number.length()) + number + " | " + text.replace('\t', ' '));
    String marks = String.valueOf(mark).repeat(Math.max(1, text.codePointCount(from, to)));
    line(gutter + " | " + " ".repeat(text.codePointCount(0, from)) + marks + label);
  }

  private void line(String text) {
    out.append(Printable.of(text)).append('\n');
  }
}
