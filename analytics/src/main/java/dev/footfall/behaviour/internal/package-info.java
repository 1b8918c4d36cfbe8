/** Funnels and retention from a folder's events: as a Beam job, or in this process. */
package dev.footfall.behaviour.internal;
