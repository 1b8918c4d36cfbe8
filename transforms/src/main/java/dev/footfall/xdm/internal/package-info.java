/**
 * Reads Adobe Experience Platform's ExperienceEvents (XDM) as events, and chooses each one's
 * visitor and user among its identities.
 */
package dev.footfall.xdm.internal;
