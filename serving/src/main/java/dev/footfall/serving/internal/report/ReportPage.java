package dev.footfall.serving.internal.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.google.common.io.Resources;
import dev.footfall.folder.internal.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.Map;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.StringSubstitutor;

/** The report as one HTML document, which holds its data, its styles and its scripts. */
public final class ReportPage {
  private static final String LIBRARY =
      resource("/META-INF/resources/webjars/echarts/" + libraryVersion() + "/dist/echarts.min.js");
  private static final String SCRIPT =
      resource("widgets.js") + resource("panels.js") + resource("page.js");

  /** The part of a content security policy that lets the page's two scripts run, and no other. */
  public static final String SCRIPT_POLICY = "script-src " + hashOf(LIBRARY) + " " + hashOf(SCRIPT);

  private ReportPage() {}

  public static String of(ReportData data) throws IOException {
    String json =
        Json.MAPPER
            .writer()
            .with(JsonGenerator.Feature.WRITE_BIGDECIMAL_AS_PLAIN)
            .with(JsonWriteFeature.ESCAPE_NON_ASCII)
            .writeValueAsString(data);
    Map<String, String> parts =
        Map.of(
            "policy",
            "default-src 'none'; img-src data:; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'; "
                + SCRIPT_POLICY,
            "style",
            resource("report.css"),
            // Only a less-than sign could end the element that holds it.
            "data",
            json.replace("<", "\\u003c"),
            "library",
            LIBRARY,
            "script",
            SCRIPT);
    return new StringSubstitutor(parts)
        .setDisableSubstitutionInValues(true)
        .replace(resource("report.html"));
  }

  private static String libraryVersion() {
    String properties = resource("/META-INF/maven/org.webjars.npm/echarts/pom.properties");
    return StringUtils.substringBetween(properties + "\n", "version=", "\n");
  }

  private static String hashOf(String script) {
    return "'sha256-" + Base64.getEncoder().encodeToString(DigestUtils.sha256(script)) + "'";
  }

  /** With the line ends that a browser hashes. */
  private static String resource(String name) {
    try {
      return Resources.toString(Resources.getResource(ReportPage.class, name), UTF_8)
          .replace("\r\n", "\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
