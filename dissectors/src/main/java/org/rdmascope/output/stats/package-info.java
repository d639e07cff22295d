/** Sums and distributions over results. */
package org.rdmascope.output.stats;
