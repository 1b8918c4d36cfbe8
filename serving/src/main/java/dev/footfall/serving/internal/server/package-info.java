/** Serves the API over HTTP and Thrift. */
package dev.footfall.serving.internal.server;
