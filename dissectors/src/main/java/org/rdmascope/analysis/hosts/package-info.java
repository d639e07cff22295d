/** Joins what hosts report of their queue pairs, memory regions and counters to what the wire shows. */
package org.rdmascope.analysis.hosts;
