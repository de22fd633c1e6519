package oddsmith.reports.drawing;

import java.util.List;

/** A finished picture, in the order that it is painted. */
public record Drawing(double width, double height, List<Mark> marks) {}
