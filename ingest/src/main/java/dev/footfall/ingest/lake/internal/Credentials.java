package dev.footfall.ingest.lake.internal;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.ProfileCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.profiles.ProfileFile;

/**
 * Where a tenant's keys come from. The keys are read by the process that uses them, and no other
 * source is ever tried in their place.
 *
 * @param profile in the file, or else in the usual AWS files
 * @param file in the format of {@code ~/.aws/credentials}
 */
public record Credentials(
    @Nullable String profile,
    @Nullable String file,
    @Nullable String accessKeyIdEnv,
    @Nullable String secretAccessKeyEnv,
    @Nullable String sessionTokenEnv) {
  AwsCredentialsProvider provider() throws IOException {
    if (accessKeyIdEnv != null) {
      String key = variable("accessKeyIdEnv", accessKeyIdEnv);
      String secret = variable("secretAccessKeyEnv", secretAccessKeyEnv);
      return StaticCredentialsProvider.create(
          sessionTokenEnv == null
              ? AwsBasicCredentials.create(key, secret)
              : AwsSessionCredentials.create(
                  key, secret, variable("sessionTokenEnv", sessionTokenEnv)));
    }
    String name = requireNonNullElse(profile, "default");
    String where = requireNonNullElse(file, "the AWS credentials and config files");
    ProfileFile profiles;
    try {
      profiles =
          file == null
              ? ProfileFile.defaultProfileFile()
              : ProfileFile.builder()
                  .content(Path.of(file))
                  .type(ProfileFile.Type.CREDENTIALS)
                  .build();
    } catch (RuntimeException mayQuoteASecret) {
      throw new IOException("Cannot read " + where + " as AWS profiles.");
    }
    if (profiles.profile(name).isEmpty()) {
      throw new IOException("There is no profile " + name + " in " + where + ".");
    }
    return ProfileCredentialsProvider.builder().profileFile(profiles).profileName(name).build();
  }

  /** The name is not quoted, as it may be a key that was put in its place. */
  private static String variable(String setting, @Nullable String name) throws IOException {
    String value = name == null ? null : System.getenv(name);
    if (value == null || value.isBlank()) {
      throw new IOException("The environment variable that " + setting + " names is not set.");
    }
    return value;
  }
}
