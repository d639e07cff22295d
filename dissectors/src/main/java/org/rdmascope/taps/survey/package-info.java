/** A first look at several captures, to find which hold the same packets and how far apart their clocks are. */
package org.rdmascope.taps.survey;
