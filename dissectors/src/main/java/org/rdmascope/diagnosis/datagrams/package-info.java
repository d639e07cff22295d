/** The services that acknowledge nothing: UD with its multicast and its look-ups, and UC. */
package org.rdmascope.diagnosis.datagrams;
