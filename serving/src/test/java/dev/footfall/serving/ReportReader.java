package dev.footfall.serving;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.closeTo;
import static org.hamcrest.Matchers.is;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Streams;
import dev.footfall.testing.internal.process.Browser;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Someone who reads the report in a real browser. A wait ends at the test's timeout. */
final class ReportReader implements AutoCloseable {
  final Browser browser;
  private final Path downloads;

  ReportReader(Path folder) throws IOException, InterruptedException {
    this.browser = Browser.start(folder.resolve("profile"));
    this.downloads = Files.createDirectory(folder.resolve("downloads"));
    browser.downloadTo(downloads);
    browser.resize(1280, 900);
  }

  /** Loads it anew, even if only the part after a # differs. */
  void open(String address) throws Exception {
    browser.open("about:blank");
    browser.open(address);
  }

  String address() throws Exception {
    return browser.evaluate("location.href").asText();
  }

  /** Sets a list or a date, and waits until the page has followed. */
  void choose(String selector, String value) throws Exception {
    browser.evaluate(
        "Object.assign(document.querySelector('%s'), {value: '%s'}).dispatchEvent(new Event('change'))"
            .formatted(selector, value));
    while (each("main", "ariaBusy").contains("true")) {
      Thread.sleep(10);
    }
  }

  /** A property of each element that a selector finds. */
  List<String> each(String selector, String property) throws Exception {
    return Streams.stream(
            browser.evaluate(
                "[...document.querySelectorAll('%s')].map(it => it.%s)"
                    .formatted(selector, property)))
        .map(JsonNode::asText)
        .toList();
  }

  String text(String selector) throws Exception {
    return String.join("\n", each(selector, "innerText"));
  }

  /** What a panel says in place of figures. */
  String reason(String panel) throws Exception {
    assertThat(panel, each("#" + panel + " tr", "innerText"), is(List.of()));
    return text("#" + panel + " .empty");
  }

  /** All the rows of a panel's table and its total, with tabs between the cells. */
  List<String> rows(String panel) throws Exception {
    browser.evaluate(
        "[...document.querySelectorAll('#%s .more')].map(it => /all/.test(it.textContent) && it.click())"
            .formatted(panel));
    return each("#" + panel + " :is(tbody, tfoot) tr", "innerText");
  }

  /** Checks a whole table against rows that have a name and then the value of each column. */
  void assertTable(String panel, List<Map<String, Object>> expected) throws Exception {
    Map<String, List<String>> shown = new TreeMap<>();
    for (String row : rows(panel)) {
      List<String> cells = List.of(row.split("\t", -1));
      shown.put(cells.get(0), cells.subList(1, cells.size()));
    }
    Map<String, List<Object>> wanted = new TreeMap<>();
    for (Map<String, Object> row : expected) {
      List<Object> values = new ArrayList<>(row.values());
      // A browser shows a tab or a line break in a name as a space.
      wanted.put(Objects.toString(values.remove(0), "Total").replaceAll("\\s+", " "), values);
    }
    assertThat(panel, new TreeSet<>(shown.keySet()), is(wanted.keySet()));
    wanted.forEach(
        (name, values) ->
            assertFigures(panel + ", " + name, shown.getOrDefault(name, List.of()), values));
  }

  /** Each must be the value as rounded for the page, or a dash for one that is no number. */
  static void assertFigures(String where, List<String> shown, List<@Nullable Object> values) {
    assertThat(where + ": " + shown, shown.size(), is(values.size()));
    for (int column = 0; column < shown.size(); column++) {
      String text = shown.get(column);
      String place = where + ", column " + (column + 1);
      if (values.get(column) instanceof Number number && Double.isFinite(number.doubleValue())) {
        BigDecimal figure =
            new BigDecimal(text.replaceAll("[,×%]", "")).movePointLeft(text.endsWith("%") ? 2 : 0);
        assertThat(
            place,
            figure.doubleValue(),
            closeTo(number.doubleValue(), 0.501 * figure.ulp().doubleValue()));
      } else {
        assertThat(place, text, is("–"));
      }
    }
  }

  /** Clicks a panel's button, and gives the text of the file of that name once it is saved. */
  String download(String panel, String name) throws Exception {
    // The header stays in view, and would cover a button at the top of the window.
    each("#" + panel + " .download", "scrollIntoView({block: \"center\"})");
    browser.click("#" + panel + " .download");
    Path file = downloads.resolve(name);
    while (!Files.exists(file) || Files.size(file) == 0) {
      Thread.sleep(10);
    }
    return Files.readString(file);
  }

  @Override
  public void close() throws IOException {
    browser.close();
  }
}
