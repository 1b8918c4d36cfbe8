/** Takes a record through every step of enrichment, with one set of resources in each process. */
package dev.footfall.snowplow.internal.chain;
