package dev.footfall.storage.internal;

import static java.net.HttpURLConnection.HTTP_CONFLICT;
import static java.net.HttpURLConnection.HTTP_FORBIDDEN;
import static java.net.HttpURLConnection.HTTP_PRECON_FAILED;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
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
import java.time.Duration;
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
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.beam.sdk.io.aws2.options.S3Options;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.output.ProxyOutputStream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.GetObjectRequest;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.ObjectIdentifier;
import software.amazon.awssdk.services.s3.model.PutObjectRequest;
import software.amazon.awssdk.services.s3.model.S3Error;

/** Objects in S3 or a server that speaks its protocol. */
final class S3Storage implements Storage {
  /** With the job's own client. */
  static final S3Storage INSTANCE = new S3Storage(null);

  private static final int MOST_DELETES = 1000;
  private static final int CALLS_AT_ONCE = 16;
  private static final int MOST_TRIES = 6;
  private static final Duration FIRST_PAUSE = Duration.ofMillis(100);

  private final @Nullable S3Client another;

  /** With another party's client, to which the job's flags for new objects do not apply. */
  S3Storage(@Nullable S3Client another) {
    this.another = another;
  }

  @Override
  public InputStream openAt(String path, long offset) throws IOException {
    return new S3Download(
        path,
        offset,
        range ->
            fetch(
                path,
                s3 -> s3.getObject(get -> range.accept(get.bucket(bucket(path)).key(key(path))))));
  }

  @Override
  public SeekableByteChannel openSeekable(String path) throws IOException {
    HeadObjectResponse head = head(path);
    GetObjectRequest.Builder get =
        GetObjectRequest.builder().bucket(bucket(path)).key(key(path)).ifMatch(head.eTag());
    // The client retries a broken answer when it is asked for the whole of it.
    return new S3Ranges(
        head.contentLength(),
        range ->
            fetch(path, s3 -> s3.getObjectAsBytes(get.range(range).build())).asByteArrayUnsafe());
  }

  private HeadObjectResponse head(String path) throws IOException {
    return fetch(path, s3 -> s3.headObject(get -> get.bucket(bucket(path)).key(key(path))));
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
    long size = spool.size();
    write(path, path, target -> target.upload(spool, size));
  }

  private void write(String path, String blamed, Consumer<S3Writes> how) throws IOException {
    long partBytes = S3Clients.options().getS3UploadBufferSizeBytes();
    call(
        blamed,
        s3 -> {
          how.accept(new S3Writes(s3, putOf(path).build(), partBytes));
          return path;
        });
  }

  @Override
  public boolean createIfAbsent(String path, byte[] content) throws IOException {
    PutObjectRequest put = putOf(path).ifNoneMatch("*").build();
    for (int tries = 1; ; tries++) {
      try {
        call(path, s3 -> s3.putObject(put, RequestBody.fromBytes(content)));
        return true;
      } catch (IOException e) {
        int status = S3Faults.statusOf(e.getCause());
        if (status == HTTP_PRECON_FAILED) {
          // The client retries, so the object in the way may be our own first try.
          return Arrays.equals(read(path), content);
        } else if (status != HTTP_CONFLICT || tries == MOST_TRIES) {
          throw e;
        }
        pause(tries); // Another write of the key is under way, and may yet fail.
      }
    }
  }

  @Override
  public Optional<InputFile> find(String path) throws IOException {
    if (key(path).isEmpty()) {
      return Optional.empty();
    }
    try {
      HeadObjectResponse head = head(path);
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
    long size = find(from).orElseThrow(() -> new NoSuchFileException(from)).size();
    write(to, from, target -> target.copy(bucket(from), key(from), size));
    call(from, s3 -> s3.deleteObject(delete -> delete.bucket(bucket(from)).key(key(from))));
  }

  @Override
  public void delete(Collection<String> paths) throws IOException {
    for (List<String> batch : Iterables.partition(paths, MOST_DELETES)) {
      delete(bucket(batch.get(0)), Lists.transform(batch, S3Storage::key), 1);
    }
  }

  /** A bulk delete succeeds even if some keys fail, so the client does not retry those. */
  private void delete(String bucket, List<String> keys, int tries) throws IOException {
    String root = "s3://" + bucket + "/";
    List<ObjectIdentifier> objects =
        keys.stream().map(key -> ObjectIdentifier.builder().key(key).build()).toList();
    List<S3Error> errors =
        call(
                root + keys.get(0),
                s3 ->
                    s3.deleteObjects(
                        delete -> delete.bucket(bucket).delete(what -> what.objects(objects))))
            .errors();
    if (errors.isEmpty()) {
      return;
    }
    S3Error first = errors.get(0);
    IOException failure =
        new IOException("S3 could not delete " + root + first.key() + ": " + first.message());
    if ("AccessDenied".equals(first.code())) {
      throw S3Faults.refused(root + first.key(), failure);
    } else if (tries == MOST_TRIES) {
      throw failure;
    }
    pause(tries);
    delete(bucket, Lists.transform(errors, S3Error::key), tries + 1);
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
    } catch (SdkException e) {
      throw S3Faults.explain(bucket(path), path, e);
    }
  }

  /** To keys that are limited to a prefix, S3 may say of a missing object that it is forbidden. */
  private <T> T fetch(String path, Function<S3Client, T> request) throws IOException {
    try {
      return call(path, request);
    } catch (UnusableInputException e) {
      if (S3Faults.statusOf(e.getCause()) == HTTP_FORBIDDEN && isUnlisted(path)) {
        throw new NoSuchFileException(path);
      }
      throw e;
    }
  }

  /** Rights to a folder do not cover its own name, so then only what is below it can be listed. */
  private boolean isUnlisted(String path) throws IOException {
    for (String prefix : List.of(key(path), key(path) + "/")) {
      try {
        return call(
                path,
                s3 -> s3.listObjectsV2(list -> list.bucket(bucket(path)).prefix(prefix).maxKeys(1)))
            .contents()
            .stream()
            .noneMatch(object -> object.key().equals(key(path)));
      } catch (UnusableInputException e) {
        if (S3Faults.statusOf(e.getCause()) != HTTP_FORBIDDEN) {
          throw e;
        }
      }
    }
    return false;
  }

  private static void pause(int tries) {
    Uninterruptibles.sleepUninterruptibly(FIRST_PAUSE.multipliedBy(1L << (tries - 1)));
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

  private static String bucket(String path) {
    return path.substring("s3://".length()).replaceFirst("(?s)/.*", "");
  }

  private static String key(String path) {
    return path.replaceFirst("^s3://[^/]*/?", "");
  }
}
