package dev.footfall.tabular.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.startsWith;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.footfall.event.Event;
import dev.footfall.format.internal.Format;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.Signs;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvEventReaderTest {
  private static final String HEADER = "visitor_id,event_time,page_name,revenue\n";
  private static final String FIRST = "a,2026-03-01T09:00:00Z,Home,1234.5\n";
  private static final String SECOND = "b,2026-03-14T10:00:00Z,Cart,-2.25\n";
  private static final String CLEAN = HEADER + FIRST + SECOND;

  @TempDir Path folder;

  static Stream<String> savedInOtherWays() {
    return Stream.of(
        (char) 0xFEFF + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.strip(),
        CLEAN.replace(',', '\t'),
        CLEAN.replace(',', '|'),
        CLEAN.replace(",", ", "),
        CLEAN.replace("\n", ",\n"),
        CLEAN.replaceAll("[^,\n]+", "\"$0\""),
        "sep=^\n" + CLEAN.replace(',', '^'),
        "Visits, March; \"draft\n,,,\n# exported today\n" + CLEAN,
        HEADER + "\n" + FIRST + "  \n" + (char) 0xFEFF + HEADER + SECOND + ",,,\n\n",
        "Visitor ID , eventTime,PAGE_NAME,Revenue\n" + FIRST + SECOND,
        CLEAN.replace(',', ';').replace("1234.5", "1.234,5").replace("-2.25", "(2,25)"),
        CLEAN.replace("1234.5", "\"$1,234.50\"").replace("-2.25", "-$2.25"),
        CLEAN.replace("2026-03-01T", "01/03/2026 ").replace("2026-03-14T", "14/03/2026 "),
        CLEAN.replace("2026-03-01T", "3/1/2026 ").replace("2026-03-14T", "3/14/2026 "));
  }

  @ParameterizedTest
  @MethodSource("savedInOtherWays")
  void givesTheCleanFilesEvents(String text) throws IOException {
    List<Event> clean = read(CLEAN).events;
    ReadTable found = read(text);
    assertThat(clean, hasSize(2));
    assertThat(found.rejects, empty());
    assertThat(found.each(Signs::takenOff), is(clean));
  }

  @Test
  void rejectsWithTheLineOnWhichTheRowStarts() throws IOException {
    ReadTable found =
        read(
            HEADER
                + "a,1772355600,\"two\r\nlines, \"\"quoted\"\"\",1\n\n"
                + "b,soon,\"x\ny\",1\n"
                + "c,1772355600\n"
                + "d,1772355600,x,1,more\n"
                + "e,1772355600,x,many\n");
    assertThat(found.each(Event::pageName), contains("two\nlines, \"quoted\""));
    assertThat(
        found.rejects,
        contains(
            startsWith("5 bad_time"),
            startsWith("7 short_row"),
            startsWith("8 long_row"),
            is("9 bad_number: revenue is \"many\", not a number")));
    assertThat(found.rawRejects.get(0), is("b,soon,\"x\ny\",1"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"Cart", "\"Cart\"", "\"Cart, full\""})
  void anUnclosedQuoteCostsOneRow(String laterPage) throws IOException {
    ReadTable found =
        read(HEADER + "x,1772355600,\"Oops,1\n" + FIRST + SECOND.replace("Cart", laterPage));
    assertThat(found.each(Event::visitorId), contains("a", "b"));
    assertThat(found.rejects, contains("2 malformed: a quote is opened and not closed"));
  }

  @Test
  void twoStrayQuotesDoNotJoinRows() throws IOException {
    ReadTable found = read(CLEAN.replace("Home", "\"Home").replace("Cart", "Cart\""));
    assertThat(found.rejects, contains(startsWith("2 malformed")));
    assertThat(found.each(Event::visitorId), contains("b"));
  }

  @Test
  void keepsQuotesThatAreText() throws IOException {
    ReadTable found = read(CLEAN.replace("Home", "\"Best\" shoes").replace("Cart", "12\" pan"));
    assertThat(found.each(Event::pageName), contains("\"Best\" shoes", "12\" pan"));
  }

  @Test
  void readsGzipAndRefusesOneCutShort() throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(CLEAN.getBytes(UTF_8));
    }
    Path file = Files.write(folder.resolve("day.csv.gz"), packed.toByteArray());
    assertThat(ReadTable.of(Format.CSV, file).events, is(read(CLEAN).events));
    for (int length : new int[] {5, packed.size() / 2, packed.size() - 3}) {
      Files.write(file, Arrays.copyOf(packed.toByteArray(), length));
      assertThat(
          refusal(() -> ReadTable.of(Format.CSV, file)), containsString("day.csv.gz is damaged"));
    }
  }

  @Test
  void refusesAFileInAnotherEncodingUntilItIsNamed() throws IOException {
    byte[] latin = CLEAN.replaceAll("Home|Cart", "Café").getBytes(ISO_8859_1);
    Path file = Files.write(folder.resolve("latin.csv"), latin);
    assertThat(
        refusal(() -> ReadTable.of(Format.CSV, file)),
        allOf(containsString("line 2"), containsString("--encoding=windows-1252")));
    assertThat(
        ReadTable.of(Format.CSV, file, "allowDamaged", "true").each(Event::pageName),
        contains("Caf\uFFFD", "Caf\uFFFD"));
    assertThat(
        ReadTable.of(Format.CSV, file, "encoding", "windows-1252").each(Event::pageName),
        contains("Café", "Café"));
  }

  @Test
  void rejectsARowThatDoesNotDecodeAmongGoodText() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    bytes.writeBytes((HEADER + "a,0,Caf\u00e9 \uFFFD \uDBFF\uDC00,1\n").getBytes(UTF_8));
    bytes.writeBytes("b,0,Caf\u00e9,1\n".getBytes(ISO_8859_1));
    ReadTable found =
        ReadTable.of(Format.CSV, Files.write(folder.resolve("mixed.csv"), bytes.toByteArray()));
    assertThat(found.each(Event::pageName), contains("Caf\u00e9 \uFFFD \uDBFF\uDC00"));
    assertThat(found.rejects, contains(startsWith("3 bad_text")));
    assertThat(found.rawRejects, contains("b,0,Caf?,1"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void aByteOrderMarkOutranksTheFlag(String charset) throws IOException {
    String text = CLEAN.replace("Home", "Caf\u00e9");
    Path file = Files.write(folder.resolve("marked.csv"), ((char) 0xFEFF + text).getBytes(charset));
    assertThat(
        ReadTable.of(Format.CSV, file, "encoding", "windows-1252").events, is(read(text).events));
  }

  @ParameterizedTest
  @ValueSource(strings = {";1.200", ";1,200", "\t1.200", ",\"1,200\""})
  void neverGuessesADecimalMark(String cell) throws IOException {
    String text = "visitor_id,event_time,revenue\na,0".replace(',', cell.charAt(0)) + cell + "\n";
    assertThat(
        refusal(() -> read(text)),
        allOf(startsWith("On line 2 "), containsString("--decimalMark")));
    boolean hasComma = cell.contains("1,");
    assertThat(
        read(text, "decimalMark", hasComma ? "comma" : "point").each(Event::revenue),
        contains(new BigDecimal("1.200000")));
    assertThat(
        read(text, "decimalMark", hasComma ? "point" : "comma").each(Event::revenue),
        contains(new BigDecimal("1200.000000")));
  }

  @Test
  void aNumberFarBelowSettlesTheMark() throws IOException {
    String text = HEADER + "a,0,,\"1,200\"\n" + "a,0,,\n".repeat(1_001) + "a,0,,2.5\n";
    assertThat(read(text).events.get(0).revenue(), is(new BigDecimal("1200.000000")));
  }

  @Test
  void refusesAFileThatCannotBeRead() {
    assertThat(
        refusal(() -> read("Report\n" + CLEAN.replace("event_time", "event_tim"))),
        containsString("day.csv has no column event_time. Did you mean event_tim?"));
    assertThat(
        refusal(() -> read(CLEAN, "columns", "product_id:sku")),
        containsString("no column sku. It has visitor_id, event_time, page_name, revenue."));
    assertThat(
        refusal(() -> read(CLEAN.replace("page_name", "revenue"))),
        containsString("two columns named revenue"));
    assertThat(refusal(() -> read("\n\n")), containsString("is empty"));
    assertThat(
        refusal(() -> read(HEADER + "x".repeat(TextLines.LONGEST + 1))),
        allOf(startsWith("Line 2 "), containsString("8 MiB")));
  }

  @Test
  void refusesThousandsPointsThatShowThemselvesTooLate() {
    String text = HEADER.replace(',', ';') + "a;1772355600;;1.234\n".repeat(1_001);
    assertThat(refusal(() -> read(text + "a;1772355600;;2,5\n")), containsString("--decimalMark"));
  }

  private ReadTable read(String text, String... flags) throws IOException {
    return ReadTable.of(Format.CSV, Files.writeString(folder.resolve("day.csv"), text), flags);
  }

  private static String refusal(Executable reading) {
    return assertThrows(UnusableInputException.class, reading).getMessage();
  }
}
