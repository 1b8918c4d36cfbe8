package dev.footfall.serving.internal.report;

import com.fasterxml.jackson.core.json.JsonWriteFeature;
import dev.footfall.folder.internal.Json;
import java.io.IOException;
import java.util.Base64;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.StringSubstitutor;

/** The report as one HTML document, which holds its data, its styles and its scripts. */
public final class ReportPage {
  private static final String LIBRARY =
      resource("/META-INF/resources/webjars/echarts/" + libraryVersion() + "/dist/echarts.min.js");
  private static final String SCRIPT =
      Stream.of(
              "days",
              "formats",
              "elements",
              "sums",
              "choice",
              "csv",
              "tables",
              "charts",
              "reasons",
              "headlines",
              "funnel",
              "channels",
              "audience",
              "cohorts",
              "pages",
              "attribution",
              "quality",
              "page")
          .map(name -> resource("script/" + name + ".js"))
          .collect(Collectors.joining("\n", "'use strict';\n", ""));

  /** The part of a content security policy that lets the page's two scripts run, and no other. */
  public static final String SCRIPT_POLICY = "script-src " + hashOf(LIBRARY) + " " + hashOf(SCRIPT);

  private ReportPage() {}

  /** The data alone, which a served page asks for when its reader chooses other days. */
  public static String json(ReportData data) throws IOException {
    return Json.MAPPER.writer().with(JsonWriteFeature.ESCAPE_NON_ASCII).writeValueAsString(data);
  }

  public static String of(ReportData data) throws IOException {
    Map<String, String> parts =
        Map.of(
            "policy",
            "default-src 'none'; img-src data:; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'; "
                + (data.isServed() ? "connect-src 'self'; " : "")
                + SCRIPT_POLICY,
            "style",
            resource("report.css"),
            // Only a less-than sign could end the element that holds it.
            "data",
            json(data).replace("<", "\\u003c"),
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

  private static String resource(String name) {
    return Texts.of(ReportPage.class, name);
  }
}
