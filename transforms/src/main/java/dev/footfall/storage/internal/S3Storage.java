package dev.footfall.storage.internal;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.collect.Iterables;
import com.google.common.util.concurrent.Uninterruptibles;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.footfall.source.UnusableInputException;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.apache.beam.sdk.io.aws2.options.S3Options;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.apache.commons.io.output.ProxyOutputStream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.DeleteObjectsResponse;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.NoSuchBucketException;
import software.amazon.awssdk.services.s3.model.ObjectIdentifier;
import software.amazon.awssdk.services.s3.model.PutObjectRequest;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** Objects in S3 or a server that speaks its protocol. */
final class S3Storage implements Storage {
  /** With the job's own client. */
  static final S3Storage INSTANCE = new S3Storage(null);

  private static final String BINARY = "application/octet-stream";
  private static final int MOST_DELETES = 1000;
  private static final int CALLS_AT_ONCE = 16;
  private static final int FORBIDDEN = 403;
  private static final int NOT_FOUND = 404;
  private static final int CONFLICT = 409;
  private static final int PRECONDITION_FAILED = 412;

  private final @Nullable S3Client another;

  /** With another party's client, to which the job's flags for new objects do not apply. */
  S3Storage(@Nullable S3Client another) {
    this.another = another;
  }

  @Override
  public InputStream open(String path) throws IOException {
    return new S3Download(
        path,
        range ->
            call(
                path,
                s3 -> s3.getObject(get -> range.accept(get.bucket(bucket(path)).key(key(path))))));
  }

  @Override
  public SeekableByteChannel openSeekable(String path) throws IOException {
    FileChannel copy = ScratchFiles.open();
    try (InputStream in = open(path)) {
      in.transferTo(Channels.newOutputStream(copy));
      return copy.position(0);
    } catch (IOException | RuntimeException e) {
      copy.close();
      throw e;
    }
  }

  @Override
  public OutputStream create(String path) throws IOException {
    // Spooled to disk: an upload in parts would hold megabytes of heap for each open file.
    FileChannel spool = ScratchFiles.open();
    return new ProxyOutputStream(new BufferedOutputStream(Channels.newOutputStream(spool))) {
      @Override
      public void close() throws IOException {
        try (spool) {
          if (spool.isOpen()) {
            flush();
            upload(path, spool);
          }
        }
      }
    };
  }

  @Override
  public void put(String path, InputStream content) throws IOException {
    try (FileChannel spool = ScratchFiles.open()) {
      content.transferTo(Channels.newOutputStream(spool));
      upload(path, spool);
    }
  }

  private void upload(String path, FileChannel spool) throws IOException {
    RequestBody body = RequestBody.fromContentProvider(() -> rewind(spool), spool.size(), BINARY);
    call(path, s3 -> s3.putObject(putOf(path).build(), body));
  }

  @Override
  public boolean createIfAbsent(String path, byte[] content) throws IOException {
    try {
      call(
          path,
          s3 ->
              s3.putObject(
                  putOf(path)
                      .overrideConfiguration(call -> call.putHeader("If-None-Match", "*"))
                      .build(),
                  RequestBody.fromBytes(content)));
      return true;
    } catch (IOException e) {
      if (e.getCause() instanceof S3Exception refusal
          && (refusal.statusCode() == PRECONDITION_FAILED || refusal.statusCode() == CONFLICT)) {
        // The client retries, so the object in the way may be our own first try.
        return Arrays.equals(read(path), content);
      }
      throw e;
    }
  }

  @Override
  public Optional<InputFile> find(String path) throws IOException {
    if (key(path).isEmpty()) {
      return Optional.empty();
    }
    try {
      HeadObjectResponse head =
          call(path, s3 -> s3.headObject(get -> get.bucket(bucket(path)).key(key(path))));
      // Some servers answer for a folder as if it were an empty object.
      return head.contentLength() == 0 && !list(path).isEmpty()
          ? Optional.empty()
          : Optional.of(describe(path, head.contentLength(), head.lastModified()));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    }
  }

  @Override
  public List<InputFile> list(String folder) throws IOException {
    String prefix = key(folder).isEmpty() ? "" : key(folder) + "/";
    String root = "s3://" + bucket(folder) + "/";
    return call(
        folder,
        s3 ->
            s3
                .listObjectsV2Paginator(list -> list.bucket(bucket(folder)).prefix(prefix))
                .contents()
                .stream()
                .filter(object -> !object.key().endsWith("/"))
                .map(object -> describe(root + object.key(), object.size(), object.lastModified()))
                .sorted(Comparator.comparing(InputFile::path))
                .toList());
  }

