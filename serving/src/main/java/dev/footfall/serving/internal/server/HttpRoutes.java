package dev.footfall.serving.internal.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.net.InetAddresses;
import dev.footfall.serving.internal.api.Api;
import dev.footfall.serving.internal.api.Parameters;
import dev.footfall.serving.internal.api.RequestFailure;
import dev.footfall.serving.internal.api.RequestFailure.Kind;
import dev.footfall.serving.internal.report.ReportPage;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.eclipse.jetty.http.HttpException;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.Fields;

/** Which address gives what. */
final class HttpRoutes extends Handler.Abstract {
  private static final Map<String, String> PAGES = Map.of("/", "report", "/ad", "ad");
  private static final String FUNCTIONS = "/api/";
  private static final String BEARER = "Bearer ";
  private static final String JSON = "application/json";
  private static final String HTML = "text/html; charset=utf-8";

  /** Should crawled text ever be taken for markup, it can still run nothing of its own. */
  private static final String CONTENT_POLICY =
      "default-src 'none'; connect-src 'self'; img-src http: https: data:; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'; "
          + ReportPage.SCRIPT_POLICY;

  private final Api api;

  HttpRoutes(Api api) {
    this.api = api;
  }

  @Override
  public boolean handle(Request request, Response response, Callback done) {
    String path = Request.getPathInContext(request);
    String page = PAGES.get(path);
    try {
      check(request);
      if (page != null) {
        send(response, HTML, api.page(page, parameters(request)), done);
      } else if (path.equals("/report.json")) {
        send(response, JSON, api.reportData(parameters(request)), done);
      } else if (path.equals("/health")) {
        send(response, JSON, api.health(), done);
      } else if (path.startsWith(FUNCTIONS)) {
        send(
            response,
            JSON,
            api.call(path.substring(FUNCTIONS.length()), parameters(request)),
            done);
      } else {
        throw new RequestFailure(
            Kind.NOT_FOUND, "There is nothing here. Try /, /api/FUNCTION, /ad or /health.");
      }
    } catch (RequestFailure refusal) {
      if (refusal.kind() == Kind.NO_TOKEN) {
        response.getHeaders().put(HttpHeader.WWW_AUTHENTICATE, BEARER.strip());
      } else if (refusal.kind() == Kind.WRONG_METHOD) {
        response.getHeaders().put(HttpHeader.ALLOW, "GET, HEAD");
      }
      response.setStatus(refusal.kind().status());
      if (page == null) {
        send(response, JSON, refusal.toJson(), done);
      } else {
        String html = page.equals("ad") ? ErrorPage.blank(refusal) : ErrorPage.explained(refusal);
        send(response, HTML, html, done);
      }
    }
    return true;
  }

  private void check(Request request) {
    if (!List.of("GET", "HEAD").contains(request.getMethod())) {
      throw new RequestFailure(Kind.WRONG_METHOD, "Use GET, with the parameters in the address.");
    }
    // A web page could otherwise point its own name at loopback, and read the answers.
    String host = Request.getServerName(request).toLowerCase(Locale.ROOT);
    if (!api.needsTokens()
        && !host.matches("(.+\\.)?localhost\\.?")
        && !InetAddresses.isUriInetAddress(host)) {
      throw new RequestFailure(
          Kind.FORBIDDEN,
          "With no --tokens, this server answers only to localhost or its numeric address.");
    }
  }

  private static Parameters parameters(Request request) {
    Parameters parameters = new Parameters();
    for (Fields.Field field : fields(request)) {
      field.getValues().forEach(value -> parameters.add(field.getName(), value));
    }
    String header = request.getHeaders().get(HttpHeader.AUTHORIZATION);
    if (header != null && header.regionMatches(true, 0, BEARER, 0, BEARER.length())) {
      parameters.add(Parameters.TOKEN, header.substring(BEARER.length()).strip());
    }
    return parameters;
  }

  private static Fields fields(Request request) {
    try {
      return Request.extractQueryParameters(request, UTF_8);
    } catch (HttpException.RuntimeException | IllegalArgumentException | IllegalStateException e) {
      throw new RequestFailure(Kind.MALFORMED, "The parameters are not percent-encoded UTF-8.");
    }
  }

  /** Gives the errors that Jetty finds the same form as the others. */
  static boolean explainError(Request request, Response response, Callback done) {
    int status = response.getStatus();
    boolean isTooLarge =
        status == HttpStatus.URI_TOO_LONG_414
            || status == HttpStatus.REQUEST_HEADER_FIELDS_TOO_LARGE_431;
    String message =
        isTooLarge
            ? "The request passes the limit of " + Api.MOST_REQUEST_BYTES + " bytes."
            : HttpStatus.getMessage(status) + ".";
    send(response, JSON, RequestFailure.json(status, message), done);
    return true;
  }

  private static void send(Response response, String type, String body, Callback done) {
    response
        .getHeaders()
        .put(HttpHeader.CONTENT_TYPE, type)
        .put(HttpHeader.CACHE_CONTROL, "no-store")
        .put("Content-Security-Policy", CONTENT_POLICY)
        .put("Referrer-Policy", "no-referrer") // The address may hold a token.
        .put("X-Content-Type-Options", "nosniff");
    Content.Sink.write(response, true, body, done);
  }
}
