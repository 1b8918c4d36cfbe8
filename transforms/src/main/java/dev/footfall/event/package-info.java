/**
 * The event that every format is read into, and its encoding, whose bytes sort in the order that
 * rules need.
 */
package dev.footfall.event;
