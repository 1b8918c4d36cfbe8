/** Names the site and kind of a referring address. */
package dev.footfall.referrer.internal;
