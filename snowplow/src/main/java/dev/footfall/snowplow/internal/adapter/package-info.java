/** Makes raw events of trackers' and webhooks' requests. */
package dev.footfall.snowplow.internal.adapter;
