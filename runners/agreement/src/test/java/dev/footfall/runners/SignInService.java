package dev.footfall.runners;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import dev.footfall.testing.internal.process.Launcher;
import dev.footfall.testing.internal.server.S3Server;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Stands in, on loopback, for the SSO portal and the Pod Identity agent: it trades a token for
 * keys.
 */
final class SignInService implements AutoCloseable {
  private static final String TOKEN = "footfall-test-token";
  private static final String PROFILE =
      """
      [default]
      sso_session = work
      sso_account_id = 111122223333
      sso_role_name = analyst
      [sso-session work]
      sso_region = us-east-1
      sso_start_url = %s
      """;

  /** The SHA-1 of the session's name. */
  private static final String CACHED_SESSION =
      ".aws/sso/cache/e274eeff768c6396088ec6eb091f4bf4d47ab1e0.json";

  private final Path home;
  private final HttpServer server =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
  private final String address = "http://127.0.0.1:" + server.getAddress().getPort();

  SignInService(Path home) throws IOException {
    this.home = home;
    serve(
        "/pod",
        "Authorization",
        "{\"AccessKeyId\": \"%s\", \"SecretAccessKey\": \"%s\", \"Expiration\": \"2099-01-01T00:00:00Z\"}");
    serve(
        "/federation/credentials",
        "x-amz-sso_bearer_token",
        "{\"roleCredentials\": {\"accessKeyId\": \"%s\", \"secretAccessKey\": \"%s\", \"sessionToken\": \"\", \"expiration\": 4070908800000}}");
    server.start();
  }

  private void serve(String path, String tokenHeader, String keys) {
    byte[] body = keys.formatted(S3Server.ACCESS_KEY, S3Server.SECRET_KEY).getBytes(UTF_8);
    server.createContext(
        path,
        call -> {
          boolean known = TOKEN.equals(call.getRequestHeaders().getFirst(tokenHeader));
          call.sendResponseHeaders(known ? 200 : 401, body.length);
          call.getResponseBody().write(body);
          call.close();
        });
  }

  Launcher withPodIdentity(Launcher command) throws IOException {
    return withNoKeys(command)
        .withEnvironment("AWS_CONTAINER_CREDENTIALS_FULL_URI", address + "/pod")
        .withEnvironment(
            "AWS_CONTAINER_AUTHORIZATION_TOKEN_FILE",
            Files.writeString(home.resolve("token"), TOKEN).toString());
  }

  Launcher withSso(Launcher command) throws IOException {
    return withNoKeys(command)
        .withEnvironment(
            "AWS_CONFIG_FILE",
            Files.writeString(home.resolve("config"), PROFILE.formatted(address)).toString());
  }

  /** Does what {@code aws sso login} does. */
  void logIn() throws IOException {
    Path session = home.resolve(CACHED_SESSION);
    Files.createDirectories(session.getParent());
    Files.writeString(
        session, "{\"accessToken\": \"" + TOKEN + "\", \"expiresAt\": \"2099-01-01T00:00:00Z\"}");
  }

  private Launcher withNoKeys(Launcher command) {
    return command
        .withEnvironment("HOME", home.toString())
        .withEnvironment("AWS_ENDPOINT_URL", address)
        .withEnvironment("AWS_ACCESS_KEY_ID", "")
        .withEnvironment("AWS_SECRET_ACCESS_KEY", "");
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
