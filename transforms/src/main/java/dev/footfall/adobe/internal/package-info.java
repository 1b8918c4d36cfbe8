/**
 * Reads Adobe Analytics' data feeds: finds deliveries, checks them against their manifests, and
 * turns hits into events by Adobe's own rules.
 */
package dev.footfall.adobe.internal;
