package dev.footfall.storage.internal;

import static java.util.Objects.requireNonNull;

import java.net.URI;
import org.apache.beam.sdk.io.aws2.options.S3Options;
import org.apache.beam.sdk.io.aws2.s3.DefaultS3ClientBuilderFactory;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.LegacyMd5Plugin;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;

/** This process's S3 client, built by Beam's AWS module from the pipeline's options. */
public final class S3Clients {
  private static @Nullable PipelineOptions options;
  private static @Nullable S3Client client;

  private S3Clients() {}

  /** Says which options to build the client from, if one is ever needed. */
  public static synchronized void configure(PipelineOptions pipelineOptions) {
    if (options == null || options.getOptionsId() != pipelineOptions.getOptionsId()) {
      options = pipelineOptions;
      client = null;
    }
  }

  static synchronized S3Options options() {
    return requireNonNull(options, "S3 is not configured").as(S3Options.class);
  }

  /** For a process that runs part of a job but none of its steps, and so has no options. */
  public static synchronized void configureIfUnset(@Nullable URI endpoint, String region) {
    if (options == null) {
      S3Options s3 = PipelineOptionsFactory.as(S3Options.class);
      s3.setEndpoint(endpoint);
      s3.setAwsRegion(Region.of(region));
      options = s3;
    }
  }

  /**
   * A new client for another party's bucket, which the caller closes. What is null is the job's
   * own.
   */
  @SuppressWarnings("UnnecessaryMethodReference")
  public static S3Client open(
      @Nullable String endpoint,
      @Nullable String region,
      @Nullable AwsCredentialsProvider credentials) {
    S3Options s3 = options();
    S3ClientBuilder builder = builder(endpoint == null ? s3.getEndpoint() : URI.create(endpoint));
    if (region != null) {
      builder.region(Region.of(region));
    }
    // Closing a client closes its provider, and the job's own is shared.
    AwsCredentialsProvider provider =
        credentials == null ? s3.getAwsCredentialsProvider() : credentials;
    return builder.credentialsProvider(provider::resolveCredentials).build();
  }

  static synchronized S3Client get() {
    if (client == null) {
      client = builder(options().getEndpoint()).build();
    }
    return client;
  }

  private static S3ClientBuilder builder(@Nullable URI endpoint) {
    S3ClientBuilder builder =
        new DefaultS3ClientBuilderFactory()
            .createBuilder(options())
            .crossRegionAccessEnabled(true)
            // The SDK's own checksums break uploads in parts that do not name one at their start,
            // and many servers other than Amazon's do not know them.
            .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
            .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED);
    // Those servers rarely have a host name for each bucket, and want MD5 on a bulk delete.
    return endpoint == null
        ? builder
        : builder
            .endpointOverride(endpoint)
            .forcePathStyle(true)
            .addPlugin(LegacyMd5Plugin.create());
  }
}
