/** Calls the HTTP services that a configuration names, within limits. */
package dev.footfall.snowplow.internal.http;
