/**
 * Fetches addresses from the hosts that were named, at the pace and within the rules that each host
 * asks for.
 */
package dev.footfall.products.web.internal;
