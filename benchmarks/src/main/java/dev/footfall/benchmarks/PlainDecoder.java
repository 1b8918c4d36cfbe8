package dev.footfall.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.footfall.snowplow.internal.bad.Refusal;
import dev.footfall.snowplow.internal.payload.ThriftStruct;
import dev.footfall.source.internal.InputListing;
import dev.footfall.storage.internal.InputFile;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;

/** The floor of enrichment's cost: one thread that decodes the Thrift and the JSON, and no more. */
public final class PlainDecoder {
  private static final int BODY = 340;

  private PlainDecoder() {}

  /** Takes a folder of files of base64 records. */
  public static void main(String[] args) throws IOException, Refusal {
    ObjectMapper json = new ObjectMapper();
    long entities = 0;
    for (InputFile file : InputListing.list(List.of(args[0]))) {
      try (BufferedReader lines = Files.newBufferedReader(Path.of(file.path()))) {
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
          for (JsonNode event :
              json.readTree(ThriftStruct.read(Base64.getDecoder().decode(line)).string(BODY))
                  .path("data")) {
            entities +=
                json.readTree(Base64.getUrlDecoder().decode(event.path("cx").asText()))
                    .path("data")
                    .size();
          }
        }
      }
    }
    System.out.println(entities + " entities");
  }
}
