/**
 * Footfall's own tables: the definition of each, and the closing of days, where totals meet spend.
 */
package dev.footfall.schema.internal;
