/** The display filter language. */
package org.rdmascope.packet.filter;
