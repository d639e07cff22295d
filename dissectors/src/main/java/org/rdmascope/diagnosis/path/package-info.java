/** What became of packets on their way: the stalls that the trackers observe, and the explanations that compete for them. */
package org.rdmascope.diagnosis.path;
