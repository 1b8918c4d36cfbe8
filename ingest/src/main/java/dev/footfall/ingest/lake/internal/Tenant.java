package dev.footfall.ingest.lake.internal;

import com.google.common.base.CharMatcher;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An entry of the tenants file.
 *
 * @param location the lake: an absolute path, or an {@code s3://} address
 * @param credentials null for the job's own
 * @param datasets the only ones that it has, each with its schema's id or an empty text; null for
 *     any
 */
public record Tenant(
    String id,
    String location,
    @Nullable String endpoint,
    @Nullable String region,
    @Nullable Credentials credentials,
    @Nullable Map<String, String> datasets) {
  private static final int LONGEST_NAME = 128;
  private static final CharMatcher FIRST =
      CharMatcher.inRange('a', 'z')
          .or(CharMatcher.inRange('A', 'Z'))
          .or(CharMatcher.inRange('0', '9'))
          .precomputed();
  private static final CharMatcher REST = FIRST.or(CharMatcher.anyOf("._-")).precomputed();

  /** What {@link #isDatasetName} asks, for messages. */
  public static final String DATASET_NAMES =
      "up to 128 letters, digits, dots, dashes and underscores, starting with a letter or digit";

  /** Whether a name is safe as one step of a path, on a disk and in S3. */
  public static boolean isDatasetName(String name) {
    return !name.isEmpty()
        && name.length() <= LONGEST_NAME
        && FIRST.matches(name.charAt(0))
        && REST.matchesAllOf(name);
  }
}
