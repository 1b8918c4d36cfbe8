package dev.footfall.trail.internal;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import java.util.ArrayList;
import java.util.List;

/**
 * The part of one device's trail that is one user's.
 *
 * @param firstLogin when the user first signed in on the device
 */
public record Share(String user, long firstLogin, String device, List<Moment> trail) {
  /** The first login of rows that have no visitor, and so count as no device. */
  static final long NO_DEVICE = Long.MIN_VALUE;

  /** This share, as that of rows with no visitor. */
  public Share ofNoDevice() {
    return new Share(user, NO_DEVICE, device, trail);
  }

  /** Writes all but the user, so that one user's shares sort by their first logins. */
  public void encode(Encoder out) {
    out.writeFixedLong(firstLogin ^ Long.MIN_VALUE);
    out.writeString(device);
    Moment.encode(trail, out);
  }

  /** Reads what {@link #encode} wrote. */
  public static Share decode(String user, Decoder in) {
    Share share =
        new Share(user, in.readFixedLong() ^ Long.MIN_VALUE, in.readString(), new ArrayList<>());
    Moment.decode(in, share.trail);
    return share;
  }
}
