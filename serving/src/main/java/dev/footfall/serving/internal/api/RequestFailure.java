package dev.footfall.serving.internal.api;

import dev.footfall.folder.internal.Json;

/** A request that gets no answer. The message is for the client, and names the remedy. */
public final class RequestFailure extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final Kind kind;

  /** Why, with the status that HTTP has for it. */
  public enum Kind {
    MALFORMED(400),
    NO_TOKEN(401),
    FORBIDDEN(403),
    NOT_FOUND(404),
    WRONG_METHOD(405),
    TOO_LARGE(413),
    FAULT(500),
    UNAVAILABLE(503);

    private final int status;

    Kind(int status) {
      this.status = status;
    }

    public int status() {
      return status;
    }
  }

  public RequestFailure(Kind kind, String message) {
    super(message, null, false, false);
    this.kind = kind;
  }

  public Kind kind() {
    return kind;
  }

  /** As clients get it. */
  public String toJson() {
    return json(kind.status, String.valueOf(getMessage()));
  }

  /** An error as clients get it. */
  public static String json(int status, String message) {
    return Json.write(Json.MAPPER.createObjectNode().put("status", status).put("error", message));
  }
}
