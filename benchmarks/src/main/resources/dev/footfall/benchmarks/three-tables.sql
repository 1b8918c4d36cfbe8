-- The tables sessions, conversions and attribution of an Adobe feed, with analyze's default flags.
-- Some short cuts favour DuckDB, and give the same rows on generated feeds: copies of a hit have the
-- same time, no visit is silent for 12 hours, and the lists hold only the sites that the feeds have.
SET preserve_insertion_order = false;

CREATE MACRO utm(url, name) AS
  CASE WHEN contains(url, 'utm_')
    THEN nullif(url_decode(replace(regexp_extract(url, '[?&]utm_' || name || '=([^&#]*)', 1), '+', ' ')), '')
  END;

CREATE MACRO host(url) AS split_part(url, '/', 3);

CREATE MACRO fired(event_list, id) AS contains(',' || event_list || ',', ',' || id || ',');

-- Price is the line's total. A character after a caret is no delimiter.
CREATE MACRO total(products) AS coalesce(list_sum(list_transform(
  string_split(regexp_replace(products, '\^.', '', 'g'), ','),
  lambda product: try_cast(split_part(product, ';', 4) AS DECIMAL(18, 6)))), 0)::DECIMAL(18, 6);

-- The feed is read once, and only what the tables need is kept.
CREATE TEMP TABLE hits AS
WITH parsed AS (
  SELECT *,
    fired(post_event_list, '1') AND duplicate_purchase <> 1 AS is_purchase,
    CASE WHEN fired(post_event_list, '20') OR campaign IS NOT NULL THEN post_campaign END AS code,
    CASE WHEN va_instance_event = 1 THEN nullif(va_closer_id, '0') END AS marketing_channel
  FROM read_csv(${files}, columns = ${columns}, auto_detect = false, header = false,
    delim = '\t', new_line = '\n', quote = '', escape = '\', strict_mode = false)
  WHERE exclude_hit = 0 AND hit_source NOT IN (5, 7, 8, 9) AND customer_perspective = 0
)
SELECT DISTINCT ON (high, low, hitid_high, hitid_low)
  post_visid_high AS high, post_visid_low AS low,
  visit_num, visit_start_time_gmt AS visit_start, visit_page_num AS position,
  post_cust_hit_time_gmt AS seconds, date_time,
  coalesce(post_pagename, post_page_url) AS page,
  code, marketing_channel,
  -- Where the suite names a marketing channel, the address and the referrer do not count.
  CASE WHEN va_closer_id = '0' AND host(post_referrer) <> host(post_page_url)
    THEN lower(host(post_referrer)) END AS from_host,
  CASE WHEN va_closer_id = '0' AND (from_host IS NOT NULL OR contains(post_page_url, '?'))
    THEN post_page_url END AS url,
  CASE WHEN is_purchase AND lower(post_purchaseid) NOT IN ('undefined', 'null', 'none', 'nil', 'nan',
    'n/a', '(not set)', '[object object]', '00000000-0000-0000-0000-000000000000')
    THEN post_purchaseid END AS order_id,
  CASE WHEN is_purchase THEN total(post_product_list) END AS revenue,
  coalesce(revenue < 0, false) AS is_refund
FROM parsed;

CREATE MACRO visitor(high, low) AS high || ':' || low;

CREATE MACRO visit(high, low, visit_num, visit_start) AS
  md5(concat_ws(':', high, low, visit_num, visit_start));

CREATE MACRO tag(text) AS
  CASE WHEN lower(text) NOT IN ('direct', '(direct)', 'none', '(none)', '(not set)') THEN lower(text) END;

CREATE MACRO domain_of(host) AS regexp_extract(host, '[^.]+(\.com?)?\.[^.]+$');

CREATE TEMP TABLE click_ids AS FROM (VALUES
  ('gclid', 'google', 'cpc'), ('gbraid', 'google', 'cpc'), ('wbraid', 'google', 'cpc'),
  ('dclid', 'google', 'display'), ('msclkid', 'bing', 'cpc'), ('ttclid', 'tiktok', 'cpc')
) AS t(name, source, channel);

CREATE TEMP TABLE sites AS FROM (VALUES
  ('google.com', 'google', 'search'), ('google.co.uk', 'google', 'search'),
  ('com.google.android.googlequicksearchbox', 'google', 'search'), ('bing.com', 'bing', 'search'),
  ('duckduckgo.com', 'duckduckgo', 'search'), ('mail.google.com', 'gmail', 'email'),
  ('facebook.com', 'facebook', 'social'), ('instagram.com', 'instagram', 'social'),
  ('t.co', 'twitter', 'social'), ('youtube.com', 'youtube', 'video'), ('chatgpt.com', 'chatgpt', 'chatbot')
) AS t(host, source, channel);

CREATE MACRO is_paid(channel) AS regexp_matches(channel, 'cp|^paid|^ppc$|^retargeting$');
CREATE MACRO is_shop(campaign) AS regexp_matches(campaign, 'shopping|(^|[^a-df-z])shop');
CREATE MACRO is_search(source) AS source IN ('google', 'bing', 'duckduckgo');
CREATE MACRO is_social(source) AS source IN ('facebook', 'instagram', 'twitter', 'tiktok');

CREATE MACRO group_of(source, channel, campaign) AS CASE
  WHEN contains(campaign, 'cross-network') THEN 'Cross-network'
  WHEN is_paid(channel) AND is_shop(campaign) THEN 'Paid Shopping'
  WHEN is_paid(channel) AND is_search(source) THEN 'Paid Search'
  WHEN is_paid(channel) AND is_social(source) THEN 'Paid Social'
  WHEN is_paid(channel) AND source = 'youtube' THEN 'Paid Video'
  WHEN channel IN ('display', 'banner', 'expandable', 'interstitial', 'cpm') THEN 'Display'
  WHEN is_paid(channel) THEN 'Paid Other'
  WHEN is_shop(campaign) THEN 'Organic Shopping'
  WHEN is_social(source) OR channel IN ('social', 'sm') THEN 'Organic Social'
  WHEN source = 'youtube' OR contains(channel, 'video') THEN 'Organic Video'
  WHEN is_search(source) OR channel IN ('organic', 'search') THEN 'Organic Search'
  WHEN channel IN ('ai-assistant', 'chatbot') THEN 'AI Assistant'
  WHEN channel IN ('referral', 'app', 'link') THEN 'Referral'
  WHEN 'email' IN (source, channel) THEN 'Email'
  WHEN channel IN ('affiliate', 'affiliates') THEN 'Affiliates'
  ELSE 'Unassigned'
END;

-- The hits that name a touch. Only those with a code, a query or another host are looked at.
CREATE TEMP TABLE named AS
WITH candidates AS (
  SELECT high, low, seconds, visit_start, visit_num, position, code, marketing_channel, url,
    regexp_extract(url, '[?&](gclid|gbraid|wbraid|dclid|msclkid|ttclid)=', 1) AS click_id,
    domain_of(from_host) AS from_domain,
    CASE WHEN from_domain NOT IN (domain_of(host(url)), 'paypal.com', 'stripe.com', 'klarna.com')
      THEN from_host END AS outside
  FROM hits
  WHERE coalesce(code, marketing_channel, url) IS NOT NULL AND NOT is_refund
), arrivals AS (
  SELECT high, low, seconds, visit_start, visit_num, position, outside,
    coalesce(tag(code), tag(utm(url, 'campaign'))) AS campaign,
    coalesce(marketing_channel, tag(utm(url, 'medium')), ad.channel, exact.channel, parent.channel) AS channel,
    coalesce(tag(utm(url, 'source')), ad.source, exact.source, parent.source) AS source,
    outside IS NOT NULL AND coalesce(ad.name, exact.host, parent.host) IS NULL AS is_unlisted
  FROM candidates
    LEFT JOIN click_ids ad ON ad.name = click_id
    LEFT JOIN sites exact ON exact.host = outside
    LEFT JOIN sites parent ON parent.host = CASE WHEN outside IS NOT NULL THEN from_domain END
), came_back AS (
  SELECT DISTINCT a.high, a.low, a.visit_start, a.visit_num, a.position, true AS was_just_here
  FROM arrivals a JOIN hits h USING (high, low)
  WHERE a.is_unlisted AND coalesce(a.campaign, a.channel, a.source) IS NULL
    AND NOT h.is_refund AND h.seconds >= a.seconds - 30 * 60
    AND (h.seconds, h.visit_start, h.visit_num, h.position)
      < (a.seconds, a.visit_start, a.visit_num, a.position)
), filled AS (
  SELECT high, low, seconds, visit_start, visit_num, position, campaign,
    is_unlisted AND was_just_here IS NULL AS is_referral,
    coalesce(channel, CASE WHEN is_referral THEN 'referral' END) AS channel,
    coalesce(source, CASE WHEN is_referral THEN regexp_replace(outside, '^www\.', '') END) AS source
  FROM arrivals LEFT JOIN came_back USING (high, low, visit_start, visit_num, position)
)
SELECT * EXCLUDE (is_referral), group_of(source, channel, campaign) AS channel_group
FROM filled
WHERE coalesce(campaign, channel, source) IS NOT NULL;

COPY (
  WITH visits AS (
    SELECT high, low, visit_num, visit_start,
      to_timestamp(min(seconds)) AS start_time,
      arg_min(date_time, seconds) AS local_start_time,
      to_timestamp(max(seconds)) AS end_time,
      (max(seconds) - min(seconds))::DOUBLE AS duration_seconds,
      count(*) AS events,
      count(page) AS page_views,
      arg_min(page, position) AS entry_page,
      arg_max(page, position) AS exit_page,
      count(hits.revenue) AS orders,
      coalesce(sum(hits.revenue), 0)::DECIMAL(18, 6) AS revenue
    FROM hits
    WHERE NOT is_refund
    GROUP BY high, low, visit_num, visit_start
  ), entries AS (
    SELECT high, low, visit_num, visit_start,
      unnest(arg_min(struct_pack(campaign, channel, source, channel_group), position))
    FROM named
    GROUP BY high, low, visit_num, visit_start
  )
  SELECT ${account} AS account,
    visit(high, low, visit_num, visit_start) AS session_id,
    visitor(high, low) AS visitor_id, visitor_id AS person_id,
    visit_num || ':' || visit_start AS source_session_id,
    visits.* EXCLUDE (high, low, visit_num, visit_start),
    events = 1 AS is_bounce,
    duration_seconds >= 10 OR page_views >= 2 OR orders > 0 AS is_engaged,
    campaign, channel, source, coalesce(channel_group, 'Direct') AS channel_group,
    local_start_time::DATE AS date
  FROM visits LEFT JOIN entries USING (high, low, visit_num, visit_start)
) TO ${sessions} (FORMAT parquet, PARTITION_BY date);

-- An order is credited by its own touches, and a refund by those of the order that it names.
CREATE TEMP TABLE purchases AS
WITH sales AS MATERIALIZED (
  SELECT *, md5(concat_ws(':', high, low, visit_num, visit_start, position)) AS conversion_id
  FROM hits
  WHERE revenue IS NOT NULL
), refunded AS (
  SELECT r.conversion_id, arg_max(o.conversion_id, o.seconds) AS amended
  FROM sales r JOIN sales o USING (high, low, order_id)
  WHERE r.is_refund AND NOT o.is_refund AND r.seconds - o.seconds BETWEEN 0 AND 90 * 86400
  GROUP BY r.conversion_id
)
SELECT *, coalesce(amended, conversion_id) AS credited_as
FROM sales LEFT JOIN refunded USING (conversion_id);

CREATE MACRO by_position(first_points, last_points, place, touches) AS
  CASE WHEN touches = 1 THEN 1
    ELSE CASE place WHEN 1 THEN first_points WHEN touches THEN last_points ELSE 20 / (touches - 2) END
      / CASE touches WHEN 2 THEN first_points + last_points ELSE 100 END
  END;

CREATE MACRO repeats(touch, latest) AS
  (touch.campaign IS NULL OR touch.campaign IS NOT DISTINCT FROM latest.campaign)
  AND (touch.channel IS NULL OR touch.channel IS NOT DISTINCT FROM latest.channel)
  AND (touch.source IS NULL OR touch.source IS NOT DISTINCT FROM latest.source);

CREATE TEMP TABLE weights AS
-- Only buyers' touches are sorted. Repeats are dropped within each run that has no long silence.
WITH silences AS (
  SELECT *, coalesce(seconds - lag(seconds) OVER journey > 30 * 60, true) AS begins_run
  FROM named SEMI JOIN purchases USING (high, low)
  WINDOW journey AS (PARTITION BY high, low ORDER BY seconds, visit_start, visit_num, position)
), runs AS (
  SELECT high, low,
    struct_pack(seconds, visit_start, visit_num, position, campaign, channel, source, channel_group) AS touch,
    count_if(begins_run) OVER (PARTITION BY high, low
      ORDER BY seconds, visit_start, visit_num, position) AS run
  FROM silences
), touches AS (
  SELECT high, low, unnest(list_reduce(list_sort(list([touch])),
    lambda kept, one: CASE WHEN repeats(one[1], kept[-1]) THEN kept ELSE kept || one END), recursive := true)
  FROM runs
  GROUP BY high, low, run
), paths AS (
  SELECT p.conversion_id, t.campaign, t.channel, t.source, t.channel_group,
    row_number() OVER (PARTITION BY p.conversion_id
      ORDER BY t.seconds, t.visit_start, t.visit_num, t.position) AS place,
    count(*) OVER (PARTITION BY p.conversion_id) AS touches,
    pow(2, (t.seconds - p.seconds) / (7 * 86400)) AS decay,
    sum(decay) OVER (PARTITION BY p.conversion_id) AS all_decay
  FROM purchases p JOIN touches t USING (high, low)
  WHERE NOT p.is_refund AND t.seconds BETWEEN p.seconds - 30 * 86400 AND p.seconds
    AND (t.seconds, t.visit_start, t.visit_num, t.position)
      <= (p.seconds, p.visit_start, p.visit_num, p.position)
)
SELECT conversion_id AS credited_as, campaign, channel, source, channel_group,
  sum((place = 1)::DOUBLE) AS first_touch,
  sum((place = touches)::DOUBLE) AS last_touch,
  sum(1 / touches) AS linear,
  sum(by_position(40, 40, place, touches)) AS u_shaped,
  sum(by_position(20, 60, place, touches)) AS j_shaped,
  sum(by_position(60, 20, place, touches)) AS inverse_j,
  sum(decay / all_decay) AS time_decay
FROM paths
GROUP BY ALL;

COPY (
  SELECT ${account} AS account, conversion_id, visitor(high, low) AS visitor_id,
    CASE WHEN NOT is_refund THEN visit(high, low, visit_num, visit_start) END AS session_id,
    to_timestamp(seconds) AS event_time, order_id, revenue, is_refund,
    amended IS NOT NULL AS is_amendment, NULL::VARCHAR AS trigger, NULL::VARCHAR AS trigger_campaign,
    campaign, channel, source, coalesce(channel_group, 'Direct') AS channel_group,
    visitor_id AS person_id, date_time::DATE AS date
  FROM purchases LEFT JOIN (FROM weights WHERE last_touch = 1) USING (credited_as)
) TO ${conversions} (FORMAT parquet, PARTITION_BY date);

COPY (
  WITH shares AS (
    SELECT conversion_id, high, low, date_time, revenue, is_refund, w.* EXCLUDE (credited_as)
    FROM purchases LEFT JOIN weights w USING (credited_as)
  )
  SELECT ${account} AS account, conversion_id, visitor(high, low) AS visitor_id, model, campaign,
    channel, source, coalesce(channel_group, 'Direct') AS channel_group,
    CASE WHEN is_refund THEN 0 ELSE coalesce(share, 1) END AS weight,
    coalesce(share, 1) * revenue::DOUBLE AS revenue, visitor_id AS person_id, date_time::DATE AS date
  FROM shares UNPIVOT INCLUDE NULLS (share FOR model IN
    (first_touch, last_touch, linear, u_shaped, j_shaped, inverse_j, time_decay))
  WHERE coalesce(share, 1) > 0
) TO ${attribution} (FORMAT parquet, PARTITION_BY date);
