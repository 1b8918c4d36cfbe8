/** A person's chosen events in order, on all their devices: what funnels and retention count. */
package dev.footfall.trail.internal;
