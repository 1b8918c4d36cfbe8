package dev.footfall.ingest.internal;

import dev.footfall.ingest.message.internal.BadMessageException;
import dev.footfall.ingest.message.internal.Fault;
import dev.footfall.ingest.message.internal.Message;
import dev.footfall.ingest.message.internal.MessageReader;
import dev.footfall.ingest.message.internal.Router;
import dev.footfall.kafka.internal.RecordBatch;
import dev.footfall.kafka.internal.RecordProbe;
import java.io.IOException;
import java.util.Optional;

/** Takes any message that is well formed. One of an unknown tenant is rightly a dead letter. */
final class MessageProbe implements RecordProbe {
  private final MessageReader reader;
  private final Router router;

  MessageProbe(IngestPlan plan) throws IOException {
    this.reader = new MessageReader(plan.syntax());
    this.router = new Router(Worker.of(plan).catalogs);
  }

  @Override
  public Optional<String> faultOf(String topic, RecordBatch.Entry record) {
    byte[] value = record.value();
    int size = value == null ? 0 : value.length;
    try {
      reader.read(new Message(topic, record.offset(), value, size, record.headers(), 0), router);
      return Optional.empty();
    } catch (BadMessageException bad) {
      return Optional.ofNullable(bad.fault() == Fault.MALFORMED ? bad.getMessage() : null);
    }
  }

  @Override
  public String advice() {
    return "Check --input and --format; Avro and Protobuf are not read. The command goes on once the topic has a message.";
  }
}
