package dev.footfall.forget.internal;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.footfall.source.UnusableInputException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IdListTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ann\n007\n1:2\n",
        "ann\r\n007\r\n1:2",
        "\uFEFFvisitor_id\rann\r007\r1:2\r",
        "\n ann \n\n007\u00a0\n1:2\t\nann\n",
        "\"Visitor ID\",\n\"ann\",\n,\n007,\n\"1:2\";;\n"
      })
  void readsTheWaysThatPeopleSaveAList(String text) throws IOException {
    assertThat(read(text.getBytes(UTF_8), UTF_8), contains("ann", "007", "1:2"));
  }

  @Test
  void quotesKeepWhatWouldBeTrimmed() throws IOException {
    assertThat(
        read("\" ann\"\n\"Lee, \"\"Jo\"\"\"\na,b\n".getBytes(UTF_8), UTF_8),
        contains(" ann", "Lee, \"Jo\"", "a,b"));
  }

  @Test
  void anotherEncodingMustBeNamed() throws IOException {
    byte[] text = "zoë\n".getBytes(UTF_16LE);
    assertThat(read(text, UTF_16LE), contains("zoë"));
    assertThat(refusal(text), containsString("--encoding"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "visitor_id,asked/ann,2026-03-01|several columns",
        "ann/1.23457E+18|Line 2",
        "visitor_id/|holds no visitor id"
      })
  void refusesAListThatWouldMatchNobody(String lines, String message) {
    assertThat(refusal(lines.replace('/', '\n').getBytes(UTF_8)), containsString(message));
  }

  private String refusal(byte[] bytes) {
    return assertThrows(UnusableInputException.class, () -> read(bytes, UTF_8)).getMessage();
  }

  private Set<String> read(byte[] bytes, Charset charset) throws IOException {
    Path file = Files.write(folder.resolve("ids.txt"), bytes);
    return IdList.read(IdList.Kind.VISITOR, file.toString(), charset).lines().keySet();
  }
}
