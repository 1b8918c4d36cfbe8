/**
 * Finds journeys in a folder's touches and conversions, and shares credit among channels by Markov
 * chains and Shapley values.
 */
package dev.footfall.paths.internal;
