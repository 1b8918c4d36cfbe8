package dev.footfall.snowplow.internal.iglu;

import dev.footfall.snowplow.internal.config.Setting;
import java.util.regex.Pattern;

/** A schema's key in which numbers of the version may be {@code *}. */
public final class SchemaCriterion {
  private static final Pattern FORM =
      Pattern.compile(SchemaKey.NAMES + "(\\d+|\\*)-(\\d+|\\*)-(\\d+|\\*)");

  private final String text;
  private final Pattern keys;

  private SchemaCriterion(String text) {
    this.text = text;
    this.keys = Pattern.compile(text.replace(".", "\\.").replace("*", "\\d+"));
  }

  public static SchemaCriterion of(Setting setting) {
    if (!FORM.matcher(setting.text()).matches()) {
      throw setting.mustBe("a criterion such as iglu:com.acme/user/jsonschema/1-*-*");
    }
    return new SchemaCriterion(setting.text());
  }

  public boolean matches(SchemaKey key) {
    return keys.matcher(key.uri()).matches();
  }

  @Override
  public String toString() {
    return text;
  }
}
