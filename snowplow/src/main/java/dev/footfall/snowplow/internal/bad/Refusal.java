package dev.footfall.snowplow.internal.bad;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.footfall.snowplow.internal.text.Jsons;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Why a step cannot use a record or an event, in the shapes that bad rows' messages have. */
public final class Refusal extends Exception {
  private static final long serialVersionUID = 1;
  private static final int LONGEST_FIELD = 64;
  private static final int LONGEST_EXPECTATION = 256;
  private static final int LONGEST_ERROR = 512;

  private final ObjectNode detail;

  public Refusal(ObjectNode detail) {
    super(null, null, false, false);
    this.detail = detail;
  }

  /** A field that is not what it must be. */
  public static Refusal expected(String field, @Nullable String value, String expectation) {
    return new Refusal(
        Jsons.object()
            .put("field", StringUtils.left(field, LONGEST_FIELD))
            .put("value", value)
            .put("expectation", StringUtils.left(expectation, LONGEST_EXPECTATION)));
  }

  /** A fault of no one field. */
  public static Refusal error(String error) {
    return new Refusal(Jsons.object().put("error", StringUtils.left(error, LONGEST_ERROR)));
  }

  public ObjectNode detail() {
    return detail;
  }

  @Override
  public String getMessage() {
    return detail.toString();
  }
}
