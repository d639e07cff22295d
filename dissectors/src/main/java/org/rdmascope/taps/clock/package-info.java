/** The offset and drift between two taps' clocks, and the delay between the taps, from the packets that both saw. */
package org.rdmascope.taps.clock;
