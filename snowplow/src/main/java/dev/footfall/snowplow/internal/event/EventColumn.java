package dev.footfall.snowplow.internal.event;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The columns of an enriched event, in order. A number is the most characters of a text. */
public enum EventColumn {
  APP_ID(255),
  PLATFORM(255),
  ETL_TSTAMP(CellType.TIME),
  COLLECTOR_TSTAMP(CellType.TIME),
  DVCE_CREATED_TSTAMP(CellType.TIME),
  EVENT(128),
  EVENT_ID(36),
  TXN_ID(CellType.INTEGER),
  NAME_TRACKER(128),
  V_TRACKER(100),
  V_COLLECTOR(100),
  V_ETL(100),
  USER_ID(255),
  USER_IPADDRESS(128),
  USER_FINGERPRINT(128),
  DOMAIN_USERID(128),
  DOMAIN_SESSIONIDX(CellType.INTEGER),
  NETWORK_USERID(128),
  GEO_COUNTRY(2),
  GEO_REGION(3),
  GEO_CITY(75),
  GEO_ZIPCODE(15),
  GEO_LATITUDE(CellType.FLOAT),
  GEO_LONGITUDE(CellType.FLOAT),
  GEO_REGION_NAME(100),
  IP_ISP(100),
  IP_ORGANIZATION(128),
  IP_DOMAIN(128),
  IP_NETSPEED(100),
  PAGE_URL(4096),
  PAGE_TITLE(2000),
  PAGE_REFERRER(4096),
  PAGE_URLSCHEME(16),
  PAGE_URLHOST(255),
  PAGE_URLPORT(CellType.INTEGER),
  PAGE_URLPATH(3000),
  PAGE_URLQUERY(6000),
  PAGE_URLFRAGMENT(3000),
  REFR_URLSCHEME(16),
  REFR_URLHOST(255),
  REFR_URLPORT(CellType.INTEGER),
  REFR_URLPATH(6000),
  REFR_URLQUERY(6000),
  REFR_URLFRAGMENT(3000),
  REFR_MEDIUM(25),
  REFR_SOURCE(50),
  REFR_TERM(255),
  MKT_MEDIUM(255),
  MKT_SOURCE(255),
  MKT_TERM(255),
  MKT_CONTENT(500),
  MKT_CAMPAIGN(255),
  CONTEXTS(CellType.JSON),
  SE_CATEGORY(1000),
  SE_ACTION(1000),
  SE_LABEL(4096),
  SE_PROPERTY(1000),
  SE_VALUE(CellType.DECIMAL),
  UNSTRUCT_EVENT(CellType.JSON),
  TR_ORDERID(255),
  TR_AFFILIATION(255),
  TR_TOTAL(CellType.DECIMAL),
  TR_TAX(CellType.DECIMAL),
  TR_SHIPPING(CellType.DECIMAL),
  TR_CITY(255),
  TR_STATE(255),
  TR_COUNTRY(255),
  TI_ORDERID(255),
  TI_SKU(255),
  TI_NAME(255),
  TI_CATEGORY(255),
  TI_PRICE(CellType.DECIMAL),
  TI_QUANTITY(CellType.INTEGER),
  PP_XOFFSET_MIN(CellType.INTEGER),
  PP_XOFFSET_MAX(CellType.INTEGER),
  PP_YOFFSET_MIN(CellType.INTEGER),
  PP_YOFFSET_MAX(CellType.INTEGER),
  USERAGENT(1000),
  BR_NAME(50),
  BR_FAMILY(50),
  BR_VERSION(50),
  BR_TYPE(50),
  BR_RENDERENGINE(50),
  BR_LANG(255),
  BR_FEATURES_PDF(CellType.FLAG),
  BR_FEATURES_FLASH(CellType.FLAG),
  BR_FEATURES_JAVA(CellType.FLAG),
  BR_FEATURES_DIRECTOR(CellType.FLAG),
  BR_FEATURES_QUICKTIME(CellType.FLAG),
  BR_FEATURES_REALPLAYER(CellType.FLAG),
  BR_FEATURES_WINDOWSMEDIA(CellType.FLAG),
  BR_FEATURES_GEARS(CellType.FLAG),
  BR_FEATURES_SILVERLIGHT(CellType.FLAG),
  BR_COOKIES(CellType.FLAG),
  BR_COLORDEPTH(12),
  BR_VIEWWIDTH(CellType.INTEGER),
  BR_VIEWHEIGHT(CellType.INTEGER),
  OS_NAME(50),
  OS_FAMILY(50),
  OS_MANUFACTURER(50),
  OS_TIMEZONE(255),
  DVCE_TYPE(50),
  DVCE_ISMOBILE(CellType.FLAG),
  DVCE_SCREENWIDTH(CellType.INTEGER),
  DVCE_SCREENHEIGHT(CellType.INTEGER),
  DOC_CHARSET(128),
  DOC_WIDTH(CellType.INTEGER),
  DOC_HEIGHT(CellType.INTEGER),
  TR_CURRENCY(3),
  TR_TOTAL_BASE(CellType.DECIMAL),
  TR_TAX_BASE(CellType.DECIMAL),
  TR_SHIPPING_BASE(CellType.DECIMAL),
  TI_CURRENCY(3),
  TI_PRICE_BASE(CellType.DECIMAL),
  BASE_CURRENCY(3),
  GEO_TIMEZONE(64),
  MKT_CLICKID(128),
  MKT_NETWORK(64),
  ETL_TAGS(500),
  DVCE_SENT_TSTAMP(CellType.TIME),
  REFR_DOMAIN_USERID(128),
  REFR_DVCE_TSTAMP(CellType.TIME),
  DERIVED_CONTEXTS(CellType.JSON),
  DOMAIN_SESSIONID(128),
  DERIVED_TSTAMP(CellType.TIME),
  EVENT_VENDOR(1000),
  EVENT_NAME(1000),
  EVENT_FORMAT(128),
  EVENT_VERSION(128),
  EVENT_FINGERPRINT(128),
  TRUE_TSTAMP(CellType.TIME);

  public static final ImmutableList<EventColumn> ALL = ImmutableList.copyOf(values());
  private static final ImmutableMap<String, EventColumn> BY_LABEL =
      Maps.uniqueIndex(ALL, EventColumn::label);

  private final CellType type;
  private final int limit;

  EventColumn(int limit) {
    this.type = CellType.TEXT;
    this.limit = limit;
  }

  EventColumn(CellType type) {
    this.type = type;
    this.limit = Integer.MAX_VALUE;
  }

  public static @Nullable EventColumn named(String label) {
    return BY_LABEL.get(label);
  }

  public static Set<String> labels() {
    return BY_LABEL.keySet();
  }

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  public CellType type() {
    return type;
  }

  public int limit() {
    return limit;
  }
}
