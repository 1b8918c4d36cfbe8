/** What the API needs of a store, be it files or HBase. */
package dev.footfall.serving.internal.store;
