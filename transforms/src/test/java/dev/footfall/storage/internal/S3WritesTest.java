package dev.footfall.storage.internal;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.endsWith;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.footfall.testing.internal.server.S3Server;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import org.apache.beam.sdk.io.aws2.options.S3Options;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;

class S3WritesTest {
  private static final int PART_BYTES = 5 << 20;

  @Test
  void aLargeObjectIsPutAndMovedInParts(@TempDir Path data) throws Exception {
    assumeTrue(S3Server.isInstalled(), "SeaweedFS is not installed; .ci/run shows how");
    byte[] content = new byte[2 * PART_BYTES + 1];
    new Random(1).nextBytes(content);
    try (S3Server server = S3Server.start(data)) {
      String bucket = server.createBucket("large");
      S3Options options = PipelineOptionsFactory.as(S3Options.class);
      options.setEndpoint(URI.create(server.endpoint()));
      options.setS3UploadBufferSizeBytes(PART_BYTES);
      options.setS3StorageClass("STANDARD_IA");
      S3Clients.configure(options);
      Storage storage = Storage.of(bucket);

      storage.write(bucket + "/draft", content);
      assertThat(head(server, "draft").eTag(), endsWith("-3\""));
      storage.move(bucket + "/draft", bucket + "/hits 1+1");

      assertThat(head(server, "hits 1+1").eTag(), endsWith("-3\""));
      assertThat(head(server, "hits 1+1").storageClassAsString(), is("STANDARD_IA"));
      assertThat(server.list(bucket), contains("hits 1+1"));
      assertArrayEquals(content, storage.read(bucket + "/hits 1+1"));

      try (SeekableByteChannel ranges = storage.openSeekable(bucket + "/hits 1+1")) {
        InputStream in = Channels.newInputStream(ranges.position(PART_BYTES));
        assertArrayEquals(
            Arrays.copyOfRange(content, PART_BYTES, content.length), in.readAllBytes());
        storage.write(bucket + "/hits 1+1", new byte[PART_BYTES]);
        ranges.position(0);
        assertThrows(IOException.class, in::read, "two versions of the object were mixed");
      }
    }
  }

  private static HeadObjectResponse head(S3Server server, String key) {
    return server.client().headObject(head -> head.bucket("large").key(key));
  }
}
