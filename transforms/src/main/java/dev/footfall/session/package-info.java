/** Groups a visitor's events into sessions. */
package dev.footfall.session;
