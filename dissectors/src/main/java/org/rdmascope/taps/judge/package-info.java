/** Decides from the endpoints' own acknowledgments and resends whether a packet that a tap lacks was lost. */
package org.rdmascope.taps.judge;
