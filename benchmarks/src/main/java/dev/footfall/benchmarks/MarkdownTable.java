package dev.footfall.benchmarks;

import static java.util.stream.Collectors.joining;

import java.util.Locale;
import java.util.stream.Stream;

/** A table that is printed a row at a time, so that a long benchmark shows what it has so far. */
final class MarkdownTable {

  MarkdownTable(String caption, String... headings) {
    System.out.println(caption + "\n");
    System.out.println("| " + String.join(" | ", headings) + " |");
    System.out.println("|---" + "|--:".repeat(headings.length - 1) + "|");
  }

  void row(Object... cells) {
    System.out.println(
        Stream.of(cells).map(MarkdownTable::format).collect(joining(" | ", "| ", " |")));
  }

  static String format(Object cell) {
    if (cell instanceof Double fraction) {
      return String.format(Locale.ROOT, "%,.2f", fraction);
    }
    return cell instanceof Number whole
        ? String.format(Locale.ROOT, "%,d", whole.longValue())
        : cell.toString();
  }
}
