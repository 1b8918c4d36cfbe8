package dev.footfall.storage.internal;

import com.google.common.math.LongMath;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.RoundingMode;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.input.BoundedInputStream;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import software.amazon.awssdk.services.s3.model.PutObjectRequest;

/**
 * Writes one object, in parts if it is large: a single put or copy stops at 5 GB.
 *
 * @param target the object's place, storage class and encryption
 * @param partBytes the size above which it goes in parts, and that of each
 */
record S3Writes(S3Client s3, PutObjectRequest target, long partBytes) {
  private static final String BINARY = "application/octet-stream";
  private static final long SMALLEST_PART_BYTES = 5 << 20;
  private static final int MOST_PARTS = 10_000;

  private record Part(String upload, int number, long start, long length) {}

  /** Sends a part, and gives its ETag. */
  private interface PartSender {
    String send(Part part);
  }

  void upload(FileChannel file, long size) {
    if (size <= partBytes) {
      s3.putObject(target, bodyOf(file, 0, size));
      return;
    }
    inParts(
        size,
        part ->
            s3.uploadPart(
                    put ->
                        put.bucket(target.bucket())
                            .key(target.key())
                            .uploadId(part.upload())
                            .partNumber(part.number()),
                    bodyOf(file, part.start(), part.length()))
                .eTag());
  }

  void copy(String bucket, String key, long size) {
    if (size <= partBytes) {
      s3.copyObject(
          copy ->
              copy.sourceBucket(bucket)
                  .sourceKey(key)
                  .destinationBucket(target.bucket())
                  .destinationKey(target.key())
                  .storageClass(target.storageClassAsString())
                  .serverSideEncryption(target.serverSideEncryptionAsString())
                  .ssekmsKeyId(target.ssekmsKeyId())
                  .bucketKeyEnabled(target.bucketKeyEnabled()));
      return;
    }
    inParts(
        size,
        part ->
            s3.uploadPartCopy(
                    copy ->
                        copy.sourceBucket(bucket)
                            .sourceKey(key)
                            .copySourceRange(
                                "bytes=" + part.start() + "-" + (part.start() + part.length() - 1))
                            .destinationBucket(target.bucket())
                            .destinationKey(target.key())
                            .uploadId(part.upload())
                            .partNumber(part.number()))
                .copyPartResult()
                .eTag());
  }

  private void inParts(long size, PartSender sender) {
    long step =
        Math.max(
            Math.max(partBytes, SMALLEST_PART_BYTES),
            LongMath.divide(size, MOST_PARTS, RoundingMode.UP));
    String upload =
        s3.createMultipartUpload(
                begin ->
                    begin
                        .bucket(target.bucket())
                        .key(target.key())
                        .contentType(BINARY)
                        .storageClass(target.storageClassAsString())
                        .serverSideEncryption(target.serverSideEncryptionAsString())
                        .ssekmsKeyId(target.ssekmsKeyId())
                        .bucketKeyEnabled(target.bucketKeyEnabled()))
            .uploadId();
    try {
      List<CompletedPart> parts = new ArrayList<>();
      for (long start = 0; start < size; start += step) {
        Part part = new Part(upload, parts.size() + 1, start, Math.min(step, size - start));
        parts.add(
            CompletedPart.builder().partNumber(part.number()).eTag(sender.send(part)).build());
      }
      s3.completeMultipartUpload(
          end ->
              end.bucket(target.bucket())
                  .key(target.key())
                  .uploadId(upload)
                  .multipartUpload(whole -> whole.parts(parts)));
    } catch (RuntimeException e) {
      abort(upload, e);
      throw e;
    }
  }

  /** The parts of an unfinished upload are in no listing, but are paid for. */
  private void abort(String upload, RuntimeException failure) {
    try {
      s3.abortMultipartUpload(
          abort -> abort.bucket(target.bucket()).key(target.key()).uploadId(upload));
    } catch (SdkException e) {
      failure.addSuppressed(e);
    }
  }

  /** The client reads it again for each try. */
  private static RequestBody bodyOf(FileChannel file, long start, long length) {
    return RequestBody.fromContentProvider(() -> read(file, start, length), length, BINARY);
  }

  private static InputStream read(FileChannel file, long start, long length) {
    try {
      return BoundedInputStream.builder()
          .setInputStream(Channels.newInputStream(file.position(start)))
          .setMaxCount(length)
          .setPropagateClose(false)
          .get();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
