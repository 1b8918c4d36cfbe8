package dev.footfall.ingest.catalog.internal;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CatalogsTest {
  @Test
  void changesAreTakenUpAndAHalfWrittenFileLeavesTheLastGoodOne(@TempDir Path folder)
      throws IOException {
    Path tenants = Files.writeString(folder.resolve("tenants.json"), "{\"tenants\": []}");
    Path schemas = Files.createDirectory(folder.resolve("schemas"));
    Path schema = Files.writeString(schemas.resolve("a.json"), "{\"$id\": \"urn:a\"}");
    Catalogs catalogs = new Catalogs(tenants.toString(), schemas.toString());

    Files.writeString(tenants, "{\"tenants\": [{\"id\": \"new\", \"location\": \"lake\"}]}");
    Files.writeString(schema, "{\"$id\": \"urn:a\", \"properties\": {\"xdm:added\": {}}}");
    Catalog changed = catalogs.since(System.nanoTime());
    assertThat(changed.tenants().get("new").location(), is(folder.resolve("lake").toString()));
    assertThat(changed.warnings(), is(List.of()));

    Files.writeString(tenants, "{\"tenants\": [");
    Files.writeString(schema, "{\"$id\":");
    Catalog damaged = catalogs.since(System.nanoTime());
    assertThat(damaged.tenants(), is(changed.tenants()));
    assertThat(damaged.schemas().find("urn:a", "").record().children().get(0).name(), is("added"));
    assertThat(damaged.warnings().size(), is(2));
  }
}
