/** Finds each packet's copies at the other taps, in a sliding window, and passes it on once. */
package org.rdmascope.taps.match;
