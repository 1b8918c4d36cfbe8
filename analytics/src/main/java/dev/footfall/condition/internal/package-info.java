/** The conditions on columns of {@code events} by which funnels and retention choose events. */
package dev.footfall.condition.internal;
