package oddsmith.engine.syntax;

/** Finds where the parts of a dice term end. Each method gives -1 where its part isn't there. */
record DiceScanner(String text, int end) {

  static boolean isDigit(int c) {
    return c >= '0' && c <= '9';
  }

  /** The count, the {@code d} and the sides; sides in brackets are left for the parser. */
  int head(int start) {
    int d = digits(start);
    if (charAt(d) != 'd' && charAt(d) != 'D') {
      return -1;
    }
    char sides = charAt(d + 1);
    if (isDigit(sides)) {
      return digits(d + 1);
    }
    if (sides == '%' || sides == 'F' || (sides == 'f' && d > start)) {
      return d + 2;
    }
    return sides == '(' || sides == '{' ? d + 1 : -1;
  }

  /** One suffix. It takes in the forms that are refused, so that the parser can explain them. */
  int suffix(int start) {
    char first = charAt(start);
    char second = charAt(start + 1);
    if (first == '!') {
      int marks = start + (second == '!' ? 2 : 1);
      int once = charAt(marks) == 'o' ? explosionEnd(test(marks + 1)) : -1;
      return once > 0 ? once : digits(marks);
    }
    if (first == 'e') {
      return explosionEnd(test(start + (second == 'o' ? 2 : 1)));
    }
    if ((first == 'k' || first == 'd') && (second == 'h' || second == 'l')) {
      return digits(start + 2);
    }
    if ((first == 'k' || first == 'd' || first == 'x' || first == 'X') && isDigit(second)) {
      return digits(start + 1);
    }
    return first == 'r' ? test(start + (second == 'o' ? 2 : 1)) : -1;
  }

  /** Whether a suffix that keeps or drops dice starts here. */
  boolean keeps(int start) {
    char first = charAt(start);
    char second = charAt(start + 1);
    return ((first == 'k' || first == 'd') && (second == 'h' || second == 'l'))
        || (first == 'k' && isDigit(second));
  }

  /** A comparison and a number, either of which may be missing. */
  private int test(int start) {
    int stop = start + ("<>=".indexOf(charAt(start)) >= 0 ? 1 : 0);
    return digits(stop + (charAt(stop) == '=' ? 1 : 0));
  }

  /** The letters of an explosion aren't one if they start a word, as in {@code d(6)else}. */
  private int explosionEnd(int stop) {
    boolean inAWord = Character.isLetter(charAt(stop - 1)) && Character.isLetter(charAt(stop));
    boolean reroll =
        charAt(stop) == 'r'
            && (charAt(stop - 1) != 'o' || "o<>=0123456789".indexOf(charAt(stop + 1)) >= 0);
    return inAWord && !keeps(stop) && !reroll && charAt(stop) != 'e' ? -1 : stop;
  }

  /** Where a run of suffixes ends, which is {@code start} if there are none. */
  int suffixes(int start) {
    int stop = start;
    for (int next = suffix(stop); next > 0; next = suffix(stop)) {
      stop = next;
    }
    return stop;
  }

  /** Where a run of digits ends, which is {@code start} if there are none. */
  int digits(int start) {
    int stop = start;
    while (isDigit(charAt(stop))) {
      stop++;
    }
    return stop;
  }

  char charAt(int offset) {
    return offset < end ? text.charAt(offset) : '\0';
  }
}