  @Override
  public void move(String from, String to) throws IOException {
    if (find(from).isEmpty()) {
      throw new NoSuchFileException(from);
    }
    PutObjectRequest target = putOf(to).build();
    call(
        from,
        s3 ->
            s3.copyObject(
                copy ->
                    copy.sourceBucket(bucket(from))
                        .sourceKey(key(from))
                        .destinationBucket(target.bucket())
                        .destinationKey(target.key())
                        .storageClass(target.storageClassAsString())
                        .serverSideEncryption(target.serverSideEncryptionAsString())
                        .ssekmsKeyId(target.ssekmsKeyId())
                        .bucketKeyEnabled(target.bucketKeyEnabled())));
    call(from, s3 -> s3.deleteObject(delete -> delete.bucket(bucket(from)).key(key(from))));
  }

  @Override
  public void delete(Collection<String> paths) throws IOException {
    for (List<String> batch : Iterables.partition(paths, MOST_DELETES)) {
      String first = batch.get(0);
      List<ObjectIdentifier> keys =
          batch.stream().map(path -> ObjectIdentifier.builder().key(key(path)).build()).toList();
      DeleteObjectsResponse response =
          call(
              first,
              s3 ->
                  s3.deleteObjects(
                      delete -> delete.bucket(bucket(first)).delete(what -> what.objects(keys))));
      if (!response.errors().isEmpty()) {
        throw new IOException("S3 could not delete " + response.errors().get(0));
      }
    }
  }

  @Override
  public void deleteFolder(String folder) throws IOException {
    delete(list(folder).stream().map(InputFile::path).toList());
  }

  @Override
  public <T> void forEach(List<T> items, IOConsumer<T> step) throws IOException {
    ExecutorService pool = Executors.newFixedThreadPool(CALLS_AT_ONCE);
    try {
      List<Future<?>> steps = new ArrayList<>();
      items.forEach(item -> steps.add(pool.submit(() -> step.asConsumer().accept(item))));
      for (Future<?> pending : steps) {
        Uninterruptibles.getUninterruptibly(pending);
      }
    } catch (ExecutionException e) {
      if (e.getCause() instanceof UncheckedIOException failure) {
        throw requireNonNull(failure.getCause());
      }
      Throwables.throwIfUnchecked(requireNonNull(e.getCause()));
      throw new IOException(e);
    } finally {
      pool.shutdownNow();
    }
  }

  @CanIgnoreReturnValue
  private <T> T call(String path, Function<S3Client, T> request) throws IOException {
    try {
      return request.apply(another == null ? S3Clients.get() : another);
    } catch (NoSuchBucketException e) {
      throw new UnusableInputException(
          "There is no S3 bucket " + bucket(path) + ". Create it, or check the address.", e);
    } catch (SdkException e) {
      int status = e instanceof S3Exception refusal ? refusal.statusCode() : 0;
      if (status == NOT_FOUND) {
        throw new NoSuchFileException(path);
      }
      if (status == FORBIDDEN) {
        throw new UnusableInputException(
            "S3 refused access to " + path + ". Check the credentials and their rights.", e);
      }
      if (String.valueOf(e.getMessage()).startsWith("Unable to load credentials")) {
        throw new UnusableInputException(
            "No AWS credentials were found for "
                + path
                + ". Set AWS_PROFILE, or"
                + " AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.",
            e);
      }
      throw new IOException("S3 failed on " + path + ": " + e.getMessage(), e);
    }
  }

  /** A put with the storage class and the encryption that Beam's flags ask for. */
  private PutObjectRequest.Builder putOf(String path) {
    if (another != null) {
      return PutObjectRequest.builder().bucket(bucket(path)).key(key(path));
    }
    S3Options flags = S3Clients.options();
    return PutObjectRequest.builder()
        .bucket(bucket(path))
        .key(key(path))
        .storageClass(flags.getS3StorageClass())
        .serverSideEncryption(flags.getSSEAlgorithm())
        .ssekmsKeyId(flags.getSSEKMSKeyId())
        .bucketKeyEnabled(flags.getBucketKeyEnabled() ? true : null);
  }

  // A listing may give milliseconds where a single object's answer gives seconds.
  private static InputFile describe(String path, long size, Instant modified) {
    return new InputFile(path, size, modified.truncatedTo(ChronoUnit.SECONDS).toEpochMilli());
  }

  private static InputStream rewind(FileChannel spool) {
    try {
      return CloseShieldInputStream.wrap(Channels.newInputStream(spool.position(0)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String bucket(String path) {
    return path.substring("s3://".length()).replaceFirst("(?s)/.*", "");
  }

  private static String key(String path) {
    return path.replaceFirst("^s3://[^/]*/?", "");
  }
}
