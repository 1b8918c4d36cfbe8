/** What clients can ask for, and who may ask, whatever the protocol. */
package dev.footfall.serving.internal.api;
