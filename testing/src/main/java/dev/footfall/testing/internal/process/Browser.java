package dev.footfall.testing.internal.process;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** A real, headless Chromium that can reach loopback alone, driven through {@code chromedriver}. */
public final class Browser implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Duration PATIENCE = Duration.ofMinutes(2);
  private static final List<String> FLAGS =
      List.of(
          "--headless",
          "--disable-gpu",
          "--disable-quic",
          "--no-first-run",
          "--disable-background-networking",
          "--disable-component-update",
          "--disable-sync",
          "--disable-dev-shm-usage",
          "--no-proxy-server",
          "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");

  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final Launcher.Running driver;
  private String session;

  private Browser(Launcher.Running driver, int port) {
    this.driver = driver;
    this.session = "http://127.0.0.1:" + port + "/session";
  }

  /** Starts one with its profile in an empty folder. Skips the calling test if there is none. */
  public static Browser start(Path profile) throws IOException, InterruptedException {
    List<String> flags = new ArrayList<>(FLAGS);
    flags.add("--user-data-dir=" + profile);
    if ("root".equals(System.getProperty("user.name"))) {
      flags.add("--no-sandbox"); // Chromium does not start as root otherwise.
    }
    Map<String, Object> chromium = Map.of("binary", find("chromium"), "args", flags);
    int port = Ports.free(1).get(0);
    Launcher.Running driver = Launcher.of(find("chromedriver")).start("--port=" + port);
    try {
      Await.until("chromedriver was up", driver, () -> driver.stdout().contains("successfully"));
      Browser browser = new Browser(driver, port);
      JsonNode started =
          browser.post(
              "",
              Map.of(
                  "capabilities", Map.of("alwaysMatch", Map.of("goog:chromeOptions", chromium))));
      browser.session += "/" + started.path("sessionId").asText();
      return browser;
    } catch (IOException | InterruptedException e) {
      driver.close();
      throw e;
    }
  }

  private static String find(String program) {
    Optional<Path> found =
        Stream.of(System.getenv("PATH").split(File.pathSeparator))
            .map(folder -> Path.of(folder, program))
            .filter(Files::isExecutable)
            .findFirst();
    Assumptions.assumeTrue(found.isPresent(), () -> "Skipped: " + program + " is not on the PATH");
    return found.orElseThrow().toString();
  }

  /** Goes to a page, and waits until it has loaded. */
  public void open(String url) throws IOException, InterruptedException {
    post("/url", Map.of("url", url));
  }

  /** The value of a JavaScript expression in the page. */
  public JsonNode evaluate(String expression) throws IOException, InterruptedException {
    return post("/execute/sync", Map.of("script", "return " + expression, "args", List.of()));
  }

  /** Clicks, as a person would, the first element that a CSS selector finds. */
  public void click(String selector) throws IOException, InterruptedException {
    JsonNode element = post("/element", Map.of("using", "css selector", "value", selector));
    post("/element/" + element.elements().next().asText() + "/click", Map.of());
  }

  /** Gives pages a window of this size, in CSS pixels. */
  public void resize(int width, int height) throws IOException, InterruptedException {
    tell(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
  }

  /** Saves downloads in a folder, without asking. */
  public void downloadTo(Path folder) throws IOException, InterruptedException {
    tell(
        "Browser.setDownloadBehavior",
        Map.of("behavior", "allow", "downloadPath", folder.toString()));
  }

  /** Has later calls act within one of the page's frames, counted from 0. */
  public void enterFrame(int index) throws IOException, InterruptedException {
    post("/frame/parent", Map.of());
    post("/frame", Map.of("id", index));
  }

  /** Sends a command of the DevTools protocol. */
  private void tell(String command, Map<String, Object> parameters)
      throws IOException, InterruptedException {
    post("/goog/cdp/execute", Map.of("cmd", command, "params", parameters));
  }

  private JsonNode post(String path, Object body) throws IOException, InterruptedException {
    HttpResponse<String> response =
        http.send(
            HttpRequest.newBuilder(URI.create(session + path))
                .timeout(PATIENCE)
                .POST(HttpRequest.BodyPublishers.ofString(JSON.writeValueAsString(body)))
                .build(),
            HttpResponse.BodyHandlers.ofString());
    if (response.statusCode() != 200) {
      throw new IOException("chromedriver refused " + path + ": " + response.body());
    }
    return JSON.readTree(response.body()).path("value");
  }

  @Override
  public void close() throws IOException {
    // Ending the session lets Chromium remove its temporary files.
    try (driver) {
      http.send(
          HttpRequest.newBuilder(URI.create(session)).timeout(PATIENCE).DELETE().build(),
          HttpResponse.BodyHandlers.discarding());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
