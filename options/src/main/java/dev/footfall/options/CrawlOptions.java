package dev.footfall.options;

import dev.footfall.options.internal.FlagGroup;
import java.util.List;
import org.apache.beam.sdk.options.Description;
import org.jspecify.annotations.Nullable;

/** The flags of {@code crawl}. */
@FlagGroup(title = FlagGroup.USUAL, flags = "input output include")
@FlagGroup(title = "Pages and products", flags = "hosts exclude selectors account refetch prune")
@FlagGroup(title = "Pace", flags = "delay timeout maxWait timeLimit workers crawlerName")
public interface CrawlOptions extends InputOptions {
  @Override
  @Description(
      "The address of a sitemap, a site or a page; a sitemap file or a file of URLs; or a folder that analyze wrote. May repeat.")
  @Nullable List<String> getInput();

  @Description(
      "A folder or s3:// address, in which products/ is brought up to date. If analyze wrote it, its events give the product ids.")
  @Nullable String getOutput();

  void setOutput(String value);

  @Description(
      "Hosts that may be called, such as shop.example,*.shop.example,localhost:8080. Those of an --input address or an --include pattern always may; those in a file may unless this is given.")
  @Nullable List<String> getHosts();

  void setHosts(List<String> value);

  @Description(
      "Fetch only pages that match one of these, such as https://shop.example/p/* or /p/*. May repeat.")
  @Nullable List<String> getInclude();

  void setInclude(List<String> value);

  @Description("Fetch no page that matches one of these. May repeat.")
  @Nullable List<String> getExclude();

  void setExclude(List<String> value);

  @Description("A JSON file of CSS selectors for each host, for what the pages' markup leaves out.")
  @Nullable String getSelectors();

  void setSelectors(String value);

  @Description("The products' account. Default: that of the events, else default.")
  @Nullable String getAccount();

  void setAccount(String value);

  @Description(
      "The rest between a host's answer and the next request to it, unless its robots.txt asks for more. Default: 250ms.")
  @Nullable String getDelay();

  void setDelay(String value);

  @Description("The most time for one request, its body included. Default: 30s.")
  @Nullable String getTimeout();

  void setTimeout(String value);

  @Description(
      "The longest Retry-After to wait for. A host that asks for more is left for the next crawl. Default: 2m.")
  @Nullable String getMaxWait();

  void setMaxWait(String value);

  @Description("When to stop fetching, and write what there is. Default: 24h.")
  @Nullable String getTimeLimit();

  void setTimeLimit(String value);

  @Description(
      "The User-Agent header, whose first word is the name in robots.txt. Default: Footfall.")
  @Nullable String getCrawlerName();

  void setCrawlerName(String value);

  @Description("Fetch every page, whether it has changed or not.")
  @Nullable Boolean getRefetch();

  void setRefetch(Boolean value);

  @Description("Drop the products of pages that the input no longer lists, or that are not found.")
  @Nullable Boolean getPrune();

  void setPrune(Boolean value);

  @Description("How many workers share the hosts. Default: one for every 128 hosts.")
  @Nullable Integer getWorkers();

  void setWorkers(Integer value);
}
