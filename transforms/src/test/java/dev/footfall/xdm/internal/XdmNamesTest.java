package dev.footfall.xdm.internal;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class XdmNamesTest {
  @ParameterizedTest
  @CsvSource({
    "xdm:timestamp, timestamp",
    "URL, URL",
    "@id, _id",
    "schema:latitude, _schema.latitude",
    "https://ns.adobe.com/vendorA/product/stockNumber, _vendorA.product.stockNumber",
    "https://ns.adobe.com/xdm/channels/application, _channels.application"
  })
  void aNameBecomesItsPlainPath(String name, String path) {
    assertThat(XdmNames.plainPath(name), contains(path.split("\\.")));
  }
}
