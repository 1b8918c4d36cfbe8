/** Remembers who is signed in on each device. */
package dev.footfall.person;
