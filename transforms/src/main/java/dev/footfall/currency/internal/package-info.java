/** Converts amounts to the reporting currency, by each day's rates. */
package dev.footfall.currency.internal;
