-- GA4's export, unnested for two-tables.sql.
CREATE MACRO parameter(parameters, name) AS list_filter(parameters, lambda p: p.key = name)[1].value;

CREATE TEMP TABLE hits AS
SELECT user_pseudo_id AS visitor_id, user_id, parameter(event_params, 'ga_session_id').int_value AS session,
  make_timestamp(event_timestamp) AS at_time, event_name = 'page_view' AS is_view,
  parameter(event_params, 'page_title').string_value AS page,
  parameter(event_params, 'page_location').string_value AS url,
  parameter(event_params, 'page_referrer').string_value AS referrer,
  collected_traffic_source.manual_source AS source, collected_traffic_source.manual_medium AS channel,
  collected_traffic_source.manual_campaign_name AS campaign,
  CASE WHEN event_name IN ('purchase', 'refund') THEN ecommerce.transaction_id END AS order_id,
  coalesce(ecommerce.purchase_revenue, -ecommerce.refund_value)::DECIMAL(18, 6) AS revenue
FROM read_parquet(${file});
