package dev.footfall.ingest.message.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.footfall.ingest.catalog.internal.Catalogs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Messages that Kafka's headers route. */
class MessageReaderTest {
  private static final Map<String, byte[]> HEADERS =
      Map.of(
          "imsOrgId",
          "acme".getBytes(UTF_8),
          "datasetId",
          "web".getBytes(UTF_8),
          "schemaId",
          "urn:a".getBytes(UTF_8));

  private final MessageReader reader = new MessageReader(Syntax.AUTO);
  private Router router;

  @BeforeEach
  void writeCatalog(@TempDir Path folder) throws IOException {
    Path tenants =
        Files.writeString(
            folder.resolve("tenants.json"),
            "{\"tenants\": [{\"id\": \"acme\", \"location\": \"lake\"}]}");
    Path schema =
        Files.writeString(
            folder.resolve("a.json"),
            "{\"$id\": \"urn:a\", \"properties\": {\"id\": {\"type\": \"string\"}}}");
    router = new Router(new Catalogs(tenants.toString(), schema.toString()));
  }

  @Test
  void anEnvelopeIsFoundWhateverItsFirstField() {
    byte[] bare = row("{'id': 'xdmEntity'}");

    assertThat(reader.rows().undeclared(), is(List.of()));
    assertThat(row("{'sent': 1, 'body': {'xdmEntity': {'id': 'xdmEntity'}}}"), is(bare));
  }

  @Test
  void anotherTenantsEnvelopeIsRefused() {
    String message = "{'sent': 1, 'header': {'imsOrgId': 'bolt'}, 'body': {'xdmEntity': {}}}";

    assertThat(
        assertThrows(BadMessageException.class, () -> row(message)).fault(),
        is(Fault.AMBIGUOUS_ROUTE));
  }

  private byte[] row(String text) {
    byte[] bytes = text.replace('\'', '"').getBytes(UTF_8);
    reader.read(new Message("t/0", 0, bytes, bytes.length, HEADERS, 0), router);
    return reader.rows().row().toByteArray();
  }
}
