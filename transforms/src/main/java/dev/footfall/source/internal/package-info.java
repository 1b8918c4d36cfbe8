/**
 * What every format's reader is made of: the definition that a format fills in, the flags that
 * shape an event, listing and decoding files, the checks on ids, names and robots, and the sink
 * that takes events, exclusions and rejects. It knows no format.
 */
package dev.footfall.source.internal;
