package dev.footfall.visitors.internal;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.export.internal.VisitorRecords;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Gives a device's facts to their people. A line goes by its conversion, a section by its session.
 */
final class DeviceFacts implements VisitorRecords.Fold {
  private static final Fact[] FACTS = Fact.values();

  private final String account;
  private final @Nullable String device;
  private final Consumer<Encoder> out;
  private final Encoder body = new Encoder();
  private final Encoder record = new Encoder();
  private final Set<String> people = new HashSet<>();
  private @Nullable String ofLatestSession;
  private @Nullable String latestSale;
  private @Nullable String ofLatestSale;

  DeviceFacts(String account, @Nullable String device, Consumer<Encoder> out) {
    this.account = account;
    this.device = device;
    this.out = out;
  }

  @Override
  public void add(Decoder in) {
    Fact fact = FACTS[in.readByte()];
    body.clear();
    switch (fact) {
      case ORDER -> send(fact, in.readNullableString());
      case LINE -> addLine(in.readString(), in);
      case ACTIVITY -> addActivity(in);
      case SESSIONLESS -> {
        copyLongs(3, in);
        send(fact, in.readNullableString());
      }
      case DEVICE -> throw new IllegalStateException("only a person has devices");
    }
  }

  private void addLine(String conversionId, Decoder in) {
    if (!in.readBoolean()) {
      latestSale = in.readBoolean() ? null : conversionId;
      ofLatestSale = in.readNullableString();
    } else if (conversionId.equals(latestSale)) {
      send(Fact.ORDER, ofLatestSale);
    }
  }

  private void addActivity(Decoder in) {
    body.writeFixedLong(in.readFixedLong());
    boolean isSection = in.readBoolean();
    body.writeBoolean(isSection);
    if (isSection) {
      body.writeFixedLong(in.readFixedLong());
      body.writeString(in.readString());
    } else {
      copyLongs(5, in);
      ofLatestSession = in.readNullableString();
    }
    send(Fact.ACTIVITY, ofLatestSession);
  }

  private void copyLongs(int count, Decoder in) {
    for (int i = 0; i < count; i++) {
      body.writeLong(in.readLong());
    }
  }

  @Override
  public void end() {
    if (device != null) {
      body.clear();
      body.writeString(device);
      people.forEach(person -> write(Fact.DEVICE, person));
    }
  }

  private void send(Fact fact, @Nullable String person) {
    if (person != null) {
      if (device != null) {
        people.add(person);
      }
      write(fact, person);
    }
  }

  private void write(Fact fact, String person) {
    VisitorRecords.begin(account, person, record);
    record.writeByte(fact.ordinal());
    record.writeRaw(body.array(), 0, body.size());
    out.accept(record);
  }
}
