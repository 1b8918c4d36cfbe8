/** Times whole commands beside a peer, and checks their results. */
package dev.footfall.benchmarks;
