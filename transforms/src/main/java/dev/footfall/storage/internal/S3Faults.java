package dev.footfall.storage.internal;

import static java.net.HttpURLConnection.HTTP_FORBIDDEN;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.util.stream.Collectors.joining;

import dev.footfall.source.UnusableInputException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.s3.model.NoSuchBucketException;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** Words the failures of the S3 client for a user. */
final class S3Faults {
  /**
   * In the message of the SDK's chain of sign-ins, one that a user may have set up, and its fault.
   */
  private static final Pattern SIGN_IN =
      Pattern.compile(
          "(?s)(WebIdentityToken|Profile|Container|InstanceProfile)CredentialsProvider\\(.*?\\): (.*?)(?=, \\w+Provider\\(|]$)");

  private S3Faults() {}

  /** The HTTP status of a server's refusal; else 0. */
  static int statusOf(@Nullable Throwable failure) {
    return failure instanceof S3Exception refusal ? refusal.statusCode() : 0;
  }

  /** Gives the fault to throw, or throws it if the user can mend it. */
  static IOException explain(String bucket, String path, SdkException failure) {
    String message = String.valueOf(failure.getMessage());
    if (failure instanceof NoSuchBucketException) {
      throw new UnusableInputException(
          "There is no S3 bucket " + bucket + ". Create it, or check the address.", failure);
    } else if (statusOf(failure) == HTTP_NOT_FOUND) {
      return new NoSuchFileException(path);
    } else if (statusOf(failure) == HTTP_FORBIDDEN) {
      throw refused(path, failure);
    } else if (message.startsWith("Unable to load credentials")) {
      throw new UnusableInputException(
          "No AWS credentials were found for "
              + path
              + ". Set AWS_PROFILE, or AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY; for an SSO profile, run aws sso login."
              + reasons(message),
          failure);
    }
    return new IOException("S3 failed on " + path + ": " + message, failure);
  }

  static UnusableInputException refused(String path, Throwable cause) {
    return new UnusableInputException(
        "S3 refused access to " + path + ". Check the credentials and their rights.", cause);
  }

  private static String reasons(String message) {
    return SIGN_IN
        .matcher(message.substring(message.indexOf(" : [") + 1))
        .results()
        .map(
            // The SDK follows some reasons with a list of every profile.
            tried ->
                "\n  "
                    + tried.group(1)
                    + ": "
                    + tried.group(2).replaceFirst("(?s): Profile(File)?\\(.*", ""))
        .collect(joining());
  }
}
