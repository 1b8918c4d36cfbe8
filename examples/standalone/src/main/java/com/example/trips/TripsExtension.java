package com.example.trips;

import dev.footfall.engine.Extension;
import dev.footfall.fold.FoldKey;
import dev.footfall.fold.Rule;
import dev.footfall.table.TableDefinition;
import java.util.List;

/** Adds the table {@code trips} to {@code analyze}. {@code META-INF/services} names this class. */
public record TripsExtension() implements Extension {
  @Override
  public List<Rule> rules(FoldKey stage) {
    return stage == FoldKey.VISITOR ? List.of(new FindTrips()) : List.of();
  }

  @Override
  public List<TableDefinition> tables() {
    return List.of(
        TableDefinition.of("trips", FindTrips.TRIPS)
            .onDay(Trip::date)
            .account(trip -> trip.visitor().account())
            .visitorId(trip -> trip.visitor().id())
            .integer("views", Trip::views)
            .flag("converted", Trip::converted)
            .build());
  }
}
