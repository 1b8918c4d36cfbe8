package dev.footfall.options;

import dev.footfall.options.internal.FlagGroup;
import org.apache.beam.sdk.options.Default;
import org.apache.beam.sdk.options.Description;
import org.jspecify.annotations.Nullable;

/** The flags of {@code serve}. */
@FlagGroup(title = FlagGroup.USUAL, flags = "input httpPort thriftPort")
@FlagGroup(title = "Access", flags = "bind tokens maxConnections")
@FlagGroup(title = "The report", flags = "steps window")
public interface ServeOptions extends StoreOptions {
  @Description(
      "The port of HTTP; 0 takes a free one. With neither port named, HTTP has 8080 and Thrift 9090.")
  @Nullable Integer getHttpPort();

  void setHttpPort(Integer value);

  @Description(
      "The port of Thrift, with the binary protocol and framed transport; 0 takes a free one.")
  @Nullable Integer getThriftPort();

  void setThriftPort(Integer value);

  @Description("The address to listen on. Any beyond loopback needs --tokens. Default: 127.0.0.1.")
  @Default.String("127.0.0.1")
  String getBind();

  void setBind(String value);

  @Description(
      "A JSON file of the tokens that clients must show: {\"tokens\": [{\"token\": \"...\", \"accounts\": [\"shop\"]}]}. One with no accounts may read all.")
  @Nullable String getTokens();

  void setTokens(String value);

  @Description("How many connections each port keeps open. More are refused. Default: 512.")
  @Default.Integer(512)
  int getMaxConnections();

  void setMaxConnections(int value);

  @Description("How long a listing of --input is used before the next. Default: 1s.")
  @Default.String("1s")
  String getRefresh();

  void setRefresh(String value);

  @Description(
      "The steps of the report's funnel, written as for funnel. Default: product view, cart, checkout, order.")
  @Nullable String getSteps();

  void setSteps(String value);

  @Description("How long after the first of those steps the others may come. Default: 1d.")
  @Nullable String getWindow();

  void setWindow(String value);
}
