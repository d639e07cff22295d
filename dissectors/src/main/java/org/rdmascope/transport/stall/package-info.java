/** Measures, for every transport alike, how a sender's packets fare: round trips, resends, and what came of them. */
package org.rdmascope.transport.stall;
