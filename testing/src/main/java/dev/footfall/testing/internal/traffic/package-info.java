/** Makes up a shop's traffic from a seed. */
package dev.footfall.testing.internal.traffic;
