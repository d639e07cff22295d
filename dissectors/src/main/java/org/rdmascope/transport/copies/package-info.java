/** Finds the packets that a mirror put into the capture twice, before any tracker takes them for resends. */
package org.rdmascope.transport.copies;
