/** Walks the headers of one frame down to a BTH or a TCP segment, and checks its CRCs. */
package org.rdmascope.packet.decode;
