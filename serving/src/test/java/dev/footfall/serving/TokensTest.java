package dev.footfall.serving;

import static dev.footfall.serving.Commands.exactly;
import static dev.footfall.serving.Commands.refusal;
import static dev.footfall.serving.Served.uniques;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.footfall.serving.internal.api.Api;
import dev.footfall.serving.internal.api.Tokens;
import dev.footfall.source.UnusableInputException;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Who may read what. Nothing here listens beyond loopback. */
@Timeout(120)
class TokensTest {
  private static final String FILE =
      """
      {"tokens": [
        {"token": "secret-of-the-owner"},
        {"token": "secret-of-the-blog", "accounts": ["blog"]},
        {"token": "secret-of-the-ad-frame", "accounts": ["shop"], "functions": ["ad"]}
      ]}""";

  private static Shop shop;

  @TempDir Path folder;

  @BeforeAll
  static void analyze(@TempDir Path shared) throws IOException {
    shop = new Shop(shared).analyze(0, 1).stock();
  }

  private String write(String content) throws IOException {
    return Files.writeString(folder.resolve("tokens.json"), content).toString();
  }

  @Test
  void eachTokenOpensItsOwnAccountsAndFunctions() throws Exception {
    String[] blog = {"Authorization", "Bearer secret-of-the-blog"};
    try (Served server = new Served(shop.input(), "--tokens=" + write(FILE));
        ThriftClient thrift = new ThriftClient(server.thriftPort)) {
      for (String path :
          List.of(uniques("shop", "site"), "/api/product?id=mug", "/ad?id=mug", "/?account=shop")) {
        server.body(401, path);
        server.body(401, path + "&token=secret-of-the-owneR");
        server.ok(path + "&token=secret-of-the-owner");
      }
      server.ok("/health");

      assertThat(server.body(200, "/api/uniques?query=site", blog), is(exactly(1)));
      assertThat(
          server.body(403, uniques("shop", "site"), blog),
          is(server.body(403, uniques("none", "site"), blog)));
      assertThat(server.body(404, "/api/product?product=mug", blog), not(containsString("shop")));
      server.body(403, "/ad?product=mug&account=shop", blog);
      server.ok("/ad?product=mug&token=secret-of-the-ad-frame");
      server.body(403, "/api/product?product=mug&token=secret-of-the-ad-frame");

      assertThat(thrift.failure("uniques", "{\"query\":\"site\"}"), containsString("401"));
      assertThat(
          thrift.rpc("uniques", "{\"query\":\"site\",\"token\":\"secret-of-the-blog\"}"),
          is(exactly(1)));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"0.0.0.0", "::", "192.0.2.7"})
  void onlyTokensCoverAnAddressBeyondLoopback(String text) throws IOException {
    InetAddress address = InetAddress.getByName(text);
    Tokens tokens = Tokens.read(write(FILE), Api.NAMES);

    assertThrows(UnusableInputException.class, () -> Tokens.NONE.checkCovers(address));
    assertDoesNotThrow(() -> tokens.checkCovers(address));
    assertDoesNotThrow(() -> Tokens.NONE.checkCovers(InetAddress.getByName("::1")));
  }

  /** The address is reserved for documentation, so no machine could listen on it. */
  @Test
  void serveRefusesSuchAnAddressWithoutThem() {
    assertThat(refusal("serve", shop.input(), "--bind=192.0.2.7"), containsString("Pass --tokens"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "''; not a file of tokens",
        "secret-of-the-owner; not a file of tokens",
        "{\"tokens\": []}; holds no token",
        "{\"tokens\": [{\"token\": \"secret\"}]}; 16 to 512",
        "{\"tokens\": [{\"token\": \"secret-of-the-owner\", \"acounts\": [\"a\"]}]}; not a file of tokens",
        "{\"tokens\": [{\"token\": \"secret-of-the-owner\", \"accounts\": []}]}; empty list",
        "{\"tokens\": [{\"token\": \"secret-of-the-owner\", \"functions\": [\"add\"]}]}; names a function",
        "{\"tokens\": [{\"token\": \"secret-of-the-owner\"}, {\"token\": \"secret-of-the-owner\"}]}; repeats"
      })
  void aFaultyFileIsRefusedWithoutBeingQuoted(String content, String reason) throws IOException {
    assertThat(
        refusal("serve", shop.input(), "--httpPort=0", "--tokens=" + write(content)),
        allOf(containsString(reason), not(containsString("secret"))));
  }
}
