package dev.footfall.serving.internal.hbase;

import dev.footfall.serving.internal.sketch.SketchMerger;
import dev.footfall.source.UnusableInputException;
import dev.footfall.storage.internal.Storage;
import java.io.IOException;
import org.apache.hadoop.hbase.DoNotRetryIOException;
import org.apache.hadoop.hbase.NamespaceNotFoundException;
import org.apache.hadoop.hbase.TableExistsException;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.CoprocessorDescriptorBuilder;
import org.apache.hadoop.hbase.client.TableDescriptor;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.jspecify.annotations.Nullable;

/** Makes a store's table, and tells it from other tables. */
public final class TableSetup {
  /** In place of a jar, takes the coprocessor off the table. */
  private static final String NO_COPROCESSOR = "none";

  private static final String VERSION_KEY = "footfall.store.version";

  private TableSetup() {}

  /** Refuses a table that is missing, is another program's, or is of a newer version. */
  static void check(StoreTable table) throws IOException {
    if (!table.exists()) {
      throw new UnusableInputException(
          "There is no table at " + table.address() + ". Run publish first, or check the name.");
    }
    String version = table.call(open -> open.getDescriptor()).getValue(VERSION_KEY);
    if (version == null) {
      throw new UnusableInputException(
          table.address() + " is not a table of Footfall's. Name another in --store.");
    } else if (!version.equals(Integer.toString(Layout.VERSION))) {
      throw new UnusableInputException(
          "%s has format version %s, and this Footfall reads %d. Upgrade Footfall."
              .formatted(table.address(), version, Layout.VERSION));
    }
  }

  /**
   * Creates the table if it is missing.
   *
   * @param jar where region servers find the coprocessor; null to leave that as it is
   */
  public static void prepare(StoreTable table, @Nullable String jar) throws IOException {
    try (Admin admin = table.admin()) {
      if (!table.exists()) {
        create(table, admin);
      }
      check(table);
      if (jar != null) {
        install(admin, admin.getDescriptor(table.name()), jar);
      }
    }
  }

  private static void create(StoreTable table, Admin admin) throws IOException {
    TableDescriptorBuilder descriptor =
        TableDescriptorBuilder.newBuilder(table.name())
            .setValue(VERSION_KEY, Integer.toString(Layout.VERSION));
    for (Layout.Family family : Layout.Family.values()) {
      descriptor.setColumnFamily(ColumnFamilyDescriptorBuilder.of(family.label()));
    }
    byte[][] splits =
        Layout.FIRST_CHARACTERS
            .chars()
            .skip(1)
            .mapToObj(first -> new byte[] {(byte) first})
            .toArray(byte[][]::new);
    try {
      admin.createTable(descriptor.build(), splits);
    } catch (TableExistsException expected) {
      // Another publish was first.
    } catch (NamespaceNotFoundException e) {
      throw new UnusableInputException(
          "HBase has no namespace "
              + table.name().getNamespaceAsString()
              + ". Create it, or leave it out of --store.",
          e);
    }
  }

  private static void install(Admin admin, TableDescriptor before, String jar) throws IOException {
    TableDescriptorBuilder after = TableDescriptorBuilder.newBuilder(before);
    if (before.hasCoprocessor(SketchMerger.CLASS_NAME)) {
      after.removeCoprocessor(SketchMerger.CLASS_NAME);
    }
    if (!jar.equals(NO_COPROCESSOR)) {
      after.setCoprocessor(
          CoprocessorDescriptorBuilder.newBuilder(SketchMerger.CLASS_NAME)
              .setJarPath(jar.contains(":") ? jar : "file://" + Storage.normalize(jar))
              .build());
    }
    try {
      // A change reopens every region.
      if (!after.build().equals(before)) {
        admin.modifyTable(after.build());
      }
    } catch (DoNotRetryIOException e) {
      throw new UnusableInputException(
          "HBase cannot load --coprocessor="
              + jar
              + ". Put footfall-coprocessor.jar where its master and every region server can read it.",
          e);
    }
  }
}
