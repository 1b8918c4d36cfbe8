package com.example.trips;

import dev.footfall.codec.Codec;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.Visitor;
import java.time.LocalDate;

/**
 * A visitor's product views, up to a conversion or a day with no view.
 *
 * @param date the local day of the first view
 */
public record Trip(Visitor visitor, LocalDate date, int views, boolean converted) {
  static final Codec<Trip> CODEC = new TripCodec();

  private record TripCodec() implements Codec<Trip> {
    @Override
    public void encode(Trip trip, Encoder out) {
      Visitor.CODEC.encode(trip.visitor(), out);
      out.writeLong(trip.date().toEpochDay());
      out.writeLong(trip.views());
      out.writeBoolean(trip.converted());
    }

    @Override
    public Trip decode(Decoder in) {
      return new Trip(
          Visitor.CODEC.decode(in),
          LocalDate.ofEpochDay(in.readLong()),
          in.readInt(),
          in.readBoolean());
    }
  }
}
