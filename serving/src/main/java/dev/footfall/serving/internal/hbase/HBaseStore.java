package dev.footfall.serving.internal.hbase;

import dev.footfall.serving.internal.store.Store;
import dev.footfall.source.UnusableInputException;
import java.io.IOException;
import org.apache.commons.io.IOUtils;

/**
 * A table that {@code publish} has loaded. A publish deletes cells only after it has replaced the
 * head, so an answer is whole if the head is still the same once it has been read.
 */
public final class HBaseStore implements Store {
  private final StoreTable table;
  private volatile HBaseSnapshot snapshot;

  public HBaseStore(StoreAddress address) throws IOException {
    this.table = StoreTable.reach(address);
    try {
      TableSetup.check(table);
      this.snapshot = latest();
    } catch (IOException | RuntimeException e) {
      IOUtils.closeQuietly(table);
      throw e;
    }
  }

  private HBaseSnapshot latest() throws IOException {
    Head head = table.head();
    if (head.id().isEmpty()) {
      throw new UnusableInputException(
          "Nothing is published at " + table.address() + ". Run publish to its end first.");
    }
    return new HBaseSnapshot(table, head);
  }

  @Override
  public <T> T read(Question<T> question) throws IOException {
    while (true) {
      HBaseSnapshot asked = snapshot;
      try {
        T answer = question.ask(asked);
        if (isLatest(asked)) {
          return answer;
        }
      } catch (RuntimeException refusal) {
        if (isLatest(asked)) {
          throw refusal;
        }
      }
      snapshot = latest();
    }
  }

  private boolean isLatest(HBaseSnapshot asked) throws IOException {
    return table.headId().equals(asked.headId());
  }

  @Override
  public void close() throws IOException {
    table.close();
  }
}
